//! From the name of a grid in a save, back to the grid.

use fledgling_core::grid::{ClassicGrid, Funnel, Grid, PaperGrid};

use super::header::{GridId, Header};
use super::old;

impl Header {
    /// The grid to read the table under, if it is for a classic game and has just these cells.
    #[inline(never)]
    pub fn classic_grid(&self) -> Option<ClassicGrid> {
        let game = self.game.classic()?;
        let is_whole = |cells: usize| cells == self.cells as usize;
        // The cells are counted first, so that a board's stack never holds a second copy of the grid.
        match self.grid {
            GridId::Funnel(shape)
                if shape.suits(game.world) && is_whole(shape.cells(game.world)) =>
            {
                Some(ClassicGrid::Funnel(Funnel::new(game, shape)))
            }
            GridId::OldFunnel if old::funnel_cells(game).is_some_and(is_whole) => {
                Some(ClassicGrid::Funnel(old::funnel(game)))
            }
            GridId::Paper if is_whole(PaperGrid::new(game).cells()) => {
                Some(ClassicGrid::Paper(PaperGrid::new(game)))
            }
            _ => None,
        }
    }

    /// Whether there is such a grid.
    #[inline(never)]
    pub fn has_classic_grid(&self) -> bool {
        self.classic_grid().is_some()
    }
}
