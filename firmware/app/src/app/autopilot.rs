//! The bird on screen. It flies in real time and only reads the table.

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Course, Frames, Play, Rng};
use fledgling_core::train::{Stage, Trainer};

use crate::screen::GameView;

/// A crashed bird lies still for a moment before the next flight.
const MOURNING: Frames = GameView::CRASH_FRAMES + 15;

#[derive(Clone, Debug)]
pub(super) struct Autopilot<C> {
    pub play: Play<C>,
    /// The time since it died, if it has.
    pub crash: Option<Frames>,
    /// This run's proof covers this very bird, so it will never die.
    pub crown: bool,
}

impl<C: Course + Clone> Autopilot<C> {
    pub fn new(game: Classic, course: C) -> Self {
        Self { play: Play::new(game, course), crash: None, crown: false }
    }

    /// Crowns the bird if it has earned that. An older table may have flown it somewhere that the
    /// proof never went.
    pub fn claim_crown<B: AsRef<[u8]> + AsMut<[u8]>>(&mut self, trainer: &Trainer<B>) {
        self.crown = self.crown
            || self.play.flown == 0 && trainer.stage() == Stage::Proved
            || self.crash.is_none() && trainer.proof_covers(&self.play.flight);
    }

    /// Plays one frame, and says whether the bird died in it.
    pub fn step<B: AsRef<[u8]> + AsMut<[u8]>>(&mut self, trainer: &Trainer<B>) -> bool {
        self.claim_crown(trainer);
        self.crash = match self.crash {
            Some(since) => Some(since.saturating_add(1)),
            None => {
                let action = trainer.brain().pilot(trainer.grid(), &self.play.flight);
                self.play.step(action).died.then_some(0)
            }
        };
        self.crash == Some(0)
    }
}

impl Autopilot<Rng> {
    /// As [`step`](Self::step), but a crash is followed by a flight over new pipes.
    pub fn step_for_ever<B: AsRef<[u8]> + AsMut<[u8]>>(&mut self, trainer: &Trainer<B>) -> bool {
        if self.crash == Some(MOURNING) {
            *self = Self::new(self.play.game, self.play.course.fork());
            return false;
        }
        self.step(trainer)
    }
}
