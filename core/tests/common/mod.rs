//! What several of the test programs share.

// Each test program compiles this afresh and uses only part of it.
#![allow(dead_code)]

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Rng, World};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Brain, Learner, Record};
use fledgling_core::proof;
use fledgling_core::train::{Trainer, first_grid, marks_bytes};

/// A brain that owns its table.
pub type OwnedBrain = Brain<Vec<u8>>;

pub const CLASSIC: Classic = Classic::new(World::CLASSIC);
pub const FIXED_GAP: Classic = Classic { fixed_gap: true, ..CLASSIC };
/// Decisions by which a default run must long since have been proved.
pub const PATIENCE: u64 = 3_000_000;
/// Room for any table that these tests learn.
const MEMORY: usize = 1 << 19;

pub fn game(settings: [u16; 4]) -> Classic {
    Classic::new(World::new(settings).unwrap())
}

/// The blank brain of a learner, in the classic world.
pub fn blank(learner: Learner, seed: u64) -> OwnedBrain {
    blank_on(&first_grid(CLASSIC, learner), Record::blank(learner, seed))
}

/// A blank table under any grid and record.
pub fn blank_on(grid: &ClassicGrid, record: Record) -> OwnedBrain {
    Brain::new(record, vec![0; record.width().bytes_for(grid.cells())], grid.cells())
}

/// A new run of a brain, with room for finer grids.
pub fn resume(grid: &ClassicGrid, brain: &OwnedBrain) -> Trainer<Vec<u8>> {
    let mut memory = brain.table.bytes().to_vec();
    memory.resize(memory.len().max(MEMORY), 0);
    let marks = vec![0; marks_bytes(memory.len())];
    let brain =
        Brain { habit: brain.habit.clone(), ..Brain::new(brain.record, memory, grid.cells()) };
    Trainer::new(grid.clone(), brain, marks)
}

/// A run from blank, taken to `until` decisions or to its end.
pub fn run(game: Classic, record: Record, until: u64) -> Trainer<Vec<u8>> {
    let grid = first_grid(game, record.learner);
    let mut trainer = resume(&grid, &blank_on(&grid, record));
    trainer.run_until(until);
    trainer
}

/// `brain`, on its learner's first grid, after a new run has taken it to `until` decisions or to a proof.
pub fn trained(game: Classic, brain: OwnedBrain, until: u64) -> OwnedBrain {
    let grid = first_grid(game, brain.record.learner);
    let mut trainer = resume(&grid, &brain);
    trainer.run_until(until);
    assert_eq!(*trainer.grid(), grid);
    trainer.brain().clone()
}

/// Whether a fresh search of cells closes without a failure.
pub fn cells_close(grid: &ClassicGrid, brain: &OwnedBrain) -> bool {
    proof::check(grid, brain, vec![0; grid.cells()]).is_some()
}

/// A number below `count`, which may be too large for [`Rng::below`].
pub fn below(rng: &mut Rng, count: usize) -> usize {
    (usize::from(rng.roll()) << 16 | usize::from(rng.roll())) % count
}

/// Random bytes.
pub fn noise(rng: &mut Rng, length: usize) -> Vec<u8> {
    (0..length).map(|_| rng.roll() as u8).collect()
}

/// Fails unless two brains have the same record and the same table.
#[track_caller]
pub fn assert_same(one: &OwnedBrain, other: &OwnedBrain) {
    assert_eq!(one.record, other.record);
    assert!(one.table.bytes() == other.table.bytes(), "the tables differ");
    assert!(one.habit.bytes() == other.habit.bytes(), "the habits differ");
}
