//! The host's figures, on one thread: `cargo bench`.

use std::time::Instant;

use fledgling_core::game::Dice;
use fledgling_core::game::classic::{Classic, PIPE_SPACING};
use fledgling_core::learn::{Brain, ClassicGrid, Funnel, Grid, Learner, Record};
use fledgling_core::proof::Search;
use fledgling_core::train::{Trainer, TrainerWorkspace};

const SEEDS: u64 = 100;
/// A seed that is not proved by now fails the benchmark.
const GIVE_UP: u64 = 100_000_000;
const PIPES: u64 = 100_000_000;
const GRID: ClassicGrid = ClassicGrid::Funnel(Classic::ORIGINAL);

const FIGURES: [&str; 6] = [
    "ms to a proof",
    "decisions to a proof",
    "lives to a proof",
    "ms for the last search alone",
    "states in the proof",
    "table bytes",
];

fn main() {
    let mut workspace = Box::new(TrainerWorkspace::EMPTY);
    let (brains, runs): (Vec<_>, Vec<_>) =
        (1..=SEEDS).map(|seed| train(seed, &mut workspace)).unzip();

    println!(
        "{:34} {:>11} {:>11} {:>11}",
        format!("Host, {SEEDS} seeds"),
        "least",
        "median",
        "most"
    );
    for (index, name) in FIGURES.iter().enumerate() {
        let mut sorted: Vec<f64> = runs.iter().map(|run| run[index]).collect();
        sorted.sort_by(f64::total_cmp);
        let (least, median, most) = (sorted[0], sorted[sorted.len() / 2], sorted[sorted.len() - 1]);
        let digits = usize::from(median < 100.0);
        println!("{name:34} {least:11.digits$} {median:11.digits$} {most:11.digits$}");
    }

    let seconds = fly(&brains[0]);
    let rate = (PIPES * u64::from(PIPE_SPACING)) as f64 / seconds / 1e6;
    println!("All proved. Seed 1 then flew {PIPES} random pipes without a death,");
    println!("in {seconds:.0} s: {rate:.0} million frames a second.");
}

fn train(seed: u64, workspace: &mut TrainerWorkspace) -> (Brain<Vec<u8>>, [f64; FIGURES.len()]) {
    let began = Instant::now();
    let record = Record::blank(Learner::Fledgling, seed);
    let memory = vec![0; record.rule.width().bytes_for(Funnel::CELLS)];
    let blank = Brain::new(record, memory, Funnel::CELLS);
    let mut trainer = Trainer::new(Classic::ORIGINAL, blank, workspace);
    trainer.run_until(GIVE_UP);
    let (brain, trained) = (trainer.into_brain(), began.elapsed());
    assert!(brain.record.immortal, "seed {seed} was not proved");

    let began = Instant::now();
    let mut search = Search::new(GRID, workspace);
    search.run(&brain.table, u64::MAX);
    let figures = [
        trained.as_secs_f64() * 1000.0,
        brain.record.decisions as f64,
        brain.record.deaths as f64,
        began.elapsed().as_secs_f64() * 1000.0,
        search.states() as f64,
        brain.table.bytes().len() as f64,
    ];
    (brain, figures)
}

/// The seconds that one life of [`PIPES`] takes.
fn fly(brain: &Brain<Vec<u8>>) -> f64 {
    let (began, mut course, mut pipes) = (Instant::now(), Dice::new(0), 0);
    let mut flight = GRID.begin(&mut course);
    while pipes < PIPES {
        let action = brain.table.greedy(GRID.cell(&flight));
        let outcome = GRID.act(&mut flight, action, &mut course);
        assert!(!outcome.died, "a proved bird died after {pipes} pipes");
        pipes += u64::from(outcome.scored);
    }
    began.elapsed().as_secs_f64()
}
