//! The second text's warning: seeing the whole screen takes far more states than seeing a distance.

use fledgling_core::learn::Learner;
use indicatif::HumanCount;

use super::Findings;
use crate::games::Observation::{Distance, Screen};
use crate::lab::Bench;
use crate::lab::lesson::{Board, EPISODES, Lesson};
use crate::lab::report::Summary::Median;
use crate::lab::report::{Column, Sheet};

pub fn run(bench: &Bench) -> Findings {
    let episodes = bench.budget(EPISODES);
    let grids = [
        ("distance, 15 × 20", Board::MAIN.grid(Distance)),
        ("screen, 15 × 20", Board::MAIN.grid(Screen)),
        ("distance, 10 × 18", Board::SWEEP.grid(Distance)),
        ("screen, 10 × 18", Board::SWEEP.grid(Screen)),
    ];
    let runs = bench.compare(&grids, |grid, seed| Lesson::run(grid, Learner::Q, seed, episodes))?;

    let title = format!("Q-learning under each observation, {} episodes", HumanCount(episodes));
    let columns: [Column<Lesson>; _] = [
        Column("cells", Median, |run| run.brain.table.cells() as f64),
        Column("states met", Median, |run| run.values().count() as f64),
        Lesson::REWARD,
        Lesson::SETTLES,
        Lesson::GREEDY,
    ];
    Ok(vec![
        Sheet::new(title, &runs, &columns).named("screen"),
        Lesson::reward_curves("screen-curves", "Q-learning under each observation", &runs),
    ])
}
