//! "Try to kill it": the person places the pipes, and the bird flies them.
//!
//! One gap at a time sweeps up and down, until a press fixes it or the bird comes to face it. A gap
//! that the bird faces never moves, so this is the very game that the proof is about.

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Frames, Game, Gap};
use fledgling_core::train::Trainer;

use crate::app::event::{Event, News};
use crate::app::run::{Autopilot, Memory};
use crate::screen::{GameView, Placing, Sign};

/// The frames that a sweep takes from one end to the other. Even where pipes are closest, it reaches
/// either end before the bird comes.
const STROKE: Frames = 30;
/// It rests at each end for this long, since those are the gaps that people want.
const REST: Frames = 10;

#[derive(Debug)]
pub struct Challenge {
    pub bird: Autopilot<Option<Gap>>,
    placing: Placing,
    /// How far the sweep is through its round trip.
    phase: Frames,
}

impl Challenge {
    pub fn new(game: Classic) -> Self {
        let bird = Autopilot::new(game, Some(game.gaps().first));
        Self { bird, placing: Placing::First, phase: 0 }
    }

    /// Fixes the gap that is sweeping, if there is one.
    pub fn press(&mut self) {
        self.placing = match self.placing {
            Placing::First => self.sweep_next(),
            Placing::Next | Placing::Placed => Placing::Placed,
        };
    }

    /// Plays one frame, and says whether the bird died in it.
    pub fn step(&mut self, trainer: &Trainer<impl Memory>, news: &mut News) -> bool {
        self.phase = (self.phase + 1) % (2 * (REST + STROKE));
        if self.placing == Placing::First {
            self.bird.play.flight.gap = self.swept_gap();
            self.bird.claim_crown(trainer);
            return false;
        }
        let cues = self.bird.step(trainer);
        news.cue(cues);
        if cues.crashed {
            news.tell(Event::BirdBeaten { score: self.bird.play.score });
        }
        let sweeps = self.placing == Placing::Next || self.bird.play.course.is_none();
        if sweeps && self.bird.crash.is_none() {
            self.placing = self.sweep_next();
        }
        cues.crashed
    }

    /// Whether the bird has died, and its crash has been played.
    pub fn is_won(&self) -> bool {
        self.bird.crash > Some(GameView::CRASH_FRAMES)
    }

    pub fn view(&self) -> GameView {
        let sign = if self.bird.crash.is_some() { Sign::Won } else { Sign::Place };
        GameView { placing: Some(self.placing), sign: Some(sign), ..self.bird.view() }
    }

    fn sweep_next(&mut self) -> Placing {
        self.bird.play.course = Some(self.swept_gap());
        Placing::Next
    }

    fn swept_gap(&self) -> Gap {
        let gaps = self.bird.play.game.gaps();
        let risen = match self.phase.checked_sub(REST + STROKE) {
            None => self.phase.saturating_sub(REST),
            Some(down) => STROKE - down.saturating_sub(REST),
        };
        gaps.nth(risen * (gaps.count - 1) / STROKE)
    }
}
