//! The yardstick for a table: how far its bird gets, with no exploring and no learning.
//!
//! A best score rewards luck and long runs, and a practice score stops at the life limit. This
//! tells a good bird from a flawless one.

use std::ops::ControlFlow;

use fledgling_core::learn::{Brain, Grid};

use crate::flying::{Tally, evaluate};

/// The most pipes flown for one point of a curve.
pub const GLANCE: u64 = 10_000;
/// The most pipes flown for a final figure.
pub const EXAM: u64 = 500_000;
/// This many deaths give the mean life to about a tenth.
const ENOUGH_DEATHS: u64 = 100;

/// Pipes a life, from the usual start. A bird that never dies gets `most_pipes`.
pub fn pipes_a_life(grid: &impl Grid, brain: &Brain<Vec<u8>>, most_pipes: u64) -> f64 {
    let enough = |tally: Tally| match tally.deaths {
        ..ENOUGH_DEATHS => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    // Practice forks its dice from this seed, so these are pipes that the bird has not met.
    let tally = evaluate(grid, &brain.table, most_pipes, brain.record.seed, enough);
    tally.pipes as f64 / tally.deaths.max(1) as f64
}
