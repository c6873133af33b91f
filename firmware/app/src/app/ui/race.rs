//! A person's flight, with the bird a little way ahead over the same pipes.

use fledgling_core::game::classic::{Bird, Flight, lip};
use fledgling_core::game::{Action, Frames, Pixels, Play, Rng};
use fledgling_core::grid::Grid;
use fledgling_core::train::Trainer;

use crate::app::event::{Cues, Event, News};
use crate::app::run::{Autopilot, Memory};
use crate::screen::{GameView, Pilot, ResultView, Rival, Sign, View, Winner};

/// How far ahead the bird flies, so that the two never overlap.
const LEAD: Frames = 32;
/// The game's speed is counted in quarters. A beginner starts at two, and each pipe adds one.
const FULL_SPEED: u32 = 4;
const BEGINNERS_SPEED: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Paused, until the first flap.
    Ready,
    /// With a flap to make in the next frame, or not.
    Flying(Action),
    /// With the time since the crash.
    Crashing(Frames),
    /// Looking at the result.
    Over,
}

#[derive(Debug)]
pub struct Race {
    you: Play<Rng>,
    bird: Autopilot<Rng>,
    phase: Phase,
    /// The person's best before this race.
    best: u32,
    /// Quarters of a frame that are still to be played.
    owed: u32,
}

impl Race {
    /// Lines both up for the first pipe of `course`.
    pub fn new(trainer: &Trainer<impl Memory>, course: Rng, best: u32) -> Self {
        let game = *trainer.grid().game();
        let world = game.world;
        // From here a steady rhythm of flaps carries a person through the gap.
        let mut you = Play::new(game, course.clone());
        let spare = (world.gap_height() - world.hop()).max(Pixels::ZERO);
        let y = lip(you.flight.gap) - Pixels::whole((spare.floor() + 2) / 2);
        you.flight.bird = Bird { y, since_flap: world.rise_frames() };
        you.flight.frames_left = 2 * world.danger();

        // The bird flies to its place from the game's own start, which is what a proof covers. One
        // that is too young to get there is put level with the person.
        let place = you.flight.frames_left - LEAD;
        let mut bird = Autopilot::new(game, course);
        while bird.play.flight.frames_left > place && bird.crash.is_none() {
            bird.step(trainer);
        }
        if bird.crash.take().is_some() {
            bird.play.flight = Flight { frames_left: place, ..you.flight };
        }
        bird.play.flown = LEAD.into();
        Self { you, bird, phase: Phase::Ready, best, owed: 0 }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn score(&self) -> u32 {
        self.you.score
    }

    pub fn bird(&self) -> &Autopilot<Rng> {
        &self.bird
    }

    pub fn flap(&mut self) {
        self.phase = Phase::Flying(Action::Flap);
    }

    /// Plays one frame, and says whether the person crashed in it.
    pub fn step(&mut self, trainer: &Trainer<impl Memory>, news: &mut News) -> bool {
        match self.phase {
            Phase::Flying(action) => self.fly(action, trainer, news),
            Phase::Crashing(GameView::CRASH_FRAMES) => self.phase = Phase::Over,
            Phase::Crashing(since) => self.phase = Phase::Crashing(since + 1),
            Phase::Ready | Phase::Over => {}
        }
        self.phase == Phase::Crashing(0)
    }

    pub fn view(&self, tick: u32) -> View {
        let Self { you, bird, phase, .. } = self;
        let best = self.best.max(you.score);
        if *phase == Phase::Over {
            return View::Result(ResultView {
                score: you.score,
                bird: bird.play.score,
                bird_lives: bird.crash.is_none(),
                winner: self.winner(),
                best,
                record: you.score > self.best,
            });
        }
        let ahead = (bird.play.flown as i64 - you.flown as i64).max(i16::MIN.into()) as i16;
        let has_crashed = bird.crash.is_some();
        let ready = if self.speed() < FULL_SPEED { Sign::SlowStart } else { Sign::Flap };
        View::Game(GameView {
            tick,
            crash: if let Phase::Crashing(since) = *phase { Some(since) } else { None },
            pilot: Pilot::You,
            best,
            rival: Some(Rival {
                ahead,
                bird: bird.play.flight.bird,
                has_crashed,
                crown: bird.crown,
            }),
            sign: (*phase == Phase::Ready).then_some(ready),
            ..GameView::of(you)
        })
    }

    fn speed(&self) -> u32 {
        let is_beginner = self.best == 0;
        if is_beginner { FULL_SPEED.min(BEGINNERS_SPEED + self.you.score) } else { FULL_SPEED }
    }

    fn fly(&mut self, action: Action, trainer: &Trainer<impl Memory>, news: &mut News) {
        self.owed += self.speed();
        if self.owed < FULL_SPEED {
            return;
        }
        self.owed -= FULL_SPEED;
        self.bird.step(trainer);
        let outcome = self.you.step(action);
        news.cue(Cues::of(action, outcome));
        self.phase = if outcome.died { Phase::Crashing(0) } else { Phase::Flying(Action::Glide) };
        if outcome.died {
            news.tell(Event::PlayerCrashed { score: self.you.score });
            news.tell(Event::Raced { winner: self.winner() });
        }
    }

    /// Who has got farther, once the person has crashed.
    fn winner(&self) -> Winner {
        let (yours, birds) = (self.you.score, self.bird.play.score);
        if self.bird.crash.is_none() || birds > yours {
            Winner::Bird
        } else if yours > birds {
            Winner::You
        } else {
            Winner::Neither
        }
    }
}
