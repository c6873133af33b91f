//! From the name of a grid in a save, back to the grid.

use fledgling_core::grid::{ClassicGrid, Funnel, Grid, PaperGrid};

use super::header::{GridId, Header};
use super::old;

impl Header {
    /// The grid to read the table under, if it is for a classic game and has just these cells.
    #[inline(never)]
    pub fn classic_grid(&self) -> Option<ClassicGrid> {
        let game = self.game.classic()?;
        let grid = match self.grid {
            GridId::Funnel(shape) if shape.suits(game.world) => {
                ClassicGrid::Funnel(Funnel::new(game, shape))
            }
            GridId::OldFunnel => ClassicGrid::Funnel(old::funnel(game)?),
            GridId::Paper => ClassicGrid::Paper(PaperGrid::new(game)),
            _ => return None,
        };
        (grid.cells() == self.cells as usize).then_some(grid)
    }
}
