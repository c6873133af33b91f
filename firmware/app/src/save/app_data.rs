//! What the app remembers beside its brain.

use super::curve::Curve;
use super::scores::Scores;

/// Whether the app may move on to another world by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Plan {
    /// A person brought this brain. It stays, and the app asks before forgetting it.
    #[default]
    Brought,
    /// A person chose this world.
    Stay,
    /// It goes round the named worlds.
    Tour,
}

/// The part of a save that training neither reads nor changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AppData {
    /// Whether to stay or to tour.
    pub plan: Plan,
    /// The checksum of the name that the world had, or 0. By this a board finds its world again
    /// after that name has been given other settings.
    pub name: u32,
    /// The crowns and best scores, in this world and in others.
    pub scores: Scores,
    /// How this brain learned.
    pub curve: Curve,
}
