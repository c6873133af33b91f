//! What several of the test programs share.

// Each test program compiles this afresh and uses only part of it.
#![allow(dead_code)]

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Rng, World};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Brain, Learner, Record};
use fledgling_core::proof;
use fledgling_core::train::{Stage, Trainer, first_grid, marks_bytes};

/// A brain that owns its table.
pub type OwnedBrain = Brain<Vec<u8>>;

/// A trainer that owns its memory.
pub type OwnedTrainer = Trainer<Vec<u8>>;

pub const CLASSIC: Classic = Classic::new(World::CLASSIC);
pub const FIXED_GAP: Classic = Classic { fixed_gap: true, ..CLASSIC };
/// Decisions by which a default run must long since have been proved.
pub const PATIENCE: u64 = 3_000_000;
/// Room for any table that these tests learn.
const MEMORY: usize = 1 << 19;

pub fn game(settings: [u16; 4]) -> Classic {
    Classic::new(World::new(settings).unwrap())
}

/// The blank record of our learner.
pub const fn ours(seed: u64) -> Record {
    Record::blank(Learner::Fledgling, seed)
}

/// A blank run with so many bytes for its table.
pub fn with_memory(game: Classic, record: Record, bytes: usize) -> OwnedTrainer {
    let grid = first_grid(game, record.learner);
    let brain = Brain::new(record, vec![0; bytes], grid.cells());
    Trainer::new(grid, brain, vec![0; marks_bytes(bytes)])
}

/// A blank run in the memory of the smallest board, which holds each named world.
pub fn on_a_board(game: Classic, record: Record) -> OwnedTrainer {
    with_memory(game, record, 6 * 1024)
}

/// Takes a run to where play ends.
pub fn play_out(trainer: &mut OwnedTrainer) {
    while trainer.stage() == Stage::Practising {
        trainer.step();
    }
}

/// How a run's bird flies on fresh pipes, over so many of them or 20 deaths.
pub fn pipes_a_life(trainer: &OwnedTrainer, most_pipes: u64) -> u64 {
    let grid = trainer.grid();
    let mut course = Rng::new(!trainer.brain().record.seed);
    let mut flight = grid.begin(&mut course);
    let mut pipes = 0;
    let mut deaths = 0;
    while pipes < most_pipes && deaths < 20 {
        let action = trainer.brain().decide(grid, &flight);
        let outcome = grid.act(&mut flight, action, &mut course);
        pipes += u64::from(outcome.scored);
        if outcome.died {
            deaths += 1;
            flight = grid.begin(&mut course);
        }
    }
    // One death in a flight must not pass for none.
    pipes.saturating_sub(deaths.min(1)) / deaths.max(1)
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
