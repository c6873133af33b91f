//! Which shape to start with, and which to try next when one proves too coarse.

use super::{Shape, layout};
use crate::game::World;

/// The first grid is the finest with no more cells than this: 6 KiB, at a bit a value. Most worlds
/// need no other, and all take about as long to learn on it.
const FIRST_CELLS: usize = 24_576;
/// A grid that is larger by less than one part in this many is not worth starting again for.
const LEAST_GROWTH: usize = 4;

impl Shape {
    /// The shape that learning starts with.
    pub fn first(world: World) -> Self {
        let finest = Self::all(world)
            .filter(|shape| shape.bands == Self::FEWEST_BANDS)
            .map(|shape| (shape, shape.cells(world)))
            .filter(|&(_, cells)| cells <= FIRST_CELLS)
            .max_by_key(|&(_, cells)| cells)
            .map_or(Self::coarsest(world), |(shape, _)| shape);
        // Odd frames after each pipe put birds in more places, all of which play has to find.
        let coarser = Self { period: finest.period + 1, ..finest };
        let has_no_odd_frames = |shape: Self| world.spacing().is_multiple_of(shape.period.into());
        if !has_no_odd_frames(finest) && has_no_odd_frames(coarser) && coarser.suits(world) {
            coarser
        } else {
            finest
        }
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
        let approach = layout::approach(world, self.period.into()).cells();
        layout::zones(world, self).map(|zone| zone.cells()).fold(approach, usize::saturating_add)
    }
}
