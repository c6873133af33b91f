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

/// What came of flying a pipe.
pub(super) struct Crossing {
    /// The bird as it left the pipe, or `None` if it died.
    pub exit: Option<Bird>,
    /// Every later gap up to this one gives the very same flight.
    pub through: Gap,
    /// The decisions that it took. Looking up a remembered flight counts as one.
    pub decisions: u32,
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
        self.gained != 0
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

    /// Follows `table` from `flight` until the pipe is cleared or the bird dies.
    #[inline]
    pub fn cross<B: AsRef<[u8]>>(
        &mut self,
        grid: &ClassicGrid,
        table: &Table<B>,
        flight: Flight,
    ) -> Crossing {
        let mut decisions = 0;
        if let Some(flock) = grid.flock(&flight) {
            let path = &mut self.paths[flock.cell];
            if !path.is_known() {
                *path = fly_flock(grid, table, flight, &flock, &mut decisions).unwrap_or(*path);
            }
            // The height that the flock's path takes as zero, for this bird.
            let base = flight.bird.y + flock.clearance.start();
            if path.is_known() && base - Pixels::from(path.lowest) < FLOOR {
                let exit = Bird {
                    y: base - Pixels::from(path.exit),
                    speed: FLAP + Speed::from(path.gained),
                };
                return Crossing {
                    exit: Some(exit),
                    through: flock.through,
                    decisions: decisions + 1,
                };
            }
        }
        let exit = fly_together(grid, table, [flight], &mut decisions).map(|([exit], _)| exit.bird);
        Crossing { exit, through: flight.gap, decisions }
    }
}

/// The path of a whole flock, if it stays together and survives under the gap of `member`.
fn fly_flock<B: AsRef<[u8]>>(
    grid: &ClassicGrid,
    table: &Table<B>,
    member: Flight,
    flock: &Flock,
    decisions: &mut u32,
) -> Option<Path> {
    let ends = [flock.clearance.start(), flock.clearance.end()].map(|clearance| {
        let y = member.bird.y + member.clearance() - clearance;
        Flight { bird: Bird { y, ..member.bird }, ..member }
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
