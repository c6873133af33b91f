//! The way back to the best bird that a run has had.
//!
//! A table that finds its grid too coarse ends by giving up everywhere, and a board has no room for a
//! copy of an earlier one. But learning from a blank table always goes the same way, so a grid and a
//! count of decisions are as good as a copy.

use crate::grid::Shape;
use crate::learn::Record;
use crate::proof::Sweep;

/// After a sweep with at least this many flights to a failure, a bird passes many hundreds of pipes a
/// life: more than play manages on a grid that turns out too coarse.
const CLEAN_SWEEP: u32 = 8;

/// How good a bird seemed. Any of the second kind beats all of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    /// It had passed this many pipes in a row.
    Played(u32),
    /// It had been through a clean sweep, with this many flights to a failure.
    Searched(u32),
}

/// A bird that can be learned again. If its run was resumed on the way, that gives only one like it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub shape: Shape,
    /// The decisions that lead to it from a blank table.
    pub age: u64,
    pub merit: Merit,
}

impl Best {
    /// The practising bird with this record.
    #[inline]
    pub fn in_play(shape: Shape, record: &Record) -> Self {
        let age = record.table_age().min(record.practice_decisions);
        Self { shape, age, merit: Merit::Played(record.streak) }
    }

    /// The bird with this record, if it has just finished a clean sweep.
    #[inline]
    pub fn in_search(shape: Shape, record: &Record, sweep: Sweep) -> Option<Self> {
        if sweep.flights != 1 {
            return None;
        }
        let rate = sweep.flights_before / sweep.failures_before.max(1);
        let merit = Merit::Searched(rate);
        (rate >= CLEAN_SWEEP).then_some(Self { shape, age: record.table_age(), merit })
    }
}
