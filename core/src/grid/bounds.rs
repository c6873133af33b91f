//! A cell of the classic game, in the game's own units.

use crate::game::{Frames, Gap, Pixels, Speed};

/// The states that share a cell. Each pair is the least and the most; `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The time until the pipe is cleared.
    pub frames_left: (Option<Frames>, Option<Frames>),
    /// The height above the gap's lowest safe point.
    pub clearance: (Option<Pixels>, Option<Pixels>),
    /// The speed, positive downward.
    pub speed: (Option<Speed>, Option<Speed>),
    /// The gap.
    pub gap: (Option<Gap>, Option<Gap>),
    /// The bird's own height, for cells that ignore the gap.
    pub y: (Option<Pixels>, Option<Pixels>),
}
