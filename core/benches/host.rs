//! The host's figures, on one thread: `cargo bench --bench host`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use common::{CLASSIC, OwnedTrainer, on_a_board, ours, pipes_a_life, play_out};
use fledgling_core::game::NAMED_WORLDS;
use fledgling_core::game::classic::Classic;
use fledgling_core::learn::Record;
use fledgling_core::train::Stage;

const SEEDS: u64 = 100;
/// The most that a bird is flown to measure it.
const PIPES: u64 = 30_000;
const LONG_FLIGHT: u64 = 10_000_000;

const HEADINGS: [&str; 8] =
    ["at 100,000", "after play", "play", "crashes", "weak spots", "search", "ms", "table bytes"];

fn main() {
    println!(
        "Medians of {SEEDS} seeds. The first two are pipes a life by play alone, up to {PIPES}."
    );
    println!("{:8}{}", "", HEADINGS.map(|heading| format!("{heading:>12}")).concat());
    for (name, world) in NAMED_WORLDS {
        let runs: Vec<_> = (1..=SEEDS).map(|seed| measure(Classic::new(world), seed)).collect();
        print!("{name:8}");
        for column in 0..HEADINGS.len() {
            let mut figures: Vec<_> = runs.iter().map(|run| run[column]).collect();
            figures.sort_by(f64::total_cmp);
            let median = figures[figures.len() / 2];
            print!("{median:12.*}", usize::from(median.fract() != 0.0));
        }
        println!();
    }

    let (trainer, _) = prove(CLASSIC, 1);
    let began = Instant::now();
    assert_eq!(pipes_a_life(&trainer, LONG_FLIGHT), LONG_FLIGHT, "a proved bird died");
    let frames = LONG_FLIGHT * u64::from(CLASSIC.world.spacing());
    let rate = frames as f64 / began.elapsed().as_secs_f64() / 1e6;
    println!("Classic's bird then flew {LONG_FLIGHT} pipes, at {rate:.0} million frames a second.");
}

fn measure(game: Classic, seed: u64) -> [f64; HEADINGS.len()] {
    let mut young = on_a_board(game, ours(seed)).without_search();
    young.run_until(100_000);
    let mut practised = on_a_board(game, ours(seed));
    play_out(&mut practised);
    let (proved, milliseconds) = prove(game, seed);
    let Record { decisions, practice_decisions, deaths, mended, .. } = proved.brain().record;
    [
        pipes_a_life(&young, PIPES) as f64,
        pipes_a_life(&practised, PIPES) as f64,
        practice_decisions as f64,
        deaths as f64,
        mended as f64,
        (decisions - practice_decisions) as f64,
        milliseconds,
        proved.brain().table.bytes().len() as f64,
    ]
}

/// A run from a blank table to a proof, and the milliseconds that it took.
fn prove(game: Classic, seed: u64) -> (OwnedTrainer, f64) {
    let began = Instant::now();
    let mut trainer = on_a_board(game, ours(seed));
    trainer.run_until(u64::MAX);
    assert_eq!(trainer.stage(), Stage::Proved, "{game:?}, seed {seed}");
    (trainer, began.elapsed().as_secs_f64() * 1000.0)
}
