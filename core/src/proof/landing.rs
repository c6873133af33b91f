//! Flying all the birds of a cell through one decision, to see where they land.

use core::ops::RangeInclusive;

use crate::game::classic::{Bird, Flight};
use crate::game::{Action, Listed, Pixels};
use crate::grid::{Flock, Funnel, Grid};

/// Where the birds of a flock can be at their next decision, having all survived.
pub(super) enum Landing {
    /// Still in the approach, where there is only one bird.
    Approach(Flight),
    /// Facing the same pipe, from this bird up to that one.
    SamePipe([Flight; 2]),
    /// Facing a new pipe with any gap, from this height up to that one.
    NextPipe([Flight; 2]),
}

/// Flies a flock under the game's own physics, or gives `None` if any of it could die.
#[inline]
pub(super) fn fly(grid: &Funnel, flock: &Flock, action: Action) -> Option<Landing> {
    let Flock { ends: [mut lowest, mut highest], depth, or_faster } = *flock;
    // A flap forgets the speed. Without one, there is no telling how far the fastest would fall.
    if or_faster && action == Action::Glide {
        return None;
    }
    for bird in [&mut lowest, &mut highest] {
        if grid.act(bird, action, &mut Listed(&[])).died {
            return None;
        }
    }
    // Those two flew under the highest gap of their band, and lower gaps are nearer the floor. But
    // a bird that is no lower than where it last flapped has been this low before, and lived.
    let world = grid.game().world;
    let deepest = Bird { y: lowest.bird.y + depth, ..lowest.bird };
    if deepest.y >= world.floor() && world.fall(deepest.since_flap) > Pixels::ZERO {
        return None;
    }
    Some(if grid.in_approach(&lowest) {
        Landing::Approach(lowest)
    } else if lowest.frames_left < flock.ends[0].frames_left {
        Landing::SamePipe([lowest, highest])
    } else {
        Landing::NextPipe([Flight { bird: deepest, ..lowest }, highest])
    })
}

/// For each band, the cells in which its gaps can find birds at these heights, or `None` for strays.
#[inline]
pub(super) fn entries(
    grid: &Funnel,
    [lowest, highest]: [Flight; 2],
) -> impl Iterator<Item = Option<RangeInclusive<usize>>> {
    grid.bands().map(move |[low_gap, high_gap]| {
        grid.cells_between(&Flight { gap: high_gap, ..lowest }, &Flight { gap: low_gap, ..highest })
    })
}
