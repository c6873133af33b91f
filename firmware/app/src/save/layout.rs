//! The bytes of format version 3. Numbers are little-endian, and nothing is padded.
//!
//! ```text
//! ┌──────────┬────────┬─────────┬─────────────┬────────────────────┬─────────┐
//! │ Preamble │ Fields │ [habit] │ [CurvePart] │ ScorePart × worlds │ [table] │
//! └──────────┴────────┴─────────┴─────────────┴────────────────────┴─────────┘
//! ```
//!
//! [`Fields`] says which of the parts in brackets are there. A habit or a curve that is not there is
//! blank. The habit and the table are as `learn::Width` describes them.

use fledgling_core::game::World;
use fledgling_core::learn::{Claim, HABIT_BYTES, Record, Rule};
use zerocopy::little_endian::{I16, U16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::curve::Curve;
use super::error::FormatError::{self, Invalid};
use super::fields::{
    Choices, LearnerFields, PLANS, Reader, ScoreFields, flag, game_fields, game_from, grid_fields,
    grid_from,
};
use super::header::Header;
use super::scores::WorldScore;

const CLAIMS: Choices<Claim> = Choices {
    name: "claim",
    all: &[Claim::Practising, Claim::Searching, Claim::Proved, Claim::Unproved],
};

/// What every save has.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Fields {
    claim: u8,
    game: u8,
    settings: [U16; 4],
    grid: u8,
    shape: [u8; 2],
    cells: U32,

    learner: LearnerFields,
    alive_reward: I16,
    death_reward: I16,
    scale: I16,
    learns_a_habit: u8,
    retries: u8,

    seed: U64,
    decisions: U64,
    practice_decisions: U64,
    blank_at: U64,
    deaths: U64,
    pipes: U64,
    mended: U64,
    best_score: U64,
    streak: U32,

    plan: u8,
    name: U32,

    has_habit: u8,
    has_curve: u8,
    worlds: U32,
    has_table: u8,
    /// Written as zeros and not read, for something that an older release can do without.
    reserved: [u8; 8],
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct CurvePart {
    seconds: U32,
    play_seconds: U32,
    points: [U16; Curve::POINTS],
}

/// One world's scores. Its settings are as narrow as they can be, to leave a slot's room to the table.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct ScorePart {
    gravity: u8,
    flap: U16,
    gap: u8,
    spacing: u8,
    score: ScoreFields,
}

const _: () = {
    let [gravity, _, gap, spacing] = &World::RANGES;
    assert!(*gravity.end() < 256 && *gap.end() < 256 && *spacing.end() < 256);
};

/// Which of the parts that can be left out go in a save.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parts {
    pub habit: bool,
    pub curve: bool,
    pub worlds: usize,
    pub table: bool,
}

impl Parts {
    /// All that this header has, with the scores of so many worlds.
    pub fn of(header: &Header, worlds: usize) -> Self {
        let habit = header.habit != [0; HABIT_BYTES];
        let curve = header.app_data.curve != Curve::default();
        Self { habit, curve, worlds, table: header.has_table }
    }

    /// The size of all between the preamble and the table.
    pub const fn head_bytes(self) -> usize {
        size_of::<Fields>()
            + self.habit as usize * HABIT_BYTES
            + self.curve as usize * size_of::<CurvePart>()
            + self.worlds * size_of::<ScorePart>()
    }
}

/// Gives `out` all that goes between the preamble and the table.
pub(super) fn encode<'a>(
    header: &Header,
    scores: impl Iterator<Item = &'a WorldScore>,
    parts: Parts,
    out: &mut dyn FnMut(&[u8]),
) {
    out(Fields::of(header, parts).as_bytes());
    if parts.habit {
        out(&header.habit);
    }
    if parts.curve {
        let Curve { seconds, play_seconds, points } = &header.app_data.curve;
        let curve = CurvePart {
            seconds: (*seconds).into(),
            play_seconds: (*play_seconds).into(),
            points: points.map(U16::new),
        };
        out(curve.as_bytes());
    }
    for score in scores {
        let [gravity, flap, gap, spacing] = score.game.world.settings();
        let part = ScorePart {
            gravity: gravity as u8,
            flap: flap.into(),
            gap: gap as u8,
            spacing: spacing as u8,
            score: ScoreFields::of(score),
        };
        out(part.as_bytes());
    }
}

/// Reads up to the table. The scores go to `note`, and not into the header.
pub(super) fn decode(
    reader: &mut Reader,
    note: &mut dyn FnMut(WorldScore),
    header: &mut Header,
) -> Result<(), FormatError> {
    let fields: Fields = reader.take()?;
    header.game = game_from(fields.game, fields.settings.map(U16::get))?;
    header.grid = grid_from(fields.grid, fields.shape)?;
    header.cells = fields.cells.get();
    header.record = fields.record()?;
    header.has_table = flag(fields.has_table, "list of parts")?;
    header.app_data.plan = PLANS.get(fields.plan)?;
    header.app_data.name = fields.name.get();
    if flag(fields.has_habit, "list of parts")? {
        header.habit = reader.take()?;
    }
    if flag(fields.has_curve, "list of parts")? {
        let CurvePart { seconds, play_seconds, points } = reader.take()?;
        header.app_data.curve = Curve {
            seconds: seconds.get(),
            play_seconds: play_seconds.min(seconds).get(),
            points: points.map(U16::get),
        };
    }
    for _ in 0..fields.worlds.get() {
        let ScorePart { gravity, flap, gap, spacing, score } = reader.take()?;
        note(score.get([gravity.into(), flap.get(), gap.into(), spacing.into()])?);
    }
    Ok(())
}

impl Fields {
    fn of(header: &Header, parts: Parts) -> Self {
        let Header { record, app_data, .. } = header;
        let (game, settings) = game_fields(header.game);
        let (grid, shape) = grid_fields(header.grid);
        Self {
            claim: CLAIMS.number(record.claim),
            game,
            settings: settings.map(U16::new),
            grid,
            shape,
            cells: header.cells.into(),
            learner: LearnerFields::of(record.learner, &record.rule),
            alive_reward: record.rule.alive.into(),
            death_reward: record.rule.death.into(),
            scale: record.rule.scale.into(),
            learns_a_habit: record.rule.habit.into(),
            retries: record.rule.retry.into(),
            seed: record.seed.into(),
            decisions: record.decisions.into(),
            practice_decisions: record.practice_decisions.into(),
            blank_at: record.blank_at.into(),
            deaths: record.deaths.into(),
            pipes: record.pipes.into(),
            mended: record.mended.into(),
            best_score: record.best_score.into(),
            streak: record.streak.into(),
            plan: PLANS.number(app_data.plan),
            name: app_data.name.into(),
            has_habit: parts.habit.into(),
            has_curve: parts.curve.into(),
            worlds: (parts.worlds as u32).into(),
            has_table: parts.table.into(),
            reserved: [0; _],
        }
    }

    fn record(&self) -> Result<Record, FormatError> {
        let (learner, rule) = self.learner.get()?;
        if self.scale < 1 {
            return Err(Invalid("rule"));
        }
        let rule = Rule {
            alive: self.alive_reward.get(),
            death: self.death_reward.get(),
            scale: self.scale.get(),
            habit: flag(self.learns_a_habit, "rule")?,
            retry: flag(self.retries, "rule")?,
            ..rule
        };
        Ok(Record {
            learner,
            rule,
            seed: self.seed.get(),
            decisions: self.decisions.get(),
            practice_decisions: self.practice_decisions.get(),
            blank_at: self.blank_at.get(),
            deaths: self.deaths.get(),
            pipes: self.pipes.get(),
            mended: self.mended.get(),
            best_score: self.best_score.get(),
            streak: self.streak.get(),
            claim: CLAIMS.get(self.claim)?,
        })
    }
}
