//! Running a learner until it is proved, meets a limit, or is told to stop.

use std::ops::ControlFlow;

use fledgling_core::learn::{Brain, Episode, Grid, Learner, Practice, Record};
use fledgling_core::train::{Trainer, TrainerWorkspace};

use crate::agent::Agent;
use crate::pairing::AnyGrid;

/// The most decisions between two calls of an observer: a few milliseconds' worth.
pub const SLICE: u64 = 1 << 16;
/// The default run: enough for the paper's results, and four times the second text's longest.
const USUAL_DECISIONS: u64 = 20_000_000;
/// The default run of the `fledgling` learner. On a classic game the proof comes far sooner. On
/// `gym`, the rarest fatal states are found late.
const FLEDGLING_DECISIONS: u64 = 100_000_000;

/// How long a run may go on. It counts from the start of the run, not of the brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// This many decisions.
    Decisions(u64),
    /// This many practice lives, unless a learner's default decisions pass without one ending.
    Episodes(u64),
}

/// The length of a run for which no limit is given.
pub const fn default_decisions(learner: Learner) -> u64 {
    if matches!(learner, Learner::Fledgling) { FLEDGLING_DECISIONS } else { USUAL_DECISIONS }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The bird cannot die.
    Proved,
    /// It met its [`Limit`].
    Limit,
    /// It was counting episodes, and the last one showed no sign of ending.
    EndlessEpisode,
    /// The observer asked it to.
    Stopped,
}

/// Trains an agent. On a classic game the table comes out bit for bit as the board's does.
///
/// `observe` is called with each practice life that ends, and at least every [`SLICE`] decisions.
pub fn train(
    agent: &mut Agent,
    limit: Limit,
    observe: impl FnMut(&Record, Option<Episode>) -> ControlFlow<()>,
) -> End {
    match &agent.grid {
        AnyGrid::Classic(grid) => {
            let mut workspace = TrainerWorkspace::EMPTY;
            let mut trainer = Trainer::new(*grid.game(), agent.brain.clone(), &mut workspace);
            let advance = |until| (trainer.run(until), trainer.brain().record);
            let end = drive(agent.brain.record, limit, advance, observe);
            agent.brain = trainer.into_brain();
            end
        }
        AnyGrid::Text(grid) => practise(grid, &mut agent.brain, limit, observe),
        AnyGrid::Gym(grid) => practise(grid, &mut agent.brain, limit, observe),
    }
}

/// As [`train`], but by practice alone, and under any grid at all.
pub fn practise(
    grid: &impl Grid,
    brain: &mut Brain<Vec<u8>>,
    limit: Limit,
    observe: impl FnMut(&Record, Option<Episode>) -> ControlFlow<()>,
) -> End {
    let mut practice = Practice::new(grid, &brain.record);
    drive(brain.record, limit, |until| (practice.run(grid, brain, until), brain.record), observe)
}

fn drive(
    mut record: Record,
    limit: Limit,
    mut advance: impl FnMut(u64) -> (Option<Episode>, Record),
    mut observe: impl FnMut(&Record, Option<Episode>) -> ControlFlow<()>,
) -> End {
    let (allowance, mut episodes_left) = match limit {
        Limit::Decisions(decisions) => (decisions, None),
        Limit::Episodes(episodes) => (default_decisions(record.learner), Some(episodes)),
    };
    let mut deadline = record.decisions.saturating_add(allowance);
    loop {
        if record.immortal {
            return End::Proved;
        } else if episodes_left == Some(0) {
            return End::Limit;
        } else if record.decisions >= deadline {
            return if episodes_left.is_some() { End::EndlessEpisode } else { End::Limit };
        }
        let episode;
        (episode, record) = advance(deadline.min(record.decisions.saturating_add(SLICE)));
        if let (Some(_), Some(left)) = (episode, &mut episodes_left) {
            *left -= 1;
            deadline = record.decisions.saturating_add(allowance);
        }
        if observe(&record, episode).is_break() {
            return End::Stopped;
        }
    }
}
