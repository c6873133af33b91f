//! The way back to the best bird that a run has had.
//!
//! A table that finds its grid too coarse ends by giving up everywhere, and a board has no room for a
//! copy of an earlier one. But practice from a blank table always goes the same way, so a grid and a
//! count of decisions are as good as a copy.

use crate::grid::Shape;
use crate::learn::Record;

/// The bird that has flown farthest in practice without a mishap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub shape: Shape,
    /// The decisions of practice that lead to it from a blank table.
    pub age: u64,
    pub streak: u32,
}

impl Best {
    /// The bird with this record. If it was resumed on the way, practice leads only to one like it.
    #[inline]
    pub fn of(shape: Shape, record: &Record) -> Self {
        let age = record.table_age().min(record.practice_decisions);
        Self { shape, age, streak: record.streak }
    }
}
