//! The proposals of the paper's section V, each alone and then together.
//!
//! All run with no graphics, which changes only the time taken. `graphics` measures that.

use crate::lab::bench::{Bench, Results};
use crate::lab::report::{Axis, Figure, ResultTable};
use crate::lab::setup::{ClassicRun, Setup};

const BIRDS: u64 = 8;
const PAPER: Setup = Setup::PAPER;
const SEES_BOTH: Setup = Setup { sees_speed: true, sees_following: true, ..PAPER };

const VARIANTS: [(&str, Setup); 7] = [
    ("the paper's learner", PAPER),
    ("8 birds on one table", Setup { birds: BIRDS, ..PAPER }),
    ("random starts", Setup { random_starts: true, ..PAPER }),
    ("speed in the state", Setup { sees_speed: true, ..PAPER }),
    ("following pipe in the state", Setup { sees_following: true, ..PAPER }),
    ("speed and following pipe", SEES_BOTH),
    ("all together", Setup { birds: BIRDS, random_starts: true, ..SEES_BOTH }),
];

pub fn run(bench: &Bench) -> Results {
    let runs = Setup::compare(bench, &VARIANTS)?;

    let title =
        format!("The paper's proposals, {} shared among the birds", Setup::PAPER.length(bench));
    Ok(vec![
        Figure::ResultTable(
            "improvements",
            ResultTable::new(title, &runs, &ClassicRun::OVERVIEW)
                .plotted("What each of the paper's proposals comes to", Axis::MEAN_SCORE),
        ),
        ClassicRun::curves("improvements-curves", "How fast each proposal learns", &runs),
    ])
}
