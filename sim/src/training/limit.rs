//! How long a run may go on, why it ended, and the loop that holds it to that.

use std::ops::ControlFlow;

use fledgling_core::learn::{Claim, Learner, Life, Record};

use crate::flying::SLICE;
use crate::proving::Possibility;

/// The default run: enough for the paper's results, and four times the second text's longest.
const USUAL_DECISIONS: u64 = 20_000_000;
/// The default run of the `fledgling` learner. The proof usually comes far sooner.
const FLEDGLING_DECISIONS: u64 = 300_000_000;

/// How long a run may go on. It counts from the start of the run, not of the brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// This many decisions.
    Decisions(u64),
    /// This many practice episodes, unless a learner's default decisions pass without one ending.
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
    /// The brain came with a proof, and a new search bore it out.
    AlreadyProved,
    /// A course kills the bird, and flying it teaches the bird nothing.
    GaveUp,
    /// The search met its own limit, and found no course that kills the bird.
    Undecided,
    /// No bird can live for ever in this world.
    Impossible,
    /// Even the finest grid is too coarse, in a world of which this much is known.
    TooCoarse(Possibility),
    /// It met its [`Limit`].
    Limit,
    /// It was counting episodes, and the last one showed no sign of ending.
    EndlessEpisode,
    /// The observer asked it to.
    Stopped,
}

/// Calls `advance` until it, the limit or the observer ends the run.
pub(super) fn drive(
    mut record: Record,
    limit: Limit,
    mut advance: impl FnMut(u64) -> Result<(Option<Life>, Record), End>,
    mut observe: impl FnMut(&Record, Option<Life>) -> ControlFlow<()>,
) -> End {
    let (allowance, mut episodes_left) = match limit {
        Limit::Decisions(decisions) => (decisions, None),
        Limit::Episodes(episodes) => (default_decisions(record.learner), Some(episodes)),
    };
    let mut deadline = record.decisions.saturating_add(allowance);
    loop {
        if record.claim == Claim::Proved {
            return End::Proved;
        } else if episodes_left == Some(0) {
            return End::Limit;
        } else if record.decisions >= deadline {
            return if episodes_left.is_some() { End::EndlessEpisode } else { End::Limit };
        }
        let episode;
        match advance(deadline.min(record.decisions.saturating_add(SLICE))) {
            Ok(progress) => (episode, record) = progress,
            Err(end) => return end,
        }
        if let (Some(_), Some(left)) = (episode, &mut episodes_left) {
            *left -= 1;
            deadline = record.decisions.saturating_add(allowance);
        }
        if observe(&record, episode).is_break() {
            return End::Stopped;
        }
    }
}
