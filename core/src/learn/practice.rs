//! Practice: one life after another on random courses, in slices of any length.

use super::{Brain, Episode, Grid, Life, Record};
use crate::game::Dice;

/// A run of practice, which can stop after any decision and go on as if it had not.
#[derive(Clone, Debug)]
pub struct Practice<S> {
    life: Life<S>,
    course: Dice,
    exploration: Dice,
}

impl<S: Copy> Practice<S> {
    /// Practice for the brain with this record. A resumed brain meets fresh pipes.
    pub fn new(grid: &impl Grid<State = S>, record: &Record) -> Self {
        let mut dice = Dice::new(record.seed ^ record.decisions.reverse_bits());
        let (mut course, exploration) = (dice.fork(), dice.fork());
        Self { life: Life::new(grid, grid.begin(&mut course)), course, exploration }
    }

    /// Practises until the brain has made `until` decisions in all. It returns early when a life
    /// ends, with how that went.
    pub fn run<B: AsRef<[u8]> + AsMut<[u8]>>(
        &mut self,
        grid: &impl Grid<State = S>,
        brain: &mut Brain<B>,
        until: u64,
    ) -> Option<Episode> {
        let life_limit = brain.record.rule.life_limit.map_or(u64::MAX, u64::from);
        while brain.record.decisions < until {
            let outcome =
                self.life.decide(grid, brain, &mut self.course, Some(&mut self.exploration));
            if outcome.scored || outcome.died {
                let episode = self.life.episode();
                brain.record.best_score = brain.record.best_score.max(episode.score);
                if outcome.died || episode.score >= life_limit {
                    self.life = Life::new(grid, grid.begin(&mut self.course));
                    return Some(episode);
                }
            }
        }
        None
    }

    /// The life in progress.
    pub fn episode(&self) -> Episode {
        self.life.episode()
    }
}
