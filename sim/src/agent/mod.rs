//! A brain together with the game and the grid that give its table a meaning.

pub mod flash;
mod pairing;

use anyhow::{Result, ensure};
use fledgling_app::save::{self, AppData, GameId, Header, MOST_TABLE_BYTES};
use fledgling_core::game::Action;
use fledgling_core::learn::{Brain, Claim, Learner, Record, Rule, Width};

pub use pairing::AnyGrid;

use crate::games::Observation;

/// The sequence number of a save that has no others to be newer than.
const ONLY_SAVE: u64 = 1;

/// All that a brain file holds.
#[derive(Clone, Debug)]
pub struct Agent {
    /// The game.
    pub game: GameId,
    /// The grid over that game.
    pub grid: AnyGrid,
    /// The table for that grid, and its history.
    pub brain: Brain<Vec<u8>>,
    /// The best scores made on screen, and what else the app remembers.
    pub app_data: AppData,
}

/// A brain that has learned nothing, with a table of this many cells.
pub(crate) fn blank_brain(record: Record, cells: usize) -> Brain<Vec<u8>> {
    Brain::new(record, vec![0; record.width().bytes_for(cells)], cells)
}

impl Agent {
    /// An agent that has learned nothing, or the reason why this learner cannot play this game.
    pub fn blank(
        game: GameId,
        learner: Learner,
        observation: Option<Observation>,
        seed: u64,
    ) -> Result<Self> {
        let grid = AnyGrid::new(game, learner, observation)?;
        let record = Record { rule: grid.rule(learner), ..Record::blank(learner, seed) };
        let brain = blank_brain(record, grid.cells());
        Ok(Self { game, grid, brain, app_data: AppData::default() })
    }

    /// The agent with this header, whose table is at the start of `memory`.
    ///
    /// # Panics
    ///
    /// If `memory` is shorter than the header says.
    pub fn from_parts(header: &Header, memory: &[u8]) -> Result<Self> {
        let grid = AnyGrid::of(header)?;
        let table = memory[..header.table_bytes()].to_vec();
        let mut record = header.record;
        // A save does not store this setting, and no option changes it.
        record.rule.score_limit = grid.rule(record.learner).score_limit;
        let brain = Brain::new(record, table, grid.cells());
        Ok(Self { game: header.game, grid, brain, app_data: header.app_data })
    }

    /// Reads exactly one save.
    pub fn from_save(bytes: &[u8]) -> Result<Self> {
        let (header, table) = save::read(bytes)?;
        Self::from_parts(&header, table)
    }

    /// Its save.
    pub fn to_save(&self) -> Vec<u8> {
        self.to_numbered_save(ONLY_SAVE)
    }

    /// Its save, with a sequence number.
    fn to_numbered_save(&self, sequence: u64) -> Vec<u8> {
        let table = self.brain.table.bytes();
        [&self.header().encode(sequence, table), table].concat()
    }

    /// All of its save but the table.
    pub fn header(&self) -> Header {
        let Self { game, ref grid, app_data, .. } = *self;
        let (cells, record) = (grid.cells() as u32, self.brain.record);
        Header { game, grid: grid.id(), cells, record, app_data }
    }

    /// Goes on under another rule. The values carry over, at the width that the new rule needs,
    /// and any proof is withdrawn, since learning will start again.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let Brain { record, table, .. } = &self.brain;
        if rule == record.rule {
            return Ok(());
        }
        let record = Record { rule, claim: Claim::Practising, ..*record };
        if record.width() == table.width() {
            self.brain.record = record;
            return Ok(());
        }
        ensure!(
            record.width() != Width::Bit,
            "that rule keeps one bit a value, which cannot hold what this brain has learned"
        );
        ensure!(
            record.width().fits(table.cells(), MOST_TABLE_BYTES),
            "that rule needs wider values, and this brain's table would then be too large to save"
        );
        let mut brain = blank_brain(record, table.cells());
        for cell in 0..table.cells() {
            for action in [Action::Glide, Action::Flap] {
                brain.table.set(cell, action, table.value(cell, action));
            }
        }
        self.brain = brain;
        Ok(())
    }
}
