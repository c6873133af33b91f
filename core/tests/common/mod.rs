//! What several of the test programs share.

// Each test program compiles this afresh and uses only part of it.
#![allow(dead_code)]

pub mod flash;

use fledgling_core::game::Dice;
use fledgling_core::game::classic::Classic;
use fledgling_core::learn::{Brain, ClassicGrid, Grid, Learner, Record};
use fledgling_core::proof::{Finding, FullWorkspace, Search};
use fledgling_core::train::{Trainer, TrainerWorkspace};

/// A brain that owns its table.
pub type OwnedBrain = Brain<Vec<u8>>;

/// Decisions by which a default run must long since have been proved.
pub const PATIENCE: u64 = 30_000_000;

/// The blank brain of a learner, for either classic game.
pub fn blank(learner: Learner, seed: u64) -> OwnedBrain {
    blank_with(Record::blank(learner, seed))
}

/// A blank table under any record.
pub fn blank_with(record: Record) -> OwnedBrain {
    let cells = ClassicGrid::new(Classic::ORIGINAL, record.learner).cells();
    Brain::new(record, vec![0; record.rule.width().bytes_for(cells)], cells)
}

/// `brain`, after a new run has taken it to `until` decisions or to a proof.
pub fn trained(game: Classic, brain: OwnedBrain, until: u64) -> OwnedBrain {
    let mut workspace = Box::new(TrainerWorkspace::EMPTY);
    let mut trainer = Trainer::new(game, brain, &mut *workspace);
    trainer.run_until(until);
    trainer.into_brain()
}

/// The first finding of a fresh search.
pub fn verdict(game: Classic, brain: &OwnedBrain) -> Finding {
    let mut workspace = Box::new(FullWorkspace::EMPTY);
    let grid = ClassicGrid::new(game, brain.record.learner);
    Search::new(grid, &mut *workspace).run(&brain.table, u64::MAX).unwrap()
}

/// A number below `count`, which may be too large for [`Dice::below`].
pub fn below(dice: &mut Dice, count: usize) -> usize {
    (usize::from(dice.roll()) << 16 | usize::from(dice.roll())) % count
}

/// Random bytes.
pub fn noise(dice: &mut Dice, length: usize) -> Vec<u8> {
    (0..length).map(|_| dice.roll() as u8).collect()
}

/// Fails unless two brains have the same record and the same table.
#[track_caller]
pub fn assert_same(one: &OwnedBrain, other: &OwnedBrain) {
    assert_eq!(one.record, other.record);
    assert!(one.table.bytes() == other.table.bytes(), "the tables differ");
}
