//! One frame of whatever is on screen.

use fledgling_core::game::Frames;
use fledgling_core::game::classic::FRAME_RATE;
use fledgling_core::learn::Learner;
use fledgling_core::train::Stage;

use super::controls::Activity;
use super::player::Phase;
use super::{App, Event};
use crate::save::{Bests, Plan, WorldScore};
use crate::screen::{Card, Scene};

const SECOND: Frames = FRAME_RATE as Frames;
/// How long a tour flies its crowned bird, if it is left alone.
pub(super) const VISIT_FRAMES: u32 = 60 * FRAME_RATE;
/// The longest that a tour waits for its scores to be saved before it moves on.
const LONGEST_FAREWELL: Frames = 10 * SECOND;

impl<B: AsRef<[u8]> + AsMut<[u8]>> App<B> {
    pub(super) fn play_frame(&mut self) {
        // For as long as the title says that the bird knows nothing, that is so.
        if !matches!(self.activity, Activity::Reading(Card::Title, _)) || !self.is_blank() {
            self.learning_frame();
        }
        match &mut self.activity {
            Activity::Watching => self.watch(),
            Activity::Reading(card, age) => {
                *age += 1;
                let (card, age) = (*card, *age);
                self.read(card, age);
            }
            Activity::Playing(player) => {
                player.step();
                let (score, is_record) = (player.play.score, player.is_record());
                let crashed = player.phase == Phase::Crashing(0);
                self.raise(Bests { bird: 0, human: score });
                if crashed {
                    if is_record {
                        self.saver.hurry(self.now);
                    }
                    self.touch(self.now);
                    self.emit(Event::PlayerCrashed { score });
                }
            }
            Activity::Placing(challenge) => {
                if challenge.step(&self.trainer) {
                    let score = challenge.bird.play.score;
                    self.touch(self.now);
                    self.emit(Event::BirdBeaten { score });
                }
            }
            Activity::Browsing { stand_in, .. } => _ = stand_in.step_for_ever(&self.trainer),
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.brain().record.decisions == 0 && !self.run.claimed
    }

    /// Whether the run has nothing more to show, so that a tour can count down.
    pub(super) fn is_over(&self) -> bool {
        self.bird.crown || matches!(self.stage(), Stage::Unproved(_))
    }

    fn watch(&mut self) {
        self.run.hints.frame(self.stage());
        let (flown, score) = (self.bird.play.flown, self.bird.play.score);
        if self.bird.step_for_ever(&self.trainer) {
            self.emit(Event::BirdCrashed { score: self.bird.play.score });
        }
        if self.bird.play.score > score {
            self.raise(Bests { bird: self.bird.play.score, human: 0 });
        }
        if !self.is_over() {
            self.move_specks(flown);
        } else if self.bird.crown && !self.run.celebrated {
            (self.activity, self.run.celebrated) = (Activity::Reading(Card::Proof, 0), true);
            self.emit(Event::Crowned);
        } else if self.plan() == Plan::Tour {
            self.run.rested += 1;
            if self.run.rested >= VISIT_FRAMES {
                self.activity = Activity::Reading(Card::Farewell, 0);
                self.saver.hurry_for(&self.app_data.scores, self.now);
            }
        }
    }

    /// Moves the swarm and the search's marks, now that the bird has moved on from `flown`.
    fn move_specks(&mut self, flown: u64) {
        let (play, run) = (&self.bird.play, &mut self.run);
        if play.flown < flown {
            run.swarm.land();
            run.search_trace.clear_marks();
        }
        let Scene { pipes, .. } = Scene::of(play);
        let scrolled = i16::from(play.flown > flown);
        run.swarm.frame(play, &pipes, scrolled);
        run.search_trace.frame(play.game.world, &pipes, scrolled);
    }

    fn read(&mut self, card: Card, age: Frames) {
        self.bird.claim_crown(&self.trainer);
        let frames = match card {
            Card::Title if self.is_blank() => 3 * SECOND,
            Card::Title => 2 * SECOND,
            Card::Proof => 6 * SECOND,
            Card::TooLarge(_) => 4 * SECOND,
            // The bird is parked, so what is saved now is all that it earned here.
            Card::Farewell if self.saver.owes(self.scores()) => LONGEST_FAREWELL,
            Card::Farewell if self.saver.is_saving() => LONGEST_FAREWELL,
            Card::Farewell => 2 * SECOND,
        };
        if age >= frames {
            self.activity = Activity::Watching;
            if card == Card::Farewell {
                self.run.rested = 0;
                self.move_on(Learner::Fledgling);
            }
        }
    }

    fn raise(&mut self, bests: Bests) {
        self.app_data.scores.raise(WorldScore { bests, ..WorldScore::none(self.game()) });
    }
}
