//! A show's own clock, which can be paused or hurried, and the keys that reach the show.
//!
//! The button's edges are timed on that clock. So a pause cannot turn a tap into a hold, and time
//! runs fast only while nobody is using the button.

use fledgling_app::app::{Edge, Millis, Mode};

use super::button::Button;
use super::keys::{COMMON, Input};
use super::sheet::Sheet;

/// How many times faster fast-forward is: a minute's learning in under ten seconds.
const FAST: Millis = 8;
/// The most real time that one tick makes up for, so that a stall does not crash the player.
const LONGEST_TICK: Millis = 100;
/// The time that a player gets to find the bird and the key again after a pause.
const COUNTDOWN: Millis = 3 * COUNT;
/// The time for each number of that countdown.
const COUNT: Millis = 600;

/// Something to watch.
pub trait Show {
    /// Takes an edge of the button.
    fn button(&mut self, edge: Edge);
    /// Plays up to `now`.
    fn advance(&mut self, now: Millis);
    /// Goes on to the next world, if it has more than one.
    fn next_world(&mut self) {}
    /// What the person is doing.
    fn mode(&self) -> Mode;
    /// What there is to see, with the keys that are this show's own.
    fn sheet(&self) -> Sheet;
}

/// How a show's time is passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tempo {
    /// As real time does.
    Normal,
    /// Several times faster.
    Fast,
    /// Not at all.
    Paused,
    /// With the real time left until play goes on.
    Countdown(Millis),
}

/// A show in front of a person.
#[derive(Debug)]
pub struct Session<S> {
    /// The show.
    pub show: S,
    now: Millis,
    tempo: Tempo,
    button: Button,
}

impl<S: Show> Session<S> {
    /// Starts a show at time 0.
    pub fn new(show: S) -> Self {
        Self { show, now: 0, tempo: Tempo::Normal, button: Button::default() }
    }

    /// Takes a key. Quitting is up to the caller.
    pub fn input(&mut self, input: Input) {
        let mode = self.show.mode();
        match (input, self.tempo) {
            // The press only resumes: a flap at a moment not of the player's choosing can be fatal.
            (Input::Pause | Input::Press, Tempo::Paused) if mode == Mode::Flying => {
                self.tempo = Tempo::Countdown(COUNTDOWN);
            }
            (Input::Pause | Input::Press, Tempo::Paused) | (Input::Fast, Tempo::Fast) => {
                self.tempo = Tempo::Normal;
            }
            (Input::Pause, _) => self.tempo = Tempo::Paused,
            (Input::Fast, _) if mode == Mode::Watching && self.button.is_idle() => {
                self.tempo = Tempo::Fast;
            }
            (Input::Press, _) => {
                self.tempo = Tempo::Normal;
                self.button.press(self.now);
            }
            (Input::Release, _) => self.button.release(self.now),
            // In flight it would open no menu, and would keep the player from flapping.
            (Input::Hold, _) if !matches!(mode, Mode::Ready | Mode::Flying) => {
                self.tempo = Tempo::Normal;
                self.button.hold(self.now);
            }
            // A slip of the finger must not end a flight.
            (Input::NextWorld, _) if mode != Mode::Flying => {
                self.tempo = if self.tempo == Tempo::Fast { Tempo::Fast } else { Tempo::Normal };
                self.show.next_world();
            }
            (Input::Fast | Input::Hold | Input::NextWorld | Input::Quit, _) => {}
        }
    }

    /// How time is passing.
    pub fn tempo(&self) -> Tempo {
        self.tempo
    }

    /// Ends any pause or fast-forward.
    pub fn play_normally(&mut self) {
        self.tempo = Tempo::Normal;
    }

    /// Lets some real time go by.
    pub fn tick(&mut self, elapsed: Millis) {
        let elapsed = elapsed.min(LONGEST_TICK);
        match self.tempo {
            Tempo::Normal => self.play(elapsed),
            Tempo::Fast => self.play(elapsed * FAST),
            Tempo::Paused => {}
            Tempo::Countdown(left) if left > elapsed => {
                self.tempo = Tempo::Countdown(left - elapsed);
            }
            Tempo::Countdown(_) => self.tempo = Tempo::Normal,
        }
    }

    /// What there is to see.
    pub fn sheet(&self) -> Sheet {
        let mut sheet = self.show.sheet();
        sheet.keys.extend(COMMON);
        sheet.banner = match self.tempo {
            Tempo::Normal => None,
            Tempo::Fast => Some(format!("Fast-forward x{FAST}")),
            Tempo::Paused => Some("Paused".to_owned()),
            Tempo::Countdown(left) => Some(format!("Get ready: {}", left.div_ceil(COUNT))),
        };
        sheet
    }

    fn play(&mut self, time: Millis) {
        self.now += time;
        while let Some(edge) = self.button.next_edge(self.now) {
            self.show.button(edge);
        }
        self.show.advance(self.now);
    }
}
