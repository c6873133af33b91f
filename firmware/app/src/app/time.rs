//! The app's two clocks: the host's milliseconds, and the game's frames.

use fledgling_core::game::Frames;
use fledgling_core::game::classic::FRAME_RATE;

/// Milliseconds since power-on. 64 bits last for 500 million years.
pub type Millis = u64;

/// Pictures in a second: as many as the panel's bus can carry.
pub const PICTURE_RATE: u32 = 30;
/// A second of the game.
pub(super) const SECOND: Frames = FRAME_RATE as Frames;
/// The most frames that one picture makes up for. After a longer stall the game just carries on.
const CATCH_UP: u64 = 30;

/// Turns the host's time into frames of the game.
#[derive(Debug, Default)]
pub(super) struct Clock {
    now: Millis,
    /// The frames that were due by then.
    due: u64,
    played: u64,
}

impl Clock {
    /// Moves on to `now`, and gives the number of frames to play. Time never runs backward.
    pub fn advance(&mut self, now: Millis) -> u64 {
        self.now = self.now.max(now);
        // Rounding puts the pictures midway between frames, so jitter cannot move one across.
        let due = (self.now * u64::from(FRAME_RATE) + 500) / 1000;
        let frames = CATCH_UP.min(due - self.due);
        self.due = due;
        self.played += frames;
        frames
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    /// The frames that have really been played.
    pub fn played(&self) -> u64 {
        self.played
    }
}
