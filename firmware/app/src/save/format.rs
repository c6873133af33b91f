//! The bytes of a save. Numbers are little-endian.
//!
//! ```text
//! offset  size
//!      0     8  "FLEDGLNG"                                   ┐ The preamble, which is the
//!      8     4  CRC-32 of everything from offset 12 on       │ same in every version, so
//!     12     4  format version                               │ that any release can tell
//!     16     4  length of the whole save                     │ a newer save from garbage.
//!     20     8  sequence number: see `Preamble::rank`        ┘
//!     28     1  game: 0 classic, 1 fixed-gap, 2 text, 3 gym
//!     29   3×2  the text game's height, width and gap, or zeros
//!     35     1  grid: 1 version 1's funnel, 2 paper, 3 to 5 text, 6 gym, 7 derived funnel
//!     36     4  cells
//!     40     1  bits a value: 1, 32 or 64
//!     41     1  learner: 0 fledgling, 1 paper, 2 q, 3 sarsa, 4 random
//!     42     1  step rule: 0 constant, 1 by visits, 2 worst case
//!     43   3×2  step size, discount and ε, in 1/32768ths
//!     49     1  proved, when it was saved: 0 or 1
//!     50   5×8  seed, decisions, deaths, pipes, best practice score
//!     90   2×4  the bird's best score on screen in this world, and the player's
//!     98   4×2  a classic game's world, as `World::new` takes it, or zeros
//!    106   2×1  a derived funnel's period and bands, or zeros
//!    108   2×2  the rewards for living and for dying, signed
//!    112   2×8  decisions when the table was last blank, and weak spots mended
//!    128     4  plan: 0 brought, 1 stay, 2 tour
//!    132     4  CRC-32 of the name that the world had, or 0
//!    136     4  seconds of learning
//!    140  64×1  the learning curve, as `Curve` describes it
//!    204 16×17  worlds' scores: settings 4×2, bests 2×4, and a byte of 1 if crowned plus 2 if
//!               fixed-gap. Those not in use are zeros
//!    476     4  zeros
//!    480        the table, as `learn::Width` describes it
//! ```
//!
//! Version 1 has its table at offset 98. It is of the classic world, with its learner's own rewards,
//! and counts as brought.

use fledgling_core::game::World;
use fledgling_core::game::classic::Classic;
use fledgling_core::grid::Shape;
use fledgling_core::learn::{Claim, Fraction, Learner, Record, Rule, StepSize};
use heapless::Vec;

use super::fields::{Fields, FormatError};
use super::preamble::{CHECKED_FROM, MAGIC, Preamble, digest};
use super::{AppData, Bests, Curve, GameId, GridId, Header, Plan, Scores, WorldScore};

/// The version that this release writes.
pub(super) const VERSION: u32 = 2;
/// The size of all that comes before the table.
pub const HEADER_BYTES: usize = 480;
/// That size in version 1.
const VERSION_1_HEADER_BYTES: usize = 98;
/// The largest table that a save may have.
pub const MOST_TABLE_BYTES: usize = 64 << 20;

/// Reads exactly one save, and gives its header and its table.
pub fn read(bytes: &[u8]) -> Result<(Header, &[u8]), FormatError> {
    let preamble = Preamble::read(bytes)?;
    if bytes.len() < preamble.length as usize {
        Err(FormatError::Truncated)
    } else if !preamble.is_intact(bytes) {
        Err(FormatError::Corrupt)
    } else if preamble.version > VERSION {
        Err(FormatError::Newer(preamble.version))
    } else if bytes.len() > preamble.length as usize {
        Err(FormatError::Overlong)
    } else {
        let header = Header::decode(bytes)?;
        Ok((header, &bytes[bytes.len() - header.table_bytes()..]))
    }
}

impl Header {
    /// The bytes that go before `table` to make a save.
    pub fn encode(&self, sequence: u64, table: &[u8]) -> Vec<u8, HEADER_BYTES> {
        let (Self { record, app_data, .. }, bests) = (self, self.bests());
        let (game, size, world) = match self.game {
            GameId::Classic(game) => (game.fixed_gap.into(), [0; 3], game.world.settings()),
            GameId::Text { height, width, gap } => (2, [height, width, gap], [0; 4]),
            GameId::Gym => (3, [0; 3], [0; 4]),
        };
        let (grid, shape) = match self.grid {
            GridId::Version1 => (1, [0; 2]),
            GridId::Paper => (2, [0; 2]),
            GridId::TextDistance => (3, [0; 2]),
            GridId::TextScreen => (4, [0; 2]),
            GridId::TextMotion => (5, [0; 2]),
            GridId::Gym => (6, [0; 2]),
            GridId::Funnel(Shape { period, bands }) => (7, [period, bands]),
        };
        let (step, step_size) = match record.rule.step {
            StepSize::Constant(size) => (0, size),
            StepSize::Visits => (1, Fraction::ZERO),
            StepSize::WorstCase(size) => (2, size),
        };
        let fractions = [step_size, record.rule.discount, record.rule.exploration];
        let counts =
            [record.seed, record.decisions, record.deaths, record.pipes, record.best_score];
        let (size, fractions) = (size.map(u16::to_le_bytes), fractions.map(Fraction::to_le_bytes));
        let (counts, world) = (counts.map(u64::to_le_bytes), world.map(u16::to_le_bytes));
        let fields: [&[u8]; _] = [
            &MAGIC,
            &[0; 4],
            &VERSION.to_le_bytes(),
            &((HEADER_BYTES + table.len()) as u32).to_le_bytes(),
            &sequence.to_le_bytes(),
            &[game],
            size.as_flattened(),
            &[grid],
            &self.cells.to_le_bytes(),
            &[record.width().bits() as u8, record.learner as u8, step],
            fractions.as_flattened(),
            &[(record.claim == Claim::Proved).into()],
            counts.as_flattened(),
            &bests.bird.to_le_bytes(),
            &bests.human.to_le_bytes(),
            world.as_flattened(),
            &shape,
            &record.rule.alive.to_le_bytes(),
            &record.rule.death.to_le_bytes(),
            &record.blank_at.to_le_bytes(),
            &record.mended.to_le_bytes(),
            &(app_data.plan as u32).to_le_bytes(),
            &app_data.name.to_le_bytes(),
            &app_data.curve.seconds.to_le_bytes(),
            &app_data.curve.points,
        ];
        let mut bytes: Vec<u8, HEADER_BYTES> = fields.into_iter().flatten().copied().collect();
        for WorldScore { game, bests, crowned } in app_data.scores.iter() {
            let settings = game.world.settings().map(u16::to_le_bytes);
            let bests = [bests.bird, bests.human].map(u32::to_le_bytes);
            let flags = u8::from(*crowned) | u8::from(game.fixed_gap) << 1;
            for field in [settings.as_flattened(), bests.as_flattened(), &[flags]] {
                _ = bytes.extend_from_slice(field);
            }
        }
        _ = bytes.resize(HEADER_BYTES, 0);
        let mut digest = digest();
        digest.update(&bytes[CHECKED_FROM..]);
        digest.update(table);
        bytes[MAGIC.len()..CHECKED_FROM].copy_from_slice(&digest.finalize().to_le_bytes());
        bytes
    }

    /// Reads the header at the start of a save whose checksum is known to match.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        use FormatError::Invalid;
        let preamble = Preamble::read(bytes)?;
        let header_bytes = match preamble.version {
            1 => VERSION_1_HEADER_BYTES,
            VERSION => HEADER_BYTES,
            _ => return Err(Invalid("format version")),
        };
        let mut fields = Fields(&bytes[Preamble::BYTES..]);
        let (game, size) = (fields.u8()?, [fields.u16()?, fields.u16()?, fields.u16()?]);
        let (grid, cells, bits) = (fields.u8()?, fields.u32()?, fields.u8()?);
        let mut record = fields.record()?;
        let (bests, mut app_data) = (fields.bests()?, AppData::default());
        let mut world = if game <= 1 { World::CLASSIC.settings() } else { [0; 4] };
        let mut shape = [0; 2];
        if preamble.version > 1 {
            world = fields.settings()?;
            shape = fields.take()?;
            (record.rule.alive, record.rule.death) = (fields.i16()?, fields.i16()?);
            (record.blank_at, record.mended) = (fields.u64()?, fields.u64()?);
            app_data = fields.app_data()?;
        }
        super::old::complete(&mut record);
        let game = match (game, size, world) {
            (0 | 1, [0, 0, 0], _) => {
                let world = World::new(world).map_err(|_| Invalid("world"))?;
                let game = Classic { world, fixed_gap: game == 1 };
                app_data.scores.raise(WorldScore { bests, ..WorldScore::none(game) });
                GameId::Classic(game)
            }
            (2, [height, width, gap], [0, 0, 0, 0]) => GameId::Text { height, width, gap },
            (3, [0, 0, 0], [0, 0, 0, 0]) => GameId::Gym,
            _ => return Err(Invalid("game")),
        };
        let grid = match (grid, shape) {
            (1, [0, 0]) => GridId::Version1,
            (2, [0, 0]) => GridId::Paper,
            (3, [0, 0]) => GridId::TextDistance,
            (4, [0, 0]) => GridId::TextScreen,
            (5, [0, 0]) => GridId::TextMotion,
            (6, [0, 0]) => GridId::Gym,
            (7, [period, bands]) => GridId::Funnel(Shape { period, bands }),
            _ => return Err(Invalid("grid")),
        };
        let header = Self { game, grid, cells, record, app_data };
        if usize::from(bits) != record.width().bits() {
            return Err(Invalid("value width"));
        }
        if !record.width().fits(cells as usize, MOST_TABLE_BYTES)
            || preamble.length as usize != header_bytes + header.table_bytes()
        {
            return Err(Invalid("table size"));
        }
        Ok(header)
    }
}

/// The fields that are made of several numbers.
impl Fields<'_> {
    fn settings(&mut self) -> Result<[u16; 4], FormatError> {
        Ok([self.u16()?, self.u16()?, self.u16()?, self.u16()?])
    }

    fn bests(&mut self) -> Result<Bests, FormatError> {
        Ok(Bests { bird: self.u32()?, human: self.u32()? })
    }

    fn app_data(&mut self) -> Result<AppData, FormatError> {
        use FormatError::Invalid;
        let plans = [Plan::Brought, Plan::Stay, Plan::Tour];
        let (plan, name) = (*plans.get(self.u32()? as usize).ok_or(Invalid("plan"))?, self.u32()?);
        let curve = Curve { seconds: self.u32()?, points: self.take()? };
        let mut scores = Scores::default();
        for _ in 0..Scores::WORLDS {
            let (settings, bests, flags) = (self.settings()?, self.bests()?, self.u8()?);
            if settings != [0; 4] {
                let world = World::new(settings).map_err(|_| Invalid("list of scores"))?;
                let game = Classic { world, fixed_gap: flags & 2 != 0 };
                scores.raise(WorldScore { game, bests, crowned: flags & 1 != 0 });
            }
        }
        Ok(AppData { plan, name, scores, curve })
    }

    /// The learner, its rule and its counts, as far as version 1 has them.
    fn record(&mut self) -> Result<Record, FormatError> {
        use FormatError::Invalid;
        let learner = *Learner::ALL.get(usize::from(self.u8()?)).ok_or(Invalid("learner"))?;
        let step = match (self.u8()?, self.fraction()?) {
            (0, size) => StepSize::Constant(size),
            (1, size) if size == 0 => StepSize::Visits,
            (2, size) => StepSize::WorstCase(size),
            _ => return Err(Invalid("step rule")),
        };
        let (discount, exploration) = (self.fraction()?, self.fraction()?);
        Ok(Record {
            rule: Rule { step, discount, exploration, ..learner.rule() },
            claim: *[Claim::Practising, Claim::Proved]
                .get(usize::from(self.u8()?))
                .ok_or(Invalid("claim of a proof"))?,
            seed: self.u64()?,
            decisions: self.u64()?,
            deaths: self.u64()?,
            pipes: self.u64()?,
            best_score: self.u64()?,
            ..Record::blank(learner, 0)
        })
    }

    fn fraction(&mut self) -> Result<Fraction, FormatError> {
        let fraction = self.take().map(Fraction::from_le_bytes)?;
        if fraction <= Fraction::ONE { Ok(fraction) } else { Err(FormatError::Invalid("rule")) }
    }
}
