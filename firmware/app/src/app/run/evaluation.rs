//! The test behind each point of the learning curve: a few flights that only read the table.

use fledgling_core::game::Rng;
use fledgling_core::game::classic::Flight;
use fledgling_core::grid::Grid;
use fledgling_core::train::Trainer;

use crate::save::Curve;

/// A test in progress. Training waits for it, so all of it is of one table.
#[derive(Debug)]
pub(super) struct Evaluation {
    courses: Rng,
    /// The flight in progress, its course and its score.
    flight: Option<(Flight, Rng, u8)>,
    flights_left: u8,
    pipes: u8,
}

impl Evaluation {
    /// Every test of one brain has the same courses, so the curve moves only when the bird does.
    pub fn new(seed: u64) -> Self {
        // Not the seed itself, or these would be the pipes that it practises on.
        let courses = Rng::new(seed.wrapping_add(1).rotate_left(u32::BITS));
        Self { courses, flight: None, flights_left: Curve::FLIGHTS, pipes: 0 }
    }

    /// Makes one decision. After the last, it gives the pipes passed in all.
    pub fn step<B: AsRef<[u8]> + AsMut<[u8]>>(&mut self, trainer: &Trainer<B>) -> Option<u8> {
        let grid = trainer.grid();
        let (flight, course, score) = self.flight.get_or_insert_with(|| {
            let mut course = self.courses.fork();
            (grid.begin(&mut course), course, 0)
        });
        let outcome = grid.act(flight, trainer.brain().choose(grid, grid.cell(flight)), course);
        *score += u8::from(outcome.scored);
        if outcome.died || *score == Curve::PIPES {
            self.pipes += *score;
            (self.flight, self.flights_left) = (None, self.flights_left - 1);
        }
        (self.flights_left == 0).then_some(self.pipes)
    }
}
