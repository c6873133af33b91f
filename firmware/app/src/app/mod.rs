//! The whole device, without its wires: it takes time and button edges, and gives a picture.
//!
//! For each picture, the board and the desktop both call, in this order:
//!
//! 1. [`App::button`], for each edge since the last picture;
//! 2. [`App::advance`], with the time;
//! 3. [`App::picture`], to draw it;
//! 4. [`App::save`], which takes a step of a save if one is due;
//! 5. [`App::train`], again and again, until it has nothing to do or the next picture is due.

mod autopilot;
mod button;
mod challenge;
mod controls;
mod evaluation;
mod event;
mod frame;
mod learning;
mod menu;
mod opening;
mod pace;
mod pages;
mod player;
mod saver;
mod search_trace;
mod swarm;
mod tour;
mod view;
mod worlds;

use autopilot::Autopilot;
use button::Button;
pub use button::{Edge, HOLD, SETTLE};
use controls::Activity;
pub use event::{Event, Mode};
use fledgling_core::game::Rng;
use fledgling_core::game::classic::{Classic, FRAME_RATE};
use fledgling_core::grid::Grid;
use fledgling_core::learn::{Brain, Learner, Record};
use fledgling_core::train::{Stage, Trainer, marks_bytes};
use heapless::Deque;
use learning::RunState;
pub use menu::Page;
use opening::Opening;
use saver::Saver;
use worlds::Room;
pub use worlds::TooLarge;

use crate::save::{AppData, Bests, Header, Plan, Progress, Scores};
use crate::screen::Card;

/// Milliseconds since power-on. 64 bits last for 500 million years.
pub type Millis = u64;

/// Pictures in a second: as many as the panel's bus can carry.
pub const PICTURE_RATE: u32 = 30;
/// A board's memory for its table: as much as a slot can save.
pub const TABLE_BYTES: usize = 15_904;
/// A board's memory for the search.
pub const MARKS_BYTES: usize = marks_bytes(TABLE_BYTES);

/// The most frames that one call makes up for. After a longer stall the game just carries on.
const CATCH_UP: u64 = 30;
/// The time between reports of progress.
const REPORT_EVERY: Millis = 1000;
/// The time that a finger gets to leave the button after a hold, before a save. During an erase
/// the board cannot tell a release and a new press from a bounce.
const LETTING_GO: Millis = 1000;

/// Whether a board can resume from this save.
pub fn runs_on_board(header: &Header) -> bool {
    header.game.classic().is_some_and(|game| !game.fixed_gap)
        && matches!(header.record.learner, Learner::Fledgling | Learner::Paper)
        && header.classic_grid().is_some()
        && header.table_bytes() <= TABLE_BYTES
}

/// What the app starts with.
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    /// A blank brain in the first named world, and then the tour.
    Tour,
    /// A blank brain for this game and learner. It stays there.
    Blank(Classic, Learner),
    /// A save, whose table is at the start of the memory. If it is not for a classic game, the app
    /// starts the tour.
    Resume(&'a Header),
}

/// A bird that learns while you watch. `B` is the memory of its table.
#[derive(Debug)]
pub struct App<B> {
    trainer: Trainer<B>,
    room: Room,
    run: RunState,
    app_data: AppData,
    saver: Saver,
    bird: Autopilot<Rng>,
    activity: Activity,
    button: Button,
    /// When the person last pressed the button or crashed.
    idle_since: Millis,
    /// For pipes on screen and the seeds of later runs. Training has its own.
    rng: Rng,
    now: Millis,
    /// Frames of the game since power-on.
    frames: u64,
    events: Deque<Event, 8>,
    announced: Mode,
    report_due: Millis,
    /// Whether an [`Event::Progress`] is owed. Its checksum is worked out only if it is taken.
    reporting: bool,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> App<B> {
    /// Starts the app at time 0. A blank brain learns from `seed`.
    ///
    /// The size of `table` limits how fine a grid can be tried. If a blank brain does not fit, the app
    /// says so and learns the classic world.
    ///
    /// # Panics
    ///
    /// If `table` is smaller than [`TABLE_BYTES`] or than the saved table, or `marks` is smaller
    /// than [`marks_bytes`] for it.
    pub fn new(start: Start, seed: u64, mut table: B, marks: B) -> Self {
        assert!(table.as_ref().len() >= TABLE_BYTES, "the menu's learners would not fit");
        let room = Room::new(table.as_ref(), marks.as_ref());
        let Opening { ref grid, record, ref app_data, resumed, refused } =
            Opening::of(start, seed, room);
        if resumed.is_none() {
            table.as_mut()[..record.width().bytes_for(grid.cells())].fill(0);
        }
        let Record { learner, decisions, .. } = record;
        let began =
            Event::Began { world: grid.game().world, learner, seed: record.seed, decisions };
        let mut events = Deque::new();
        events.extend([began, Event::Plan(app_data.plan)]);
        events.extend(refused.map(Event::TooLarge));
        // Inverted, or the bird on screen would meet the very pipes that it practises on.
        let mut rng = Rng::new(!seed);
        // This is built in the caller's memory only if nothing more is done to it here. Otherwise a
        // board's stack would need room for a second app.
        Self {
            bird: Autopilot::new(*grid.game(), rng.fork()),
            trainer: Trainer::new(
                grid.clone(),
                match resumed {
                    Some(header) => header.brain(table),
                    None => Brain::new(record, table, grid.cells()),
                },
                marks,
            ),
            room,
            run: resumed.map_or_else(RunState::default, |header| {
                RunState::resumed(&header.record, header.app_data.curve.seconds() > 0)
            }),
            app_data: *app_data,
            // A blank brain may never have been saved, though it comes as a header.
            saver: Saver::new(resumed.copied().filter(|_| decisions > 0)),
            activity: Activity::Reading(refused.map_or(Card::Title, Card::TooLarge), 0),
            button: Button::default(),
            idle_since: 0,
            rng,
            now: 0,
            frames: 0,
            events,
            announced: Mode::Watching,
            report_due: REPORT_EVERY,
            reporting: false,
        }
    }

    /// Plays the game up to `now`, at its 60 frames a second.
    pub fn advance(&mut self, now: Millis) {
        self.now = self.now.max(now);
        self.poll_button(self.now);
        // Rounding puts the pictures midway between frames, so jitter cannot move one across.
        let due = (self.now * u64::from(FRAME_RATE) + 500) / 1000;
        self.frames = self.frames.max(due.saturating_sub(CATCH_UP));
        while self.frames < due {
            self.frames += 1;
            self.play_frame();
        }
        self.return_if_idle();
        self.announce_mode();
        if self.now >= self.report_due {
            self.report_due = self.now - self.now % REPORT_EVERY + REPORT_EVERY;
            self.reporting = true;
        }
    }

    /// Calls `store` with the header and table, if a save is due or unfinished. Gives the result
    /// of a save that has just ended.
    ///
    /// `store` may freeze the board for a moment, so it waits while a person flies or presses.
    pub fn save<E>(
        &mut self,
        store: impl FnOnce(&Header, &[u8]) -> Result<Progress, E>,
    ) -> Option<Result<(), E>> {
        if !self.saver.is_due(self.now)
            || matches!(self.mode(), Mode::Ready | Mode::Flying)
            || self.button.is_busy()
            || self.is_evaluating() && !self.saver.is_saving()
        {
            return None;
        }
        let (header, table) = (self.header(), self.trainer.brain().table.bytes());
        self.saver.step(self.now, &header, |header| store(header, table))
    }

    /// The header to save the brain under.
    pub fn header(&self) -> Header {
        Header::of(self.trainer.grid(), self.brain(), self.app_data)
    }

    /// That header, if the last save is out of date.
    pub fn unsaved(&self) -> Option<Header> {
        Some(self.header()).filter(|header| !self.saver.holds(header))
    }

    /// The brain as it stands. It is `proved` only if this run has searched it.
    pub fn brain(&self) -> &Brain<B> {
        self.trainer.brain()
    }

    /// The game and world that are being learned.
    pub fn game(&self) -> Classic {
        *self.trainer.grid().game()
    }

    /// How far the learning has got.
    pub fn stage(&self) -> Stage {
        self.trainer.stage()
    }

    /// Whether the app is touring, or staying in this world.
    pub fn plan(&self) -> Plan {
        self.app_data.plan
    }

    /// The crowns and best scores of every world.
    pub fn scores(&self) -> &Scores {
        &self.app_data.scores
    }

    /// The best scores in this world.
    pub fn bests(&self) -> Bests {
        self.scores().of(self.game()).bests
    }

    /// Adds crowns and best scores that were kept elsewhere.
    pub fn keep_scores(&mut self, scores: &Scores) {
        self.app_data.scores.merge(scores);
    }

    /// The oldest event not yet taken. Only the latest few are kept.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events
            .pop_front()
            .or_else(|| core::mem::take(&mut self.reporting).then(|| self.progress()))
    }

    fn emit(&mut self, event: Event) {
        if self.events.is_full() {
            self.events.pop_front();
        }
        self.events.extend([event]);
    }
}
