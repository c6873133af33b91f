//! Searching a table afresh, whatever its record claims.

use fledgling_core::game::Gap;
use fledgling_core::learn::{ClassicGrid, Table};
use fledgling_core::proof::{Finding, FullWorkspace, Search};

/// What a search concluded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No course of any length can kill the bird.
    Immortal,
    /// This course kills it, and none with fewer pipes does.
    Fatal(Vec<Gap>),
    /// The workspace filled up first.
    Undecided,
}

/// Searches every course, and gives the verdict with the number of states that it reached.
pub fn prove(grid: &ClassicGrid, table: &Table<impl AsRef<[u8]>>) -> (Verdict, usize) {
    let mut workspace = FullWorkspace::EMPTY;
    let mut search = Search::new(*grid, &mut workspace);
    let verdict = match search.run(table, u64::MAX) {
        Some(Finding::Immortal) => Verdict::Immortal,
        Some(Finding::Fatal(fatal)) => {
            let mut course: Vec<_> = search.way_back(fatal).map(|flight| flight.gap).collect();
            course.reverse();
            Verdict::Fatal(course)
        }
        _ => Verdict::Undecided,
    };
    (verdict, search.states())
}
