//! What a save says about its table.

use fledgling_core::game::classic::Classic;
use fledgling_core::grid::{ClassicGrid, Funnel, Grid, PaperGrid, Shape};
use fledgling_core::learn::Record;

use super::{AppData, Bests, Plan};

/// The game that a table was learned on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameId {
    /// `classic` or `fixed-gap`, in some world.
    Classic(Classic),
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
            Self::Classic(game) => Some(game),
            Self::Text { .. } | Self::Gym => None,
        }
    }
}

/// The grid that a table was learned under.
///
/// Over the same game, one of these always means the same cells in the same order. A changed grid
/// takes a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridId {
    /// A [`Funnel`].
    Funnel(Shape),
    /// The one funnel of format version 1.
    Version1,
    /// [`PaperGrid::new`].
    Paper,
    /// The text game, seen as the distance to the next gap.
    TextDistance,
    /// The text game, seen as its whole screen.
    TextScreen,
    /// The text game, seen as the next pipe and the bird's row and speed.
    TextMotion,
    /// The one grid over flappy-bird-gymnasium.
    Gym,
}

impl GridId {
    /// The name of a classic grid in a save.
    pub fn of(grid: &ClassicGrid) -> Self {
        match grid {
            ClassicGrid::Funnel(funnel) => funnel.shape().map_or(Self::Version1, Self::Funnel),
            ClassicGrid::Paper(_) => Self::Paper,
        }
    }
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
    /// What the app remembers beside the brain.
    pub app_data: AppData,
}

impl Header {
    /// The header of a brain for one of the classic games.
    pub fn classic(grid: &ClassicGrid, record: Record, app_data: AppData) -> Self {
        let (game, cells) = (GameId::Classic(*grid.game()), grid.cells() as u32);
        Self { game, grid: GridId::of(grid), cells, record, app_data }
    }

    /// The grid to read the table under, if it is for a classic game and has just these cells.
    pub fn classic_grid(&self) -> Option<ClassicGrid> {
        let game = self.game.classic()?;
        let grid = match self.grid {
            GridId::Funnel(shape) if shape.suits(game.world) => {
                ClassicGrid::Funnel(Funnel::new(game, shape))
            }
            GridId::Version1 if game.world == fledgling_core::game::World::CLASSIC => {
                ClassicGrid::Funnel(super::old::funnel(game))
            }
            GridId::Paper => ClassicGrid::Paper(PaperGrid::new(game)),
            _ => return None,
        };
        (grid.cells() == self.cells as usize).then_some(grid)
    }

    /// The best scores in this brain's own world.
    pub fn bests(&self) -> Bests {
        self.game.classic().map_or(Bests::default(), |game| self.app_data.scores.of(game).bests)
    }

    /// Marks this as a brain that a person has brought to a board, whose last save was `before`.
    /// What was earned there is kept, and the board stays with this brain.
    pub fn bring(&mut self, before: Option<&Self>) {
        self.app_data.plan = Plan::Brought;
        if let Some(before) = before {
            let own = self.game.classic().map(|game| self.app_data.scores.of(game));
            self.app_data.scores.merge(&before.app_data.scores);
            own.into_iter().for_each(|score| self.app_data.scores.raise(score));
        }
    }

    /// The size of the table.
    pub fn table_bytes(&self) -> usize {
        self.record.width().bytes_for(self.cells as usize)
    }
}
