//! The learning curve of one run: how its bird flies, against the decisions made so far.

use fledgling_core::grid::Grid;
use fledgling_core::learn::{Brain, Life};

use crate::flying::{QUICK_PIPES, mean_score};

/// The first point, in decisions.
const FIRST_POINT: u64 = 100;
/// The points for each factor of ten.
const DENSITY: f64 = 6.0;

/// Points that lie evenly on a logarithmic axis, and one more where the run ends.
///
/// Taking one only reads the table, so a run learns the same with a curve as without.
#[derive(Clone, Debug, Default)]
pub struct RunCurve {
    /// Pipes an episode, flown afresh.
    pub afresh: Vec<(f64, f64)>,
    /// The mean score of the practice episodes that ended since the point before, if any did.
    pub practice: Vec<(f64, f64)>,
    /// The brain's decisions when the run began, or `None` if no curve is wanted.
    start: Option<u64>,
    episodes: u64,
    scores: u64,
}

impl RunCurve {
    /// A curve for the run that this brain is about to begin. The default one takes no points.
    pub fn starting(brain: &Brain<Vec<u8>>) -> Self {
        Self { start: Some(brain.record.decisions), ..Self::default() }
    }

    /// The brain's decisions at the next point.
    pub(super) fn next_point(&self) -> u64 {
        let rise = 10f64.powf(self.afresh.len() as f64 / DENSITY);
        let made = (FIRST_POINT as f64 * rise).round() as u64;
        self.start.map_or(u64::MAX, |start| start.saturating_add(made))
    }

    /// Counts any episode that has just ended, and takes the next point if it is due.
    pub(super) fn note(&mut self, grid: &impl Grid, brain: &Brain<Vec<u8>>, ended: Option<Life>) {
        if self.start.is_none() {
            return;
        }
        if let Some(episode) = ended {
            self.episodes += 1;
            self.scores += episode.score;
        }
        if brain.record.decisions >= self.next_point() {
            self.take_point(grid, brain);
        }
    }

    /// Takes a point now, unless there is one already.
    pub(super) fn take_point(&mut self, grid: &impl Grid, brain: &Brain<Vec<u8>>) {
        let Some(start) = self.start else { return };
        let made = (brain.record.decisions - start) as f64;
        if self.afresh.last().is_none_or(|&(last, _)| last < made) {
            self.afresh.push((made, mean_score(grid, brain, QUICK_PIPES)));
        }
        if self.episodes > 0 {
            self.practice.push((made, self.scores as f64 / self.episodes as f64));
            (self.episodes, self.scores) = (0, 0);
        }
    }
}
