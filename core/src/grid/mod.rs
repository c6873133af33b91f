//! How a learner sees a game: when it gets to decide, and which cell it is then in.
//!
//! [`Funnel`] is our grid over the classic game, derived from the world. [`PaperGrid`] is the
//! paper's, and [`ClassicGrid`] is either.

mod bands;
mod bounds;
mod classic;
mod funnel;
mod ladder;
mod layout;
mod paper;
mod shape;
mod view;
mod zone;

pub use bands::Bands;
pub use bounds::Bounds;
pub use classic::ClassicGrid;
pub use funnel::{Flock, Funnel};
pub use layout::{Layout, ZONES};
pub use paper::PaperGrid;
pub use shape::Shape;
pub use view::{Grid, HABIT_ROWS};
pub use zone::Zone;
