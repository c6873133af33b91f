//! What a save says about its table.

use crate::game::classic::Classic;
use crate::learn::{ClassicGrid, Grid, Record};

/// The game that a table was learned on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameId {
    /// [`Classic::ORIGINAL`].
    Classic,
    /// [`Classic::FIXED_GAP`].
    FixedGap,
    /// The text game, which only the desktop plays.
    Text {
        /// Its rows.
        height: u16,
        /// Its columns.
        width: u16,
        /// The rows in a gap.
        gap: u16,
    },
    /// flappy-bird-gymnasium, which only the desktop plays.
    Gym,
}

impl GameId {
    /// Its rules, if it is one of the two classic games.
    pub const fn classic(self) -> Option<Classic> {
        match self {
            Self::Classic => Some(Classic::ORIGINAL),
            Self::FixedGap => Some(Classic::FIXED_GAP),
            Self::Text { .. } | Self::Gym => None,
        }
    }
}

/// The grid that a table was learned under.
///
/// A number always means the same cells in the same order. A changed grid takes a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridId(pub u8);

impl GridId {
    /// [`Funnel`](crate::learn::Funnel).
    pub const FUNNEL: Self = Self(1);
    /// [`Lip::PAPER`](crate::learn::Lip::PAPER).
    pub const LIP: Self = Self(2);
    /// The text game, seen as the distance to the next gap.
    pub const TEXT_DISTANCE: Self = Self(3);
    /// The text game, seen as its whole screen.
    pub const TEXT_SCREEN: Self = Self(4);
    /// The text game, seen as the next pipe and the bird's row and speed.
    pub const TEXT_MOTION: Self = Self(5);
    /// The one grid over flappy-bird-gymnasium.
    pub const GYM: Self = Self(6);

    /// The number of a grid that [`ClassicGrid::new`] gave.
    pub const fn of(grid: &ClassicGrid) -> Self {
        match grid {
            ClassicGrid::Funnel(_) => Self::FUNNEL,
            ClassicGrid::Lip(..) => Self::LIP,
        }
    }
}

/// The best scores made on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bests {
    /// The bird's.
    pub bird: u32,
    /// The player's.
    pub human: u32,
}

/// All of a save but its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The game.
    pub game: GameId,
    /// The grid.
    pub grid: GridId,
    /// The cells in the table.
    pub cells: u32,
    /// The brain's learner and history.
    pub record: Record,
    /// The best scores.
    pub bests: Bests,
}

impl Header {
    /// The header of a brain for one of the classic games.
    pub fn classic(grid: &ClassicGrid, record: Record, bests: Bests) -> Self {
        let game =
            if *grid.game() == Classic::FIXED_GAP { GameId::FixedGap } else { GameId::Classic };
        Self { game, grid: GridId::of(grid), cells: grid.cells() as u32, record, bests }
    }

    /// The grid to read the table under, if it is for a classic game and the grid is the very one
    /// that its learner uses here.
    pub fn classic_grid(&self) -> Option<ClassicGrid> {
        let grid = ClassicGrid::new(self.game.classic()?, self.record.learner);
        (Self::classic(&grid, self.record, self.bests) == *self).then_some(grid)
    }

    /// The size of the table.
    pub fn table_bytes(&self) -> usize {
        self.record.rule.width().bytes_for(self.cells as usize)
    }
}
