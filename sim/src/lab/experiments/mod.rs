//! The experiments. Each lists its variants, runs them, and says which figures to make of that.

mod graphics;
mod grid;
mod improvements;
mod paper;
mod rewards;
mod screen;
mod steps;
mod sweeps;
mod values;
mod worlds;

use super::bench::{Bench, Results};

/// One thing that the lab can run.
#[derive(Clone, Copy, Debug)]
pub struct Experiment {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it measures.
    pub about: &'static str,
    /// Runs it.
    pub run: fn(&Bench) -> Results,
}

/// Those of the first text, those of the second, and one of our own.
pub const EXPERIMENTS: [Experiment; 10] = [
    entry("paper", paper::run, "The paper's scores on classic and fixed-gap, and how it dies"),
    entry("grid", grid::run, "Its trade-off: grid size against speed of learning and score"),
    entry("graphics", graphics::run, "Its first proposal: learning with no graphics"),
    entry("improvements", improvements::run, "Its other four proposals, alone and together"),
    entry("steps", steps::run, "From its learner to ours, one change at a time"),
    entry("rewards", rewards::run, "Q-learning, SARSA and random on the text game"),
    entry("values", values::run, "The state values that Q-learning and SARSA learn"),
    entry("sweeps", sweeps::run, "How step size and discount change their rewards"),
    entry("screen", screen::run, "The cost of observing the whole screen"),
    entry("worlds", worlds::run, "Gravity against gap: impossible, proved, or missed"),
];

const fn entry(name: &'static str, run: fn(&Bench) -> Results, about: &'static str) -> Experiment {
    Experiment { name, about, run }
}
