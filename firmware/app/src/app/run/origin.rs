//! Where a run's first brain comes from.

use fledgling_core::game::classic::Classic;
use fledgling_core::grid::ClassicGrid;
use fledgling_core::learn::Record;
use fledgling_core::train::first_grid;

use crate::app::recipe::Recipe;
use crate::save::Header;

#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    /// A blank one.
    Blank(Recipe),
    /// A blank one, for the run of a save whose table could not be kept.
    Again(Recipe, &'a Header),
    /// A save for a classic grid, whose table is in the memory.
    Saved(&'a Header),
}

impl Origin<'_> {
    #[inline(never)] // Or a board's stack would have room for a grid of each kind.
    pub fn grid(self) -> ClassicGrid {
        match self {
            Self::Blank(recipe) | Self::Again(recipe, _) => first_grid(recipe.game, recipe.learner),
            Self::Saved(header) => header.classic_grid().expect("the opening has seen its grid"),
        }
    }

    /// Its game and its record.
    pub fn outline(self) -> (Classic, Record) {
        match self {
            Self::Blank(recipe) | Self::Again(recipe, _) => (recipe.game, recipe.record()),
            Self::Saved(header) => {
                (header.game.classic().expect("the opening has seen its game"), header.record)
            }
        }
    }
}
