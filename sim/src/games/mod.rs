//! The games that only the desktop plays, and what it needs to know of every game and grid.

mod classic;
mod gym;
mod gym_grid;
mod text;
mod text_grid;

use fledgling_app::save::GameId;
use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Game, World};
use fledgling_core::grid::Grid;

use classic::describe_world;
pub use classic::{named_world, parse_speed, parse_whole, world_settings};
pub use gym::Gym;
pub use gym_grid::GymGrid;
pub use text::Text;
pub use text_grid::{Observation, TextGrid};

/// A game that can be flown over a written course, and reported frame by frame.
pub trait Replayable: Game {
    /// The bird's y in pixels, exactly.
    fn y(&self, state: &Self::State) -> f64;

    /// The last frame, counted from 1, in which the pipe at this index of a course can kill.
    fn cleared_at(&self, pipe: u64) -> u64;
}

/// The least and the most that a cell holds of one quantity. `None` is no limit.
pub type Span = (Option<f64>, Option<f64>);

/// A grid whose cells can be described in its game's units.
pub trait Charted: Grid {
    /// The names of the quantities that tell cells apart.
    fn axes(&self) -> &'static [&'static str];

    /// A cell's span along each of the axes.
    fn spans(&self, cell: usize) -> Vec<Span>;

    /// Where a picture puts a bird: the frames until it clears its pipe, and its height above the
    /// gap's lowest safe point, in whole pixels or rows.
    fn place(&self, state: &Self::State) -> (i32, i32);
}

/// The span of a single value.
fn exactly(value: i32) -> Span {
    (Some(value.into()), Some(value.into()))
}

/// A game's name on the command line.
pub const fn name(game: GameId) -> &'static str {
    match game {
        GameId::Classic(game) if game.fixed_gap => "fixed-gap",
        GameId::Classic(_) => "classic",
        GameId::Text { .. } => "text",
        GameId::Gym => "gym",
    }
}

/// A game's name, with its size or its world.
pub fn describe(game: GameId) -> String {
    match game {
        GameId::Text { height, width, gap } => {
            format!("text (height {height}, width {width}, gap {gap})")
        }
        GameId::Classic(Classic { world, .. }) if world != World::CLASSIC => {
            format!("{} ({})", name(game), describe_world(world))
        }
        _ => name(game).to_owned(),
    }
}
