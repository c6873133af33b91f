//! From the paper's learner to ours, one change at a time; then some turnings that we did not take.

use fledgling_core::grid::ClassicGrid;
use fledgling_core::grid::Grid;
use fledgling_core::learn::{Fraction, Learner, Rule};

use super::Results;
use crate::lab::Bench;
use crate::lab::report::Summary::{Count, Median};
use crate::lab::report::{Axis, Column, ResultTable};
use crate::lab::setup::{ClassicRun, Setup};
use crate::proving::{Verdict, prove};

const OURS: Rule = Learner::Fledgling.rule();

/// The first [`STEPS`] each add to the one before. The rest branch off from the step they name.
fn variants() -> [(&'static str, Setup); 10] {
    let our_grid = Setup { grid: ClassicGrid::funnel(*Setup::PAPER.grid.game()), ..Setup::PAPER };
    let with = |rule| Setup { rule, ..our_grid.clone() };
    [
        ("1 the paper's learner", Setup::PAPER),
        ("2 our grid", our_grid.clone()),
        ("3 the worst-case step", with(Rule { retry: false, score_limit: None, ..OURS })),
        ("4 rehearsal", with(Rule { score_limit: None, ..OURS })),
        ("5 lives end at 50 pipes", with(OURS)),
        ("6 the search", Setup { searches: true, ..with(OURS) }),
        ("2 with rehearsal", with(Rule { retry: true, ..Setup::PAPER.rule })),
        ("5 on the paper's grid", Setup { rule: OURS, ..Setup::PAPER }),
        ("5 with random starts", Setup { random_starts: true, ..with(OURS) }),
        ("5 with ε = 0.02", with(Rule { exploration: Fraction::lit("0.02"), ..OURS })),
    ]
}
const STEPS: usize = 6;

pub fn run(bench: &Bench) -> Results {
    let runs = Setup::compare(bench, &variants())?;

    let title = format!("From the paper's learner to ours, {} or a proof", Setup::length(bench));
    let columns: [Column<ClassicRun>; _] = [
        Column("table bytes", Median, |run| run.brain.table.bytes().len() as f64),
        Column("decisions", Median, |run| run.brain.record.decisions as f64),
        ClassicRun::HOURS,
        Column("proved", Count, |run| (prove(&run.grid, &run.brain).0 == Verdict::Proved).into()),
        ClassicRun::MEAN_SCORE,
    ];
    Ok(vec![
        ResultTable::new(title, &runs, &columns)
            .plotted("From the paper's learner to ours", Axis::MEAN_SCORE)
            .named("steps"),
        ClassicRun::curves("steps-curves", "How fast each step learns", &runs[..STEPS]),
    ])
}
