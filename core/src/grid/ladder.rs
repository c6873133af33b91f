//! Which shape to start with, and which to try next when one proves too coarse.

use super::{Layout, Shape};
use crate::game::World;

/// The first grid is the finest with no more cells than this: 6 KiB, at a bit a value. Most worlds
/// need no other, and all take about as long to learn on it.
const FIRST_CELLS: usize = 24_576;
/// A grid that is larger by less than one part in this many is not worth starting again for.
const LEAST_GROWTH: usize = 4;

impl Shape {
    /// The shape that learning starts with.
    pub fn first(world: World) -> Self {
        Self::all(world)
            .filter(|shape| shape.bands == Self::FEWEST_BANDS)
            .map(|shape| (shape, shape.cells(world)))
            .filter(|&(_, cells)| cells <= FIRST_CELLS)
            .max_by_key(|&(_, cells)| cells)
            .map_or(Self::coarsest(world), |(shape, _)| shape)
    }

    /// The shape to try after a grid of this many cells, if there is a larger one.
    pub fn finer_than(cells: usize, world: World) -> Option<Self> {
        Self::all(world)
            .map(|shape| (shape, shape.cells(world)))
            .filter(|&(_, more)| more.saturating_sub(cells) > cells / LEAST_GROWTH)
            .min_by_key(|&(_, more)| more)
            .map(|(shape, _)| shape)
    }

    /// The cells in a funnel of this shape.
    pub fn cells(self, world: World) -> usize {
        Layout::derived(world, self).cells()
    }
}
