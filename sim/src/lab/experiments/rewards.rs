//! The second text's comparison: what each learner earns as it explores, and how it flies without.

use fledgling_core::learn::Learner;
use indicatif::HumanCount;

use super::Findings;
use crate::games::Observation;
use crate::lab::Bench;
use crate::lab::lesson::{Board, EPISODES, Lesson};
use crate::lab::report::Sheet;

pub fn run(bench: &Bench) -> Findings {
    let (grid, episodes) = (Board::MAIN.grid(Observation::Distance), bench.budget(EPISODES));
    let learners = [Learner::Q, Learner::Sarsa, Learner::Random].map(|it| (it.name(), it));
    let runs =
        bench.compare(&learners, |&learner, seed| Lesson::run(&grid, learner, seed, episodes))?;

    let title = format!("The text game at 15 × 20, after {} episodes", HumanCount(episodes));
    let columns = [Lesson::REWARD, Lesson::SETTLES, Lesson::GREEDY];
    Ok(vec![
        Sheet::new(title, &runs, &columns).named("rewards"),
        Lesson::reward_curves("rewards-curves", "Reward while learning, with ε = 0.2", &runs),
        // A table that learns nothing never flaps, which says nothing of random play.
        Lesson::greedy_curves("rewards-greedy", "The same tables, flown with ε = 0", &runs[..2]),
    ])
}
