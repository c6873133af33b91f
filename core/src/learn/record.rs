//! The story of how a table was learned.

use super::learner::Learner;
use super::rule::Rule;
use super::table::Width;

/// How far a brain says that it has got. A save can say anything, so this is never a
/// [`Proof`](crate::proof::Proof).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Claim {
    /// It is still learning by play.
    Practising,
    /// Play is over, and it is learning from the search.
    Searching,
    /// A search found that no course can kill the bird.
    Proved,
    /// Learning has stopped short of that, and the table is to be left as it is.
    Unproved,
}

/// All that is known of a brain, apart from its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// Who learned it.
    pub learner: Learner,
    /// The learner's settings, with any changes that the user made.
    pub rule: Rule,
    /// What its pipes and its exploration were drawn from.
    pub seed: u64,
    /// Choices of action in practice and in the search.
    pub decisions: u64,
    /// How many of those were made in practice.
    pub practice_decisions: u64,
    /// How many had been made when the table was last blank: 0, unless it has changed its grid.
    pub blank_at: u64,
    /// Deaths in practice.
    pub deaths: u64,
    /// Pipes passed in practice.
    pub pipes: u64,
    /// Weak spots that the search has found, and the table has learned from.
    pub mended: u64,
    /// The best score of one [`Life`](super::Life), the one in progress included.
    pub best_score: u64,
    /// Pipes passed in practice since the bird last crashed or had to go back.
    pub streak: u32,
    /// How far it has got.
    pub claim: Claim,
}

impl Record {
    /// The record of a brain that has learned nothing yet.
    pub const fn blank(learner: Learner, seed: u64) -> Self {
        let rule = learner.rule();
        Self {
            learner,
            rule,
            seed,
            decisions: 0,
            practice_decisions: 0,
            blank_at: 0,
            deaths: 0,
            pipes: 0,
            mended: 0,
            best_score: 0,
            streak: 0,
            claim: Claim::Practising,
        }
    }

    /// Whether it goes on from practice to search for a proof. That takes our learner, and rewards
    /// under which only a death can make a value negative.
    pub const fn seeks_proof(&self) -> bool {
        matches!(self.learner, Learner::Fledgling | Learner::Policy) && self.rule.alive >= 0
    }

    /// The decisions made since the table was last blank.
    #[inline]
    pub const fn table_age(&self) -> u64 {
        self.decisions.saturating_sub(self.blank_at)
    }

    /// How its table stores each value.
    pub const fn width(&self) -> Width {
        match (self.learner, self.rule.width()) {
            (Learner::Policy, Width::Bit) => Width::Pair,
            (_, width) => width,
        }
    }
}
