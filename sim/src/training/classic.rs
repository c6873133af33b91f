//! The board's own trainer, on a machine with memory to spare.

use std::cell::{LazyCell, RefCell};
use std::ops::ControlFlow;

use fledgling_app::save::MOST_TABLE_BYTES;
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Brain, Life, Record};
use fledgling_core::train::{Stage, TrainStep, Trainer, marks_bytes};

use super::curve::RunCurve;
use super::limit::{End, Limit, drive};
use crate::proving::{Possibility, solve};

/// Before a table grows past this, it is quicker to ask whether the world is possible at all.
const SOLVE_ABOVE_BYTES: usize = 64 << 10;

/// Memory for the largest table, which starts with this one, and memory for the marks of its search.
/// Zeroed memory costs nothing until it is used.
pub fn roomy_memory(table: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let mut memory = vec![0; MOST_TABLE_BYTES];
    memory[..table.len()].copy_from_slice(table);
    (memory, vec![0; marks_bytes(MOST_TABLE_BYTES)])
}

/// Runs the board's trainer, with room for the finest grids and a solver to say when to stop.
pub(super) fn practise_and_search(
    grid: &mut ClassicGrid,
    brain: &mut Brain<Vec<u8>>,
    limit: Limit,
    curve: &mut RunCurve,
    observe: impl FnMut(&Record, Option<Life>) -> ControlFlow<()>,
) -> End {
    let (memory, marks) = roomy_memory(brain.table.bytes());
    let mut trainer = Trainer::new(
        grid.clone(),
        Brain { habit: brain.habit.clone(), ..Brain::new(brain.record, memory, grid.cells()) },
        marks,
    );

    let (game, record, observe) = (*grid.game(), brain.record, RefCell::new(observe));
    let possibility = LazyCell::new(|| solve(game, || observe.borrow_mut()(&record, None)));
    let advance = |until: u64| {
        let is_large = trainer.brain().table.bytes().len() > SOLVE_ABOVE_BYTES;
        if is_large && *possibility == Possibility::Impossible {
            return Err(End::Impossible);
        } else if matches!(trainer.stage(), Stage::Unproved(_)) {
            return Err(End::TooCoarse(*possibility));
        }
        let (until, mut episode) = (until.min(curve.next_point()), None);
        while episode.is_none() && trainer.is_short_of(until) {
            if let TrainStep::Practised(decision) = trainer.step() {
                episode = decision.life;
            }
        }
        curve.note(trainer.grid(), trainer.brain(), episode);
        Ok((episode, trainer.brain().record))
    };
    let end =
        drive(record, limit, advance, |record, episode| observe.borrow_mut()(record, episode));

    *grid = trainer.grid().clone();
    let Brain { record, table, habit } = trainer.brain();
    *brain = Brain::new(*record, table.bytes().to_vec(), grid.cells());
    brain.habit = habit.clone();
    match end {
        End::Proved | End::Stopped => end,
        _ if *possibility == Possibility::Impossible => End::Impossible,
        _ => end,
    }
}
