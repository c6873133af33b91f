//! Running a learner until it is proved, meets a limit, or is told to stop.

mod classic;
mod curve;
mod drills;
mod limit;

use std::ops::ControlFlow;

use classic::practise_and_search;
pub(crate) use classic::roomy_memory;
pub use curve::RunCurve;
use drills::practise_and_drill;
use fledgling_core::grid::Grid;
use fledgling_core::learn::{Brain, Claim, Life, Practice, Record};
use limit::drive;
pub use limit::{End, Limit, default_decisions};

use crate::agent::{Agent, AnyGrid};
use crate::proving::{Verdict, prove_cells, prove_while};
use crate::with_grid;

/// Trains an agent. On a classic game the table comes out bit for bit as the board's does.
///
/// A claim of a proof is checked first, and withdrawn unless it holds. `observe` is called with each
/// practice episode that ends, and at least every few milliseconds.
pub fn train(
    agent: &mut Agent,
    limit: Limit,
    observe: impl FnMut(&Record, Option<Life>) -> ControlFlow<()>,
) -> End {
    learn(agent, limit, &mut RunCurve::default(), observe)
}

/// As [`train`], and follows the run with a curve.
pub fn train_with_curve(
    agent: &mut Agent,
    limit: Limit,
    curve: &mut RunCurve,
    observe: impl FnMut(&Record, Option<Life>) -> ControlFlow<()>,
) -> End {
    let end = learn(agent, limit, curve, observe);
    with_grid!(agent.grid, |grid| curve.take_point(grid, &agent.brain));
    end
}

fn learn(
    agent: &mut Agent,
    limit: Limit,
    curve: &mut RunCurve,
    mut observe: impl FnMut(&Record, Option<Life>) -> ControlFlow<()>,
) -> End {
    let Agent { grid, brain, .. } = agent;
    if let (AnyGrid::Classic(grid), true) = (&grid, brain.record.claim == Claim::Proved)
        && prove_cells(grid, &brain).is_some()
    {
        return End::AlreadyProved;
    }
    if brain.record.claim == Claim::Proved {
        brain.record.claim = Claim::Searching;
        let observe = |_, _| observe(&brain.record, None);
        match with_grid!(*grid, |grid| prove_while(grid, &brain, observe)) {
            Some((Verdict::Proved, _)) => {
                brain.record.claim = Claim::Proved;
                return End::AlreadyProved;
            }
            Some(_) => {}
            None => return End::Stopped,
        }
    }
    match grid {
        AnyGrid::Classic(grid) if brain.record.seeks_proof() => {
            practise_and_search(grid, brain, limit, curve, observe)
        }
        _ => with_grid!(*grid, |grid| practise_and_drill(grid, brain, limit, curve, observe)),
    }
}

/// As [`train`], but by practice alone, and under any grid at all.
pub(crate) fn practise(
    grid: &impl Grid,
    brain: &mut Brain<Vec<u8>>,
    limit: Limit,
    observe: impl FnMut(&Record, Option<Life>) -> ControlFlow<()>,
) -> End {
    let mut practice = Practice::new(grid, &brain.record);
    let record = brain.record;
    drive(record, limit, |until| Ok((practice.run(grid, brain, until), brain.record)), observe)
}
