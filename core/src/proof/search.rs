//! The breadth-first search over exits, in slices.

use core::iter;

use super::Workspace;
use super::crossing::{Crossing, Crossings};
use super::exits::{Exits, Full};
use crate::game::classic::{Bird, Flight};
use crate::game::{Game, Gap};
use crate::learn::{ClassicGrid, Grid, Table};

/// A flight that ended in a death. [`Search::way_back`] gives the course that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fatal {
    from: usize,
    gap: Gap,
}

/// What a search stopped for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// A course that kills. The search can go on to find more, but can no longer end in a proof.
    Fatal(Fatal),
    /// Every exit has been flown against every gap, with no death: the bird cannot die.
    Immortal,
    /// The search is over without a proof, having found a fatal course earlier.
    Mortal,
    /// The workspace filled up first, so nothing is known.
    Undecided,
}

/// A search of one table. Changing the table voids it, unless it has already found a [`Fatal`].
#[derive(Debug)]
pub struct Search<'a> {
    grid: ClassicGrid,
    exits: Exits<'a>,
    crossings: &'a mut Crossings,
    /// The exit being flown from; 0 is the start of the game.
    from: usize,
    /// The next gap to fly it against.
    gap: Gap,
    deaths: u32,
    full: bool,
    decisions: u64,
    pipes: u64,
}

impl<'a> Search<'a> {
    /// A search that works in `workspace`.
    pub fn new(grid: ClassicGrid, workspace: &'a mut Workspace) -> Self {
        let Workspace { crossings, seen, exits } = workspace;
        let (exits, gap) = (Exits::new(exits, seen), Gap(0));
        let mut search = Self {
            grid,
            exits,
            crossings,
            from: 0,
            gap,
            deaths: 0,
            full: false,
            decisions: 0,
            pipes: 0,
        };
        search.restart(grid);
        search
    }

    /// Forgets everything, ready for another table.
    pub fn restart(&mut self, grid: ClassicGrid) {
        self.exits.clear(grid.period());
        self.crossings.clear();
        (self.grid, self.from, self.gap) = (grid, 0, grid.game().gaps().first);
        (self.deaths, self.full, self.decisions, self.pipes) = (0, false, 0, 0);
    }

    /// Searches until it has a finding, or has made at least `until` decisions since it started.
    /// It finishes each flight that it begins.
    pub fn run(&mut self, table: &Table<impl AsRef<[u8]>>, until: u64) -> Option<Finding> {
        while self.decisions < until {
            if let Some(verdict) = self.verdict() {
                return Some(verdict);
            }
            let budget = u32::try_from(until - self.decisions).unwrap_or(u32::MAX);
            if let Some(fatal) = self.try_gaps(table, budget) {
                self.deaths += 1;
                return Some(Finding::Fatal(fatal));
            }
        }
        None
    }

    /// What the search has concluded, once it has nothing more to fly.
    pub fn verdict(&self) -> Option<Finding> {
        (self.full || self.from > self.exits.len()).then_some(match (self.deaths, self.full) {
            (0, false) => Finding::Immortal,
            (0, true) => Finding::Undecided,
            _ => Finding::Mortal,
        })
    }

    /// Flies the current exit against its remaining gaps, as far as the budget goes. One death is
    /// enough to know about an exit, since the drill will steer clear of it.
    // The hot loop. Inlined into its callers, it runs out of a Cortex-M0+'s eight registers.
    #[inline(never)]
    fn try_gaps(&mut self, table: &Table<impl AsRef<[u8]>>, budget: u32) -> Option<Fatal> {
        let (from, gaps) = (self.from, self.grid.game().gaps());
        let mut flight = self.flight(from, self.gap);
        let (mut decisions, mut pipes, mut fatal) = (0, 0u32, None);
        while decisions < budget && flight.gap <= gaps.last() {
            let crossing = self.crossings.cross(&self.grid, table, &flight, &mut decisions);
            let Some(Crossing { exit, through }) = crossing else {
                fatal = Some(Fatal { from, gap: flight.gap });
                break;
            };
            if let Err(Full) = self.exits.insert(exit, flight.gap, from) {
                self.full = true;
                break;
            }
            (pipes, flight.gap) = (pipes + 1, Gap(through.0 + 1));
        }
        let done = fatal.is_some() || flight.gap > gaps.last();
        (self.from, self.gap) = if done { (from + 1, gaps.first) } else { (from, flight.gap) };
        self.decisions += u64::from(decisions);
        self.pipes += u64::from(pipes);
        fatal
    }

    /// The start of each pipe on the way to a death, from the fatal one back to the game's first.
    pub fn way_back(&self, fatal: Fatal) -> impl Iterator<Item = Flight> {
        iter::successors(Some((fatal.from, fatal.gap)), |&(from, _)| {
            self.exits.get(from).map(|exit| (exit.parent(), exit.gap()))
        })
        .map(|(from, gap)| self.flight(from, gap))
    }

    /// Whether the search has seen a bird leave a pipe like this. After a proof, such a bird is safe.
    pub fn has_seen(&self, bird: Bird) -> bool {
        self.exits.contains(bird)
    }

    /// The states found so far: the exits, and the start of the game.
    pub fn states(&self) -> usize {
        self.exits.len() + 1
    }

    /// How many of those have been flown against every gap.
    pub fn states_done(&self) -> usize {
        self.from
    }

    /// The fatal flights found so far.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// The flights survived so far.
    pub fn pipes(&self) -> u64 {
        self.pipes
    }

    /// The decisions made so far.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    fn flight(&self, from: usize, gap: Gap) -> Flight {
        match self.exits.get(from) {
            Some(exit) => Flight::onward(exit.bird(), gap),
            None => Flight::opening(gap),
        }
    }
}
