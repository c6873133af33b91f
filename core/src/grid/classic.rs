//! The two grids over the classic game as one type, so that the board can switch between them.

use super::{Bounds, Funnel, Grid, PaperGrid, Shape};
use crate::game::classic::{Classic, Flight};
use crate::game::{Action, Course, Frames, Outcome};

/// The classic game under one of its grids.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box a variant on")]
pub enum ClassicGrid {
    /// Ours.
    Funnel(Funnel),
    /// The paper's.
    Paper(PaperGrid),
}

impl ClassicGrid {
    /// The funnel that learning starts with.
    pub fn funnel(game: Classic) -> Self {
        Self::Funnel(Funnel::new(game, Shape::first(game.world)))
    }

    /// Frames from one decision to the next, once past the approach to the first pipe.
    pub fn period(&self) -> Frames {
        match self {
            Self::Funnel(funnel) => funnel.period(),
            Self::Paper(paper) => paper.period,
        }
    }

    /// The states that make up a cell, which must be one of this grid's.
    pub fn bounds(&self, cell: usize) -> Bounds {
        match self {
            Self::Funnel(funnel) => funnel.bounds(cell),
            Self::Paper(paper) => paper.bounds(cell),
        }
    }
}

/// Evaluates an expression for whichever grid this is.
macro_rules! either {
    ($self:ident, |$grid:ident| $body:expr) => {
        match $self {
            Self::Funnel($grid) => $body,
            Self::Paper($grid) => $body,
        }
    };
}

impl Grid for ClassicGrid {
    type Game = Classic;
    type State = Flight;

    #[inline]
    fn game(&self) -> &Classic {
        either!(self, |grid| grid.game())
    }

    fn cells(&self) -> usize {
        either!(self, |grid| grid.cells())
    }

    #[inline]
    fn decides(&self, flight: &Flight) -> bool {
        either!(self, |grid| grid.decides(flight))
    }

    #[inline]
    fn cell(&self, flight: &Flight) -> usize {
        either!(self, |grid| grid.cell(flight))
    }

    #[inline]
    fn habit_row(&self, cell: usize) -> Option<usize> {
        either!(self, |grid| grid.habit_row(cell))
    }

    #[inline]
    fn cell_and_row(&self, flight: &Flight) -> (usize, Option<usize>) {
        either!(self, |grid| grid.cell_and_row(flight))
    }

    #[inline]
    fn act(&self, flight: &mut Flight, action: Action, course: &mut impl Course) -> Outcome {
        either!(self, |grid| grid.act(flight, action, course))
    }
}
