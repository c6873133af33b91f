//! Practice: one episode after another on random courses, in slices of any length.

use super::{Brain, Decision, Episode, Lesson, Life, Record, Then};
use crate::game::Rng;
use crate::grid::Grid;

/// Play has done its job once the bird has passed this many pipes in a row. Its remaining faults
/// are then so rare that a search finds them far sooner than chance would.
const STREAK: u32 = 2000;
/// It has done what it can after this many decisions on one grid.
const PATIENCE: u64 = 400_000;

/// A run of practice, which can stop after any decision and go on as if it had not.
#[derive(Clone, Debug)]
pub struct Practice<S> {
    episode: Episode<S, Rng>,
    exploration: Rng,
}

impl<S: Copy> Practice<S> {
    /// Practice for the brain with this record. Every blank table with one seed meets the same pipes,
    /// and a resumed one meets fresh ones.
    #[inline]
    pub fn new(grid: &impl Grid<State = S>, record: &Record) -> Self {
        let [course, exploration] = chance(record);
        Self { episode: Episode::new(grid, &record.rule, course), exploration }
    }

    /// Starts again, as [`new`](Self::new) does but in the same memory.
    pub fn restart(&mut self, grid: &impl Grid<State = S>, record: &Record) {
        let [course, exploration] = chance(record);
        self.episode.restart(grid, &record.rule, course);
        self.exploration = exploration;
    }

    /// Practises until the brain has made `until` decisions in all. It returns early when a life
    /// ends, with how that went.
    pub fn run<B: AsRef<[u8]> + AsMut<[u8]>>(
        &mut self,
        grid: &impl Grid<State = S>,
        brain: &mut Brain<B>,
        until: u64,
    ) -> Option<Life> {
        while brain.record.decisions < until {
            if let Some(life) = self.step(grid, brain, |_| {}).life {
                return Some(life);
            }
        }
        None
    }

    /// Makes one decision. `watch` sees each update.
    #[inline]
    pub fn step<B: AsRef<[u8]> + AsMut<[u8]>>(
        &mut self,
        grid: &impl Grid<State = S>,
        brain: &mut Brain<B>,
        watch: impl FnMut(&Lesson<S>),
    ) -> Decision<S> {
        let decision = self.episode.decide(grid, brain, Some(&mut self.exploration), watch);
        brain.record.practice_decisions = brain.record.practice_decisions.saturating_add(1);
        if decision.then == Then::Restart {
            let course = self.episode.course().clone();
            self.episode.restart(grid, &brain.record.rule, course);
        }
        decision
    }

    /// Where the practising bird is.
    pub fn state(&self) -> &S {
        self.episode.state()
    }

    /// The pipes that it has yet to meet.
    pub fn course(&self) -> &Rng {
        self.episode.course()
    }

    /// The pipes between the start of its game and the bird.
    pub fn score(&self) -> u32 {
        self.episode.score()
    }
}

impl Record {
    /// Whether play has done its job, or all that it is going to.
    #[inline]
    pub const fn has_practised_enough(&self) -> bool {
        self.streak >= STREAK || self.table_age() >= PATIENCE
    }

    /// How near to that it is, from 0 to 100. A crash sets it back.
    pub fn practice_percent(&self) -> u32 {
        let patience = self.table_age().min(PATIENCE) as u32 * 100 / PATIENCE as u32;
        patience.max(self.streak.min(STREAK) * 100 / STREAK)
    }
}

/// The generators for the pipes and for exploring.
fn chance(record: &Record) -> [Rng; 2] {
    let mut rng = Rng::new(record.seed ^ record.table_age().reverse_bits());
    [rng.fork(), rng.fork()]
}
