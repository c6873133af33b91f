//! The two grids over the classic game as one type, so that the board can switch between them.

use super::{Flock, Funnel, Grid, Learner, Lip};
use crate::game::Gap;
use crate::game::classic::{Classic, Flight, Frames, Pixels, Speed};

/// The states that share a cell. Each pair is the least and the most; `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The time until the pipe is cleared.
    pub left: (Option<Frames>, Option<Frames>),
    /// The height above the gap's lowest safe point.
    pub clearance: (Option<Pixels>, Option<Pixels>),
    /// The speed, positive downward.
    pub speed: (Option<Speed>, Option<Speed>),
    /// The gap.
    pub gap: (Option<Gap>, Option<Gap>),
}

/// The classic game under one of its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassicGrid {
    /// Under our [`Funnel`].
    Funnel(Classic),
    /// Under the paper's [`Lip`].
    Lip(Classic, Lip),
}

impl ClassicGrid {
    /// The grid that a learner uses: the paper's for `paper`, and ours for the others.
    pub const fn new(game: Classic, learner: Learner) -> Self {
        match learner {
            Learner::Paper => Self::Lip(game, Lip::PAPER),
            _ => Self::Funnel(game),
        }
    }

    /// Frames from one decision to the next.
    pub const fn period(&self) -> Frames {
        match self {
            Self::Funnel(_) => Funnel::PERIOD,
            Self::Lip(_, lip) => lip.period,
        }
    }

    /// The states that make up a cell, or `None` past the last cell.
    pub fn bounds(&self, cell: usize) -> Option<Bounds> {
        match self {
            Self::Funnel(_) => Funnel::bounds(cell),
            Self::Lip(_, lip) => lip.bounds(cell),
        }
    }

    /// The birds that can be expected to fly a pipe exactly as this one will, if there are any.
    #[inline]
    pub fn flock(&self, flight: &Flight) -> Option<Flock> {
        match self {
            Self::Funnel(_) => Funnel::flock(flight),
            Self::Lip(..) => None,
        }
    }
}

impl Grid for ClassicGrid {
    type Game = Classic;
    type State = Flight;

    #[inline]
    fn game(&self) -> &Classic {
        let (Self::Funnel(game) | Self::Lip(game, _)) = self;
        game
    }

    fn cells(&self) -> usize {
        match self {
            Self::Funnel(_) => Funnel::CELLS,
            Self::Lip(_, lip) => lip.cells(),
        }
    }

    #[inline]
    fn decides(&self, flight: &Flight) -> bool {
        match self {
            Self::Funnel(_) => Funnel::decides(flight),
            Self::Lip(_, lip) => lip.decides(flight),
        }
    }

    #[inline]
    fn cell(&self, flight: &Flight) -> usize {
        match self {
            Self::Funnel(_) => Funnel::cell(flight),
            Self::Lip(_, lip) => lip.cell(flight),
        }
    }
}
