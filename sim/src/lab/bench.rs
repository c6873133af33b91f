//! Running every variant of an experiment with every seed.

use std::ops::ControlFlow;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::report::{Figure, Runs, mean};

/// What a quick look divides each long run by.
const QUICK: u64 = 50;
/// The most pipes flown for a final figure on the classic games.
pub const FINAL_PIPES: u64 = 500_000;

/// The user stopped the experiment.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted;

/// What an experiment gives. The first figure is a table that bears its name.
pub type Results = Result<Vec<Figure>, Interrupted>;

/// What every experiment is run with.
#[derive(Debug)]
pub struct Bench {
    /// Each variant is run once with each of these. There is at least one.
    pub seeds: Vec<u64>,
    /// Whether to cut long runs short.
    pub quick: bool,
    /// It counts runs.
    pub progress: ProgressBar,
    /// Asked before each run. A run takes a second or so.
    pub interrupted: fn() -> bool,
}

impl Bench {
    /// The length to give a run whose full length is `full`.
    pub(super) fn budget(&self, full: u64) -> u64 {
        if self.quick { full / QUICK } else { full }
    }

    /// What to tell a long job: to go on, until the user asks to stop.
    pub(super) fn go_on(&self) -> ControlFlow<()> {
        if (self.interrupted)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Runs each labelled variant with each seed, across the cores. Runs share nothing, and come
    /// back in order, so the number of cores cannot change a result.
    pub(super) fn compare<V: Sync, T: Send>(
        &self,
        variants: &[(impl ToString + Sync, V)],
        run: impl Fn(&V, u64) -> T + Sync,
    ) -> Result<Vec<Runs<T>>, Interrupted> {
        self.progress.inc_length((variants.len() * self.seeds.len()) as u64);
        let runs = variants.par_iter().map(|(label, variant)| {
            let runs = self.seeds.par_iter().map(|&seed| self.count(|| run(variant, seed)));
            Ok(Runs { label: label.to_string(), by_seed: runs.collect::<Result<_, _>>()? })
        });
        runs.collect()
    }

    fn count<T>(&self, run: impl FnOnce() -> T) -> Result<T, Interrupted> {
        if (self.interrupted)() {
            return Err(Interrupted);
        }
        let result = run();
        self.progress.inc(1);
        Ok(result)
    }
}

/// Counts that rise to `last` in equal ratios, `per_decade` to a factor of ten, none below `first`.
pub(super) fn checkpoints(first: u64, last: u64, per_decade: u32) -> Vec<u64> {
    let back = |steps| last as f64 / 10f64.powf(f64::from(steps) / f64::from(per_decade));
    let mut counts: Vec<_> =
        (0..).map(|steps| back(steps).round() as u64).take_while(|&count| count >= first).collect();
    counts.dedup();
    counts.reverse();
    counts
}

/// At each checkpoint, the mean of the values since the one before. A stretch that runs past the
/// end is scaled back to end there.
pub(super) fn stretch_means(values: &[f64], checkpoints: &[u64]) -> Vec<(f64, f64)> {
    let mut start = 0;
    let stretch = |&end: &u64| {
        let last = end.min(values.len() as u64);
        let stretch = &values[(start * last / end) as usize..last as usize];
        start = end;
        (end as f64, mean(stretch))
    };
    checkpoints.iter().map(stretch).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_rise_in_equal_ratios_and_never_repeat() {
        assert_eq!(checkpoints(10, 1000, 2), [10, 32, 100, 316, 1000]);
        assert_eq!(checkpoints(1, 3, 20), [1, 2, 3]);
    }

    #[test]
    fn stretches_follow_one_another_and_never_run_past_the_end() {
        let means = stretch_means(&[1.0, 2.0, 4.0, 9.0], &[1, 3, 10, 30]);
        assert_eq!(means, [(1.0, 1.0), (3.0, 3.0), (10.0, 5.0), (30.0, 5.0)]);
    }
}
