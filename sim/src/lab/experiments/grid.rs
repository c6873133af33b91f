//! The paper's trade-off of run time against accuracy: a fine grid is slow, and a coarse one blind.

use fledgling_core::game::World;
use fledgling_core::game::classic::Classic;
use fledgling_core::grid::{ClassicGrid, PaperGrid};

use crate::lab::bench::{Bench, Results};
use crate::lab::report::{Axis, Figure, ResultTable};
use crate::lab::setup::{ClassicRun, Setup};

/// Frames from one decision to the next, and a cell's width and height in pixels. The first
/// [`HEIGHTS`] differ in height alone.
const GRIDS: [(u16, u16, i32); 9] = [
    (4, 4, 1),
    (4, 4, 2),
    (4, 4, 4),
    (4, 4, 8),
    (4, 4, 20),
    (1, 1, 1),
    (2, 2, 2),
    (8, 8, 8),
    (4, 16, 4),
];
const HEIGHTS: usize = 5;

pub fn run(bench: &Bench) -> Results {
    let variants = GRIDS.map(|(period, width, height)| {
        let grid = ClassicGrid::Paper(PaperGrid {
            game: Classic::new(World::CLASSIC),
            period,
            width,
            height,
        });
        (format!("{width} × {height} px, period {period}"), Setup { grid, ..Setup::PAPER })
    });
    let runs = Setup::compare(bench, &variants)?;

    let title = format!("The paper's learner on other grids, {}", Setup::PAPER.length(bench));
    Ok(vec![
        Figure::ResultTable(
            "grid",
            ResultTable::new(title, &runs, &ClassicRun::OVERVIEW)
                .plotted("What each grid comes to", Axis::MEAN_SCORE),
        ),
        ClassicRun::curves(
            "grid-curves",
            "Cell height against speed of learning",
            &runs[..HEIGHTS],
        ),
    ])
}
