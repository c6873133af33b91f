//! The host's figures, on one thread: `cargo bench --bench host`.

use std::time::Instant;

use fledgling_app::app::{MARKS_BYTES, TABLE_BYTES};
use fledgling_core::game::classic::Classic;
use fledgling_core::game::{NAMED_WORLDS, Rng, World};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Brain, Learner, Record};
use fledgling_core::train::{PRACTICE, Trainer};

const SEEDS: u64 = 100;
const PIPES: u64 = 10_000_000;

/// One run from a blank table to a proof.
struct Run {
    trainer: Trainer<Vec<u8>>,
    milliseconds: f64,
}

/// A heading, and how to read its figure off a run.
type Figure = (&'static str, fn(&Run) -> f64);

const FIGURES: [Figure; 6] = [
    ("ms", |run| run.milliseconds),
    ("decisions", |run| run.trainer.brain().record.decisions as f64),
    ("deaths", |run| run.trainer.brain().record.deaths as f64),
    ("mended", |run| run.trainer.brain().record.mended as f64),
    ("sweeps", |run| f64::from(run.trainer.sweep().finished + 1)),
    ("table bytes", |run| run.trainer.brain().table.bytes().len() as f64),
];

fn main() {
    println!("Medians of {SEEDS} seeds, from a blank table to a proof. Every run is proved.");
    println!("{:24}{}", "", FIGURES.map(|(name, _)| format!("{name:>12}")).concat());
    for (name, world) in NAMED_WORLDS {
        row(name, |seed| train(world, Record::blank(Learner::Fledgling, seed)));
    }
    // A run that has already made its decisions of practice goes straight to the search.
    row("classic, unpractised", |seed| {
        let record = Record { decisions: PRACTICE, ..Record::blank(Learner::Fledgling, seed) };
        train(World::CLASSIC, record)
    });
    println!("(That row's decisions include {PRACTICE} that it skipped.)");

    let seconds = fly(&train(World::CLASSIC, Record::blank(Learner::Fledgling, 1)).trainer);
    let rate = (PIPES * u64::from(World::CLASSIC.spacing())) as f64 / seconds / 1e6;
    println!("Classic's bird then flew {PIPES} random pipes without a death,");
    println!("in {seconds:.1} s: {rate:.0} million frames a second.");
}

fn row(name: &str, run: impl Fn(u64) -> Run) {
    let runs: Vec<_> = (1..=SEEDS).map(run).collect();
    let medians = FIGURES.map(|(_, figure)| {
        let mut sorted: Vec<_> = runs.iter().map(figure).collect();
        sorted.sort_by(f64::total_cmp);
        let median = sorted[sorted.len() / 2];
        format!("{median:12.*}", usize::from(median.fract() != 0.0))
    });
    println!("{name:24}{}", medians.concat());
}

fn train(world: World, record: Record) -> Run {
    let began = Instant::now();
    let grid = ClassicGrid::funnel(Classic::new(world));
    let brain = Brain::new(record, vec![0; TABLE_BYTES], grid.cells());
    let mut trainer = Trainer::new(grid, brain, vec![0; MARKS_BYTES]);
    trainer.run_until(u64::MAX);
    let milliseconds = began.elapsed().as_secs_f64() * 1000.0;
    assert!(trainer.brain().record.proved, "{record:?} was not proved in {world:?}");
    Run { trainer, milliseconds }
}

/// The seconds that one episode of [`PIPES`] takes.
fn fly(trainer: &Trainer<Vec<u8>>) -> f64 {
    let (grid, table) = (trainer.grid(), &trainer.brain().table);
    let (began, mut course, mut pipes) = (Instant::now(), Rng::new(0), 0);
    let mut flight = grid.begin(&mut course);
    while pipes < PIPES {
        let action = table.greedy(grid.cell(&flight));
        let outcome = grid.act(&mut flight, action, &mut course);
        assert!(!outcome.died, "a proved bird died after {pipes} pipes");
        pipes += u64::from(outcome.scored);
    }
    began.elapsed().as_secs_f64()
}
