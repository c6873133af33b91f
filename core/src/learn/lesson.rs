//! What learning tells whoever is watching it.

use super::{Rule, Update};
use crate::game::{Action, Outcome};

/// One of a brain's two tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableId {
    /// The one with the grid's cells.
    Fine,
    /// The [`Habit`](super::Habit), whose cells are its rows.
    Habit,
}

/// One update, and where it came from. `S` is the game's state.
#[derive(Clone, Copy, Debug)]
pub struct Lesson<S> {
    /// The brain's count of decisions, the latest included. One decision can teach several lessons.
    pub decision: u64,
    /// Where the bird was when it took the action that is being judged.
    pub state: S,
    /// The table that learned.
    pub table: TableId,
    /// That table's rule.
    pub rule: Rule,
    /// The numbers.
    pub update: Update,
}

/// An unbroken flight: from the start or a retry, to a crash or the next start or retry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Life {
    /// Pipes passed.
    pub score: u64,
    /// Decisions made.
    pub steps: u64,
    /// The sum of its rewards.
    pub reward: i64,
}

/// Where a bird goes after a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    /// It flies on.
    Onward,
    /// It has crashed or is sure to, and is back at its last choice with the same pipes ahead.
    Retry,
    /// Its episode is over.
    Restart,
}

/// One decision of a bird that is learning.
#[derive(Clone, Copy, Debug)]
pub struct Decision<S> {
    /// Where it was.
    pub from: S,
    /// What it did.
    pub action: Action,
    /// What came of that.
    pub outcome: Outcome,
    /// Where it goes now.
    pub then: Then,
    /// Its life, unless that goes [onward](Then::Onward).
    pub life: Option<Life>,
}
