//! How fast to learn. At full speed it would be over before anyone saw it.
//!
//! The pace starts slowly enough to follow the first flights by eye, and grows to a steady rate at
//! which a named world takes most of a minute. A harder world is then rushed, so that it takes
//! little longer.

use fledgling_core::learn::Record;

/// Decisions a frame at the start: a few flights a second.
const FIRST: u64 = 3;
/// Each frame allows one more for every this many already made.
const GROWTH: u64 = 360;
/// The steady rate. It is low enough that a board keeps the same time as a desktop.
const STEADY: u64 = 30;
/// A run is rushed after this many decisions, or once it has had to leave its first grid.
const LEISURE: u64 = 70_000;
/// A rush doubles the rate every this many frames…
const DOUBLING: u32 = 16;
/// …until it is beyond any machine.
const FLAT_OUT: u32 = 32 * DOUBLING;
/// Frames' worth of allowance that can be saved up while learning is paused or behind.
const BACKLOG: u64 = 12;

#[derive(Debug, Default)]
pub(super) struct Pace {
    /// The count of decisions that training may run up to.
    limit: u64,
    /// Frames since the rush began.
    rushed: u32,
}

impl Pace {
    /// The pace for a brain that was proved before. Nobody wants to wait for that again.
    pub const fn flat_out() -> Self {
        Self { limit: u64::MAX, rushed: FLAT_OUT }
    }

    /// Lets one frame of the game go by.
    pub fn frame(&mut self, record: &Record) {
        let decisions = record.decisions;
        if record.seeks_proof() && (decisions >= LEISURE || record.blank_at > 0) {
            self.rushed = FLAT_OUT.min(self.rushed + 1);
        }
        let allowance = (FIRST + decisions / GROWTH).min(STEADY) << (self.rushed / DOUBLING);
        let backlog = self.limit.saturating_sub(decisions).saturating_add(allowance);
        self.limit = decisions.saturating_add(backlog.min(BACKLOG * allowance));
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }
}
