//! The sweeps over the marked cells, a flight at a time.

use core::ops::RangeInclusive;

use heapless::Deque;

use super::landing::{self, Landing};
use super::marks::Marks;
use crate::game::classic::Flight;
use crate::game::{Action, Game, Listed, Pixels};
use crate::grid::{Flock, Funnel, Grid};
use crate::learn::{Brain, Experience, Table};

/// How far back blame can travel at once. The next sweep takes it farther.
const TRAIL: usize = 48;

/// The result of a whole sweep that found nothing: no course can kill the bird. Only a search can
/// make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The flights that it consists of.
    pub flights: u32,
}

/// What one step of a search did.
#[derive(Clone, Copy, Debug)]
pub enum SearchStep {
    /// It made a flight.
    Flew(Probe),
    /// There is none left to make.
    Proved(Proof),
    /// The table has given up on the start of the game, so nothing more can come of it.
    DoomedStart,
}

/// One flight of the search, from one decision to the next.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// The lowest of the birds that flew it.
    pub from: Flight,
    /// What the table had them do.
    pub action: Action,
    /// What there is to learn, if it failed. Until that is learned, the search goes no farther.
    pub failure: Option<Experience>,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sweep {
    /// The sweeps that are finished.
    pub finished: u32,
    /// The flights in this sweep so far.
    pub flights: u32,
    /// How many of those have failed.
    pub failures: u32,
    /// The flights in the sweep before.
    pub flights_before: u32,
    /// How many of those failed.
    pub failures_before: u32,
}

/// Where a flight starts.
#[derive(Clone, Copy, Debug)]
enum Origin {
    /// All the birds of a marked cell.
    Cell(usize),
    /// The one bird that has flown here from the start of the game.
    Approach(Flight),
}

/// What came of a flight.
enum Fate {
    /// Its birds landed in hopeful cells, and there is nothing new to follow up.
    Safe,
    /// They did, and this is a new place to go on from.
    Onward(Origin),
    /// Some landed in this doomed cell.
    Doomed(usize),
    /// Some died, or left the grid.
    Lost,
}

/// What a sweep has to do next.
enum Task {
    /// Fly from this place, which is in this cell.
    Fly(Origin, usize),
    /// Nothing.
    End(SearchStep),
}

/// A search of one table. The table may change only by learning from a failure, or while the sweep
/// that found one is still going.
#[derive(Debug)]
pub struct CellSearch<B> {
    marks: Marks<B>,
    /// The way to the next flight, which a failure backs up along.
    trail: Deque<Origin, TRAIL>,
    /// The first gaps whose approach this sweep has flown.
    openings: u16,
    /// This sweep has flown the cells from here on. It runs backward, as blame does.
    cursor: usize,
    /// Whether this sweep has marked a cell.
    grown: bool,
    sweep: Sweep,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> CellSearch<B> {
    /// A search that keeps its marks in `memory`. [`restart`](Self::restart) gives it a grid.
    pub const fn new(memory: B) -> Self {
        let sweep =
            Sweep { finished: 0, flights: 0, failures: 0, flights_before: 0, failures_before: 0 };
        Self {
            marks: Marks(memory),
            trail: Deque::new(),
            openings: 0,
            cursor: 0,
            grown: false,
            sweep,
        }
    }

    /// Whether its memory has a bit for each of so many cells.
    pub fn has_room_for(&self, cells: usize) -> bool {
        cells.div_ceil(8) <= self.marks.0.as_ref().len()
    }

    /// Forgets everything, ready for a table on `grid`.
    ///
    /// # Panics
    ///
    /// Unless it [has room for](Self::has_room_for) that grid.
    pub fn restart(&mut self, grid: &Funnel) {
        self.marks.clear(grid.pipe_cells());
        self.trail.clear();
        self.begin_sweep(grid, Sweep::default());
    }

    /// Makes the next flight, or gives the verdict if none is left to make.
    #[inline]
    pub fn step(&mut self, grid: &Funnel, brain: &Brain<impl AsRef<[u8]>>) -> SearchStep {
        let (origin, cell) = match self.next_task(grid, &brain.table) {
            Task::Fly(origin, cell) => (origin, cell),
            Task::End(verdict) => return verdict,
        };
        let flock = match origin {
            Origin::Cell(cell) => grid.flock(cell),
            Origin::Approach(bird) => {
                Flock { ends: [bird; 2], depth: Pixels::ZERO, or_faster: false }
            }
        };
        let action = brain.choose(grid, cell);
        let fate = match landing::fly(grid, &flock, action) {
            Some(landing) => self.land(grid, &brain.table, landing),
            None => Fate::Lost,
        };

        let failure = |next| Some(Experience { cell, action, next, next_action: None });
        let failure = match fate {
            Fate::Safe => {
                self.trail.clear();
                None
            }
            Fate::Onward(next) => {
                self.follow(origin);
                self.follow(next);
                None
            }
            Fate::Doomed(next) => failure(Some(next)),
            Fate::Lost => failure(None),
        };
        self.sweep.flights += 1;
        if failure.is_some() {
            self.sweep.failures += 1;
            self.follow(origin);
        }
        SearchStep::Flew(Probe { from: flock.ends[0], action, failure })
    }

    /// How far it has got.
    pub fn sweep(&self) -> Sweep {
        self.sweep
    }

    /// Whether a bird that is about to decide is in a hopeful marked cell. After a proof, such a
    /// bird is safe however it came there.
    pub fn covers(&self, grid: &Funnel, table: &Table<impl AsRef<[u8]>>, flight: &Flight) -> bool {
        if grid.in_approach(flight) {
            return false;
        }
        let Some(cells) = grid.cells_between(flight, flight) else { return false };
        !table.is_doomed(*cells.start()) && self.marks.contains(*cells.start())
    }

    /// The next place that is not doomed, and its cell: back along the trail, then the start of the
    /// game with each gap, then each marked cell.
    #[inline]
    fn next_task(&mut self, grid: &Funnel, table: &Table<impl AsRef<[u8]>>) -> Task {
        let gaps = grid.game().gaps();
        loop {
            let origin = if let Some(origin) = self.trail.pop_back() {
                origin
            } else if self.openings < gaps.count {
                let start = grid.begin(&mut Listed(&[gaps.nth(self.openings)]));
                if table.is_doomed(grid.cell(&start)) {
                    return Task::End(SearchStep::DoomedStart);
                }
                self.openings += 1;
                Origin::Approach(start)
            } else if let Some(cell) = self.marks.before(self.cursor) {
                self.cursor = cell;
                Origin::Cell(cell)
            } else if self.grown || self.sweep.failures > 0 {
                let next = Sweep {
                    finished: self.sweep.finished + 1,
                    flights_before: self.sweep.flights,
                    failures_before: self.sweep.failures,
                    ..Sweep::default()
                };
                self.begin_sweep(grid, next);
                continue;
            } else {
                return Task::End(SearchStep::Proved(Proof { flights: self.sweep.flights }));
            };
            let cell = match origin {
                Origin::Cell(cell) => cell,
                Origin::Approach(bird) => grid.cell(&bird),
            };
            if !table.is_doomed(cell) {
                return Task::Fly(origin, cell);
            }
        }
    }

    fn begin_sweep(&mut self, grid: &Funnel, sweep: Sweep) {
        self.openings = 0;
        self.cursor = grid.pipe_cells();
        self.grown = false;
        self.sweep = sweep;
    }

    /// Marks the cells of a landing, unless the flight has failed.
    #[inline]
    fn land(&mut self, grid: &Funnel, table: &Table<impl AsRef<[u8]>>, landing: Landing) -> Fate {
        match landing {
            Landing::Approach(bird) => match grid.cell(&bird) {
                cell if table.is_doomed(cell) => Fate::Doomed(cell),
                _ => Fate::Onward(Origin::Approach(bird)),
            },
            Landing::SamePipe([lowest, highest]) => {
                let Some(cells) = grid.cells_between(&lowest, &highest) else { return Fate::Lost };
                if let Some(cell) = table.first_doomed(cells.clone()) {
                    return Fate::Doomed(cell);
                }
                self.mark(cells).map_or(Fate::Safe, |new| Fate::Onward(Origin::Cell(new)))
            }
            Landing::NextPipe(birds) => {
                for cells in landing::entries(grid, birds) {
                    let Some(cells) = cells else { return Fate::Lost };
                    if let Some(cell) = table.first_doomed(cells) {
                        return Fate::Doomed(cell);
                    }
                }
                for cells in landing::entries(grid, birds).flatten() {
                    self.mark(cells);
                }
                Fate::Safe
            }
        }
    }

    /// Marks these cells, and gives the first of them that is new.
    #[inline]
    fn mark(&mut self, cells: RangeInclusive<usize>) -> Option<usize> {
        let new = self.marks.insert(cells);
        self.grown |= new.is_some();
        new
    }

    #[inline]
    fn follow(&mut self, origin: Origin) {
        if self.trail.is_full() {
            self.trail.pop_front();
        }
        _ = self.trail.push_back(origin);
    }
}
