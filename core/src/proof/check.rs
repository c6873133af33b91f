//! A whole search at once, of a brain that is left as it is.

use super::{CellSearch, Proof, SearchStep};
use crate::grid::ClassicGrid;
use crate::learn::Brain;

/// Gives the proof, if the search closes without a failure. A failure decides nothing, since no real
/// bird may reach the part of a cell that failed.
///
/// # Panics
///
/// If `marks` has less than a bit for each cell.
pub fn check(
    grid: &ClassicGrid,
    brain: &Brain<impl AsRef<[u8]>>,
    marks: impl AsRef<[u8]> + AsMut<[u8]>,
) -> Option<Proof> {
    let ClassicGrid::Funnel(funnel) = grid else { return None };
    let mut search = CellSearch::new(marks);
    search.restart(funnel);
    loop {
        match search.step(funnel, brain) {
            SearchStep::Flew(probe) if probe.failure.is_none() => {}
            SearchStep::Proved(proof) => return Some(proof),
            SearchStep::Flew(_) | SearchStep::DoomedStart => return None,
        }
    }
}
