//! Whether one bird may take the place of another.

use std::ops::ControlFlow;

use fledgling_core::learn::{Claim, Learner};

use crate::agent::Agent;
use crate::assessing::{self, assess};
use crate::flying::{Tally, evaluate};
use crate::with_grid;

/// A comparison flies each bird for so many pipes, which takes a few hundredths of a second…
const PIPES: u64 = 100_000;
/// …or for so many deaths, which give its pipes a life to about 3%.
const DEATHS: u64 = 1000;

/// Whether no course is known to kill this bird, and there is reason to think that none can.
///
/// Our learner says when it has a proof, and a flight catches a claim that is plainly false. No other
/// learner makes claims, so its bird is searched now.
pub(super) fn is_proved(agent: &Agent) -> bool {
    match (agent.brain.record.claim, agent.brain.record.learner) {
        (Claim::Proved, _) => assessing::fly(agent).deaths == 0,
        (_, Learner::Fledgling) => false,
        _ => assess(agent, || ControlFlow::Continue(())).immortal == Some(true),
    }
}

/// What going on from `old` to `new`, in one file, would cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setback {
    /// A proved table.
    Proof,
    /// A bird that flies better.
    Skill,
}

impl Setback {
    pub fn between(old: &Agent, new: &Agent) -> Option<Self> {
        let is_same_game = old.game == new.game;
        let before = &old.brain.record;
        let now = &new.brain.record;
        let is_same_bird = is_same_game
            && old.brain.table.bytes() == new.brain.table.bytes()
            && old.brain.habit.bytes() == new.brain.habit.bytes();
        // A bird can be immortal and still fail the search of whole cells, which makes its run start
        // again on a finer grid. What that ends with is another bird, however good.
        let has_started_over =
            is_same_game && before.seed == now.seed && before.blank_at < now.blank_at;

        if is_same_bird && before.claim == now.claim {
            None
        } else if (has_started_over || !is_proved(new)) && is_proved(old) {
            Some(Self::Proof)
        } else {
            (is_same_game && flies_better(old, new)).then_some(Self::Skill)
        }
    }
}

/// Whether `one` can pass a pipe, and flies farther than `other` by more than luck explains.
fn flies_better(one: &Agent, other: &Agent) -> bool {
    let tally = fly(one);
    // Two standard deviations of a count, and a little for counts too small to have them.
    let luck = 2 * tally.deaths.isqrt() + 3;
    let unlucky = Tally { deaths: tally.deaths + luck, ..tally }.mean_score();
    unlucky >= 1.0 && unlucky > fly(other).mean_score()
}

/// Every bird meets the same pipes here.
fn fly(agent: &Agent) -> Tally {
    let enough = |tally: Tally| match tally.deaths {
        ..DEATHS => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    with_grid!(agent.grid, |grid| evaluate(grid, &agent.brain, PIPES, 0, enough))
}
