//! What the one button does, in each of the things that a person can be doing.

use fledgling_core::game::{Action, Frames, Play, Rng};

use super::autopilot::Autopilot;
use super::button::{Edge, Gesture};
use super::challenge::Challenge;
use super::menu::{Choice, Menu};
use super::player::{Phase, Player};
use super::{App, Event, LETTING_GO, Millis, Mode, Page};
use crate::screen::Card;

/// After this long with no press and no flight, the bird gets its game back.
const PLAYER_IDLE: Millis = 5000;
/// A person who places pipes may stop to watch for a while.
const CHALLENGE_IDLE: Millis = 10_000;

/// In all but `Watching`, the bird's own game is parked.
#[derive(Debug)]
pub(super) enum Activity {
    Watching,
    /// A card is up, and has been for so long. To the button, that is the same as watching.
    Reading(Card, Frames),
    Playing(Player),
    Placing(Challenge),
    Browsing {
        menu: Menu,
        /// A copy of the bird, which flies across the brain map.
        stand_in: Autopilot<Rng>,
    },
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> App<B> {
    /// Takes a raw edge of the button. Give them in order, before the frame's [`Self::advance`].
    pub fn button(&mut self, edge: Edge) {
        self.poll_button(edge.at);
        if let Some(gesture) = self.button.edge(edge) {
            self.handle(gesture, edge.at);
        }
    }

    /// What the person is doing.
    pub fn mode(&self) -> Mode {
        match &self.activity {
            Activity::Watching | Activity::Reading(..) => Mode::Watching,
            Activity::Playing(Player { phase: Phase::Ready, .. }) => Mode::Ready,
            Activity::Playing(Player { phase: Phase::Flying(_), .. }) => Mode::Flying,
            Activity::Playing(_) => Mode::Crashed,
            Activity::Placing(challenge) if challenge.bird.crash.is_some() => Mode::Won,
            Activity::Placing(_) => Mode::Placing,
            Activity::Browsing { menu, .. } => Mode::Menu(menu.page),
        }
    }

    /// Starts "try to kill it", as the menu does.
    pub fn challenge(&mut self) {
        self.touch(self.now);
        self.activity = Activity::Placing(Challenge::new(self.game()));
    }

    pub(super) fn poll_button(&mut self, now: Millis) {
        if let Some(gesture) = self.button.poll(now) {
            self.handle(gesture, now);
        }
    }

    /// Notes that someone is there.
    pub(super) fn touch(&mut self, at: Millis) {
        (self.idle_since, self.run.rested) = (at, 0);
    }

    pub(super) fn browse(&mut self, menu: Menu) {
        self.activity = Activity::Browsing { menu, stand_in: self.bird.clone() };
    }

    /// Goes back to watching if the person has left.
    pub(super) fn return_if_idle(&mut self) {
        let limit = match &self.activity {
            Activity::Watching
            | Activity::Reading(..)
            | Activity::Playing(Player { phase: Phase::Flying(_), .. }) => return,
            Activity::Playing(_) => PLAYER_IDLE,
            Activity::Placing(_) => CHALLENGE_IDLE,
            Activity::Browsing { menu, .. } => menu.idle_limit(),
        };
        if self.now.saturating_sub(self.idle_since) >= limit {
            self.activity = Activity::Watching;
        }
    }

    /// Logs the mode, if it has changed.
    pub(super) fn announce_mode(&mut self) {
        if self.announced != self.mode() {
            self.announced = self.mode();
            self.emit(Event::Mode(self.announced));
        }
    }

    fn handle(&mut self, gesture: Gesture, at: Millis) {
        self.touch(at);
        let (game, best, sheets) = (self.game(), self.bests().human, self.crown_sheets());
        match (&mut self.activity, gesture) {
            (Activity::Browsing { menu, .. }, _) => match menu.handle(gesture, sheets) {
                None => {}
                Some(Choice::Open(page)) => {
                    *menu = Menu::at(page);
                    if page == Page::Worlds {
                        // So that this world's scores are safe before it is left.
                        self.saver.hurry_for(&self.app_data.scores, self.now + LETTING_GO);
                    }
                }
                Some(Choice::Close) => self.activity = Activity::Watching,
                Some(Choice::Challenge) => self.challenge(),
                Some(Choice::Ask(request)) => self.ask(request),
                Some(Choice::Grant(request)) => self.grant(request),
            },
            (_, Gesture::Tap) => {}
            (_, Gesture::Hold) => self.browse(Menu::at(Page::Main)),
            (Activity::Watching | Activity::Reading(..), Gesture::Press) => {
                self.activity = Activity::Playing(Player::lined_up(self.bird.play.clone(), best));
            }
            (Activity::Placing(challenge), Gesture::Press) if challenge.is_won() => {
                self.challenge();
            }
            (Activity::Placing(challenge), Gesture::Press) => challenge.press(),
            (Activity::Playing(player), Gesture::Press) => match player.phase {
                Phase::Ready | Phase::Flying(_) => {
                    player.phase = Phase::Flying(Action::Flap);
                    self.button.spend();
                }
                // A flap that came too late must not skip the scores.
                Phase::Crashing(_) => {}
                Phase::Over => *player = Player::lined_up(Play::new(game, self.rng.fork()), best),
            },
        }
        self.announce_mode();
    }
}
