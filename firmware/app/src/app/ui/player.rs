//! A person's turn at the button, on a copy of the bird's scene.

use fledgling_core::game::classic::{Bird, lip};
use fledgling_core::game::{Action, Frames, Pixels, Play, Rng};

use crate::app::event::News;
use crate::screen::GameView;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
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
pub struct Player {
    pub play: Play<Rng>,
    pub phase: Phase,
    /// The player's best before this turn.
    best: u32,
}

impl Player {
    /// A turn on the pipes of `play`. A flap forced at a random moment is often fatal, so the
    /// bird is moved to where a steady rhythm of flaps carries it through the next gap.
    pub fn lined_up(mut play: Play<Rng>, best: u32) -> Self {
        let (flight, world) = (&mut play.flight, play.game.world);
        flight.frames_left = (2 * world.danger()).min(world.spacing());
        let spare = (world.gap_height() - world.hop()).max(Pixels::ZERO);
        let y = lip(flight.gap) - Pixels::whole((spare.floor() + 2) / 2);
        flight.bird = Bird { y, since_flap: world.rise_frames() };
        play.score = 0;
        Self { play, phase: Phase::Ready, best }
    }

    /// Plays one frame.
    pub fn step(&mut self, news: &mut News) {
        self.phase = match self.phase {
            Phase::Flying(action) => {
                let outcome = self.play.step(action);
                news.flew(action, outcome);
                if outcome.died { Phase::Crashing(0) } else { Phase::Flying(Action::Glide) }
            }
            Phase::Crashing(GameView::CRASH_FRAMES) => Phase::Over,
            Phase::Crashing(since) => Phase::Crashing(since + 1),
            Phase::Ready | Phase::Over => self.phase,
        };
    }

    pub fn is_record(&self) -> bool {
        self.play.score > self.best
    }
}
