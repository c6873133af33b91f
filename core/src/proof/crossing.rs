//! Flying one pipe, and remembering the flight so that it need not be flown again.
//!
//! Birds with the same speed that take the same actions stay the same distance apart. So if the
//! lowest and the highest bird of a [`Flock`] share a cell at every decision, and both survive,
//! then every bird between them takes those actions and survives too. The same goes under another
//! gap of that cell, moved up or down with it, as long as the bird stays off the floor.

use fixed::types::I8F8;

use crate::game::classic::{Bird, FLAP, FLOOR, Flight, Pixels, Speed};
use crate::game::{Action, Gap};
use crate::learn::{ClassicGrid, Flock, Funnel, Grid, Table};

/// A pipe survived.
pub(super) struct Crossing {
    /// The bird as it left the pipe.
    pub exit: Bird,
    /// Every later gap up to this one gives the very same flight.
    pub through: Gap,
}

/// The flight of a flock's lowest bird. Heights are clearances.
#[derive(Clone, Copy, Debug)]
struct Path {
    lowest: I8F8,
    exit: I8F8,
    /// Its speed at the exit, above that of a flap.
    gained: I8F8,
}

impl Path {
    const UNKNOWN: Self = Self { lowest: I8F8::ZERO, exit: I8F8::ZERO, gained: I8F8::ZERO };

    /// Gravity acts after any flap, so a real path has always gained some speed.
    #[inline]
    fn is_known(&self) -> bool {
        !self.gained.is_zero()
    }
}

/// The flights that flocks have survived, under a table that has not changed since.
#[derive(Debug)]
pub(super) struct Crossings {
    paths: [Path; Funnel::FLOCKS],
}

impl Crossings {
    pub const ZEROED: Self = Self { paths: [Path::UNKNOWN; _] };

    pub fn clear(&mut self) {
        self.paths.fill(Path::UNKNOWN);
    }

    /// Follows `table` from `flight` until the pipe is cleared, or gives `None` if the bird dies.
    /// Adds to `decisions`; looking up a remembered flight counts as one.
    #[inline]
    pub fn cross<B: AsRef<[u8]>>(
        &mut self,
        grid: &ClassicGrid,
        table: &Table<B>,
        flight: &Flight,
        decisions: &mut u32,
    ) -> Option<Crossing> {
        if let Some(flock) = grid.flock(flight) {
            let path = &mut self.paths[flock.cell];
            if !path.is_known() {
                *path = fly_flock(grid, table, flight, decisions).unwrap_or(Path::UNKNOWN);
            }
            // The height that the flock's path takes as zero, for this bird.
            let base = flight.bird.y + flock.lowest;
            if path.is_known() && base - Pixels::from(path.lowest) < FLOOR {
                *decisions += 1;
                let (y, speed) = (base - Pixels::from(path.exit), FLAP + Speed::from(path.gained));
                return Some(Crossing { exit: Bird { y, speed }, through: flock.through });
            }
        }
        let ([exit], _) = fly_together(grid, table, [*flight], decisions)?;
        Some(Crossing { exit: exit.bird, through: flight.gap })
    }
}

/// The path of `member`'s whole flock, if that stays together and survives under its gap.
#[cold]
#[inline(never)]
fn fly_flock<B: AsRef<[u8]>>(
    grid: &ClassicGrid,
    table: &Table<B>,
    member: &Flight,
    decisions: &mut u32,
) -> Option<Path> {
    let Flock { lowest, .. } = grid.flock(member)?;
    let ends = [lowest, lowest + Flock::SPREAD].map(|clearance| {
        let y = member.bird.y + member.clearance() - clearance;
        Flight { bird: Bird { y, ..member.bird }, ..*member }
    });
    let ([exit, _], lowest) = fly_together(grid, table, ends, decisions)?;
    Some(Path {
        lowest: lowest.checked_to_num()?,
        exit: exit.clearance().checked_to_num()?,
        gained: (exit.bird.speed - FLAP).checked_to_num()?,
    })
}

/// Flies birds through one pipe under the game's own physics. Gives them as they leave it, and the
/// first one's least clearance on the way; or `None` if any dies or strays into another cell.
#[cold]
#[inline(never)]
fn fly_together<B: AsRef<[u8]>, const N: usize>(
    grid: &ClassicGrid,
    table: &Table<B>,
    mut birds: [Flight; N],
    decisions: &mut u32,
) -> Option<([Flight; N], Pixels)> {
    let mut lowest = Pixels::MAX;
    while birds[0].left > 0 {
        let mut action = Action::Glide;
        if grid.decides(&birds[0]) {
            let cell = grid.cell(&birds[0]);
            if birds[1..].iter().any(|bird| grid.cell(bird) != cell) {
                return None;
            }
            action = table.greedy(cell);
            *decisions += 1;
        }
        if birds.iter_mut().any(|bird| bird.step(action).died) {
            return None;
        }
        lowest = lowest.min(birds[0].clearance());
    }
    Some((birds, lowest))
}
