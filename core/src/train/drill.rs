//! Flying a fatal course again and again, until the bird survives it.

use heapless::Vec;

use crate::game::classic::Flight;
use crate::game::{Gap, Listed};
use crate::learn::{Brain, ClassicGrid, Grid, Life};

/// The most pipes that one drill covers. The search finds shortest courses, of ten pipes or so.
pub(super) const LONGEST: usize = 32;

/// How a drill ended.
pub(super) struct Drilled {
    /// Whether it changed the table.
    pub learned: bool,
}

#[derive(Debug)]
pub(super) struct Drill {
    start: Flight,
    /// The gaps that follow the first, and one more for the bird to face as it finishes.
    course: Vec<Gap, LONGEST>,
    life: Life<Flight>,
    cleared: usize,
    learned: bool,
}

impl Drill {
    /// A drill over the pipes of `way_back`, which lists from 1 to [`LONGEST`], the fatal one first.
    pub fn new(grid: &ClassicGrid, way_back: impl Iterator<Item = Flight>) -> Self {
        let mut course = Vec::new();
        let mut start = Flight::opening(Gap(0));
        for flight in way_back {
            // The fatal gap doubles as the one that follows it.
            course.extend([if course.is_empty() { flight.gap } else { start.gap }]);
            start = flight;
        }
        course.reverse();
        let start = grid.approach(start, &mut Listed(&[]));
        Self { start, course, life: Life::new(grid, start), cleared: 0, learned: false }
    }

    /// Drills until the brain has made `until` decisions in all, or the drill is over: when the
    /// bird survives, or dies without learning anything from it.
    pub fn run<B: AsRef<[u8]> + AsMut<[u8]>>(
        &mut self,
        grid: &ClassicGrid,
        brain: &mut Brain<B>,
        until: u64,
    ) -> Option<Drilled> {
        while brain.record.decisions < until {
            let mut course = Listed(&self.course[self.cleared..]);
            let died = self.life.decide(grid, brain, &mut course, None).died;
            self.cleared = self.course.len() - course.0.len();
            self.learned |= self.life.learned();
            if died && self.life.learned() {
                (self.life, self.cleared) = (Life::new(grid, self.start), 0);
            } else if died || self.cleared == self.course.len() {
                return Some(Drilled { learned: self.learned });
            }
        }
        None
    }
}
