//! A person's turn at the button, on a copy of the bird's scene.

use crate::game::classic::{Bird, DANGER, Frames, Pixels, Speed, safe_heights};
use crate::game::{Action, Dice, Play};
use crate::screen::GameView;

/// The scene is scrolled until the pipe is this far from being cleared. That is one whole hop
/// before it can kill, and leaves the pipe before it just behind the bird.
const RUN_UP: Frames = 2 * DANGER;
/// The bird's place above the lowest safe point. A flap lifts it by 24 px, which centres each hop
/// in the gap's 41.
const LINED_UP: Pixels = Pixels::const_from_int(9);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// Paused, until the first flap.
    Ready,
    /// With a flap to make in the next frame, or not.
    Flying(Action),
    /// With the time since the crash.
    Crashing(Frames),
    /// Looking at the scores.
    Over,
}

#[derive(Debug)]
pub(super) struct Player {
    pub play: Play<Dice>,
    pub phase: Phase,
    /// The player's best before this turn.
    best: u32,
}

impl Player {
    /// A turn on the pipes of `play`. A flap forced at a random moment is often fatal, so the
    /// bird is moved to where a steady rhythm of flaps carries it through the next gap.
    pub fn lined_up(mut play: Play<Dice>, best: u32) -> Self {
        let flight = &mut play.flight;
        flight.left = RUN_UP;
        flight.bird = Bird { y: safe_heights(flight.gap).end() - LINED_UP, speed: Speed::ZERO };
        play.score = 0;
        Self { play, phase: Phase::Ready, best }
    }

    /// Plays one frame.
    pub fn step(&mut self) {
        self.phase = match self.phase {
            Phase::Flying(action) if self.play.step(action).died => Phase::Crashing(0),
            Phase::Flying(_) => Phase::Flying(Action::Glide),
            Phase::Crashing(GameView::CRASH_FRAMES) => Phase::Over,
            Phase::Crashing(since) => Phase::Crashing(since + 1),
            Phase::Ready | Phase::Over => self.phase,
        };
    }

    pub fn is_record(&self) -> bool {
        self.play.score > self.best
    }
}
