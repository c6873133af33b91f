//! Rules and physics. Nothing here knows of learning.
//!
//! y grows downward in every game.

pub mod classic;
mod course;
mod play;
mod rng;
mod rules;
mod units;
mod world;

pub use course::{Course, Gap, Gaps, Listed};
pub use play::{Pipe, Play};
pub use rng::Rng;
pub use rules::{Action, Game, Outcome};
pub use units::{Frames, Pixels, Speed};
pub use world::{NAMED_WORLDS, OutOfRange, World};
