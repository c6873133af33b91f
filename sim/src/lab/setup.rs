//! One way of learning the classic game, and how it went.

use fledgling_core::game::World;
use fledgling_core::game::classic::{Classic, FRAME_RATE};
use fledgling_core::grid::{ClassicGrid, Grid, PaperGrid};
use fledgling_core::learn::{Brain, Learner, Practice, Record, Rule};
use fledgling_core::train::Trainer;

use super::bench::{Bench, Interrupted, checkpoints};
use super::extended::Extended;
use super::report::{Axis, Chart, Column, Figure, Runs, Summary};
use crate::agent::blank_brain;
use crate::flying::{FINAL_PIPES, QUICK_PIPES, mean_score};

/// A bird with this many pipes an episode has got the idea.
pub const COMPETENT: f64 = 5.0;
/// A curve starts this many times earlier than it ends.
const CURVE_SPAN: u64 = 1000;
/// Its points, for each factor of ten.
const CURVE_DENSITY: u32 = 6;
/// At the game's real speed.
pub const FRAMES_AN_HOUR: u64 = FRAME_RATE as u64 * 3600;
/// The length of a run, shared among its birds. Counting frames and not decisions is fair to grids
/// that decide at different rates.
const FRAMES: u64 = 150 * FRAMES_AN_HOUR;

/// All that the experiments on the classic game vary. [`Extended`] explains the switches.
#[derive(Clone, Debug)]
pub struct Setup {
    pub grid: ClassicGrid,
    pub rule: Rule,
    pub random_starts: bool,
    pub sees_speed: bool,
    pub sees_following: bool,
    /// Birds that fly side by side, each on its own course, and take turns at one table.
    pub birds: u64,
    /// Whether practice gives way to the search. It needs our grid, and no other extra.
    pub searches: bool,
}

/// How one run went.
#[derive(Debug)]
pub struct ClassicRun {
    pub grid: ClassicGrid,
    pub brain: Brain<Vec<u8>>,
    /// Pipes an episode at the end.
    pub mean_score: f64,
    /// Pipes an episode, against the hours that the game would have run at its real speed.
    curve: Vec<(f64, f64)>,
}

impl Setup {
    /// The paper's learner.
    pub const PAPER: Self = Self {
        grid: ClassicGrid::Paper(PaperGrid::new(Classic::new(World::CLASSIC))),
        rule: Learner::Paper.rule(),
        random_starts: false,
        sees_speed: false,
        sees_following: false,
        birds: 1,
        searches: false,
    };

    /// Runs each of these from blank, for the same length of play.
    pub fn compare(
        bench: &Bench,
        variants: &[(impl ToString + Sync, Self)],
    ) -> Result<Vec<Runs<ClassicRun>>, Interrupted> {
        bench.compare(variants, |setup, seed| setup.run(bench, seed))
    }

    /// That length, for a title.
    pub fn length(bench: &Bench) -> String {
        format!("after {} hours of play", bench.budget(FRAMES) / FRAMES_AN_HOUR)
    }

    fn run(&self, bench: &Bench, seed: u64) -> ClassicRun {
        let grid = self.extended();
        let learner = if self.searches { Learner::Fledgling } else { Learner::Paper };
        let record = Record { rule: self.rule, ..Record::blank(learner, seed) };
        let mut brain = blank_brain(record, grid.cells());
        if self.searches {
            let marks = vec![0; brain.table.bytes().len()];
            let mut trainer = Trainer::new(self.grid.clone(), brain, marks);
            return self.follow(bench, |until| {
                trainer.run_until(until);
                trainer.brain().clone()
            });
        }
        // Practice draws its pipes from the seed and the count of decisions so far.
        let hatch = |decisions| Practice::new(&grid, &Record { decisions, ..record });
        let mut birds: Vec<_> = (0..self.birds).map(hatch).collect();
        self.follow(bench, |until| {
            while brain.record.decisions < until {
                let made = brain.record.decisions;
                let turn_ends = if self.birds == 1 { until } else { made + 1 };
                birds[(made % self.birds) as usize].run(&grid, &mut brain, turn_ends);
            }
            brain.clone()
        })
    }

    /// Measures the brain that `advance` gives after each of a rising series of decisions.
    fn follow(&self, bench: &Bench, mut advance: impl FnMut(u64) -> Brain<Vec<u8>>) -> ClassicRun {
        let evaluation = Extended { random_starts: false, ..self.extended() };
        let (frames, period) = (bench.budget(FRAMES), u64::from(self.grid.period()));
        let point = |frames: u64| {
            let hours = frames as f64 / self.birds as f64 / FRAMES_AN_HOUR as f64;
            (hours, mean_score(&evaluation, &advance(frames / period), QUICK_PIPES))
        };
        let points = checkpoints(frames / CURVE_SPAN, frames, CURVE_DENSITY);
        let curve = points.into_iter().map(point).collect();
        let brain = advance(frames / period);
        let mean_score = mean_score(&evaluation, &brain, bench.budget(FINAL_PIPES));
        ClassicRun { grid: self.grid.clone(), brain, mean_score, curve }
    }

    fn extended(&self) -> Extended {
        let Self { grid: base, random_starts, sees_speed, sees_following, .. } = self.clone();
        Extended { base, random_starts, sees_speed, sees_following }
    }
}

impl ClassicRun {
    /// The columns on which variants of the paper's learner are compared.
    pub const OVERVIEW: [Column<Self>; 4] = [
        Column("cells", Summary::Median, |run| run.brain.table.cells() as f64),
        Self::HOURS,
        Column("best score", Summary::Median, |run| run.brain.record.best_score as f64),
        Self::MEAN_SCORE,
    ];
    pub const MEAN_SCORE: Column<Self> =
        Column("pipes a life", Summary::Median, |run| run.mean_score);
    pub const HOURS: Column<Self> = Column("hours to 5 pipes a life", Summary::Median, |run| {
        let competent = run.curve.iter().find(|&&(_, pipes)| pipes >= COMPETENT);
        competent.map_or(f64::INFINITY, |&(hours, _)| hours)
    });

    /// The learning curves of these variants.
    pub fn curves(name: &'static str, title: &'static str, variants: &[Runs<Self>]) -> Figure {
        let hours = Axis::log("Hours of play at 60 frames a second", 0.0);
        let chart = Chart::new(title, hours, Axis::MEAN_SCORE);
        chart.lines(variants, |run| run.curve.clone()).named(name)
    }
}
