//! A board in simulated time: the firmware's main loop around the app, a button and a flash chip.

use std::collections::VecDeque;

use fledgling_app::app::{App, Edge, Event, MARKS_BYTES, Millis, Mode, Recipe, Start, TABLE_BYTES};
use fledgling_app::save::{BROUGHT, Header, SaveError, Store};
use fledgling_app::screen::{CardView, GameView, Listing, View};
use fledgling_core::game::World;
use fledgling_core::game::classic::Classic;
use fledgling_core::learn::{Learner, Record};

use crate::common::flash::{Flash, REGION};

/// Decisions that the board can make in a second, between its pictures, in its slowest stage:
/// some 105 million spare cycles at 835 a decision. See `docs/benchmarks.md`.
pub const TRAINING_RATE: u32 = 125_000;
/// That rate, and those of a much slower and a much faster board.
pub const RATES: [u32; 3] = [TRAINING_RATE, 60_000, 400_000];
/// Pictures in a second.
pub const PICTURES: u64 = 30;
/// Decisions between two looks at the clock.
const SLICE: u32 = 64;
pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const DAY: Millis = 24 * 60 * MINUTE;
/// How long a finger stays on the button for a tap.
pub const TAP: Millis = 60;

pub struct Board {
    pub app: App<Vec<u8>>,
    pub flash: Flash,
    /// The time of the latest picture.
    pub now: Millis,
    /// Decisions a second.
    pub rate: u32,
    pub events: Vec<(Millis, Event)>,
    /// When each step of a save was taken.
    pub steps: Vec<Millis>,
    /// When each save ended, and how.
    pub saves: Vec<(Millis, Result<(), SaveError>)>,
    slots: Store<Flash>,
    edges: VecDeque<Edge>,
}

impl Board {
    /// A new board, at its first picture.
    pub fn blank(seed: u64) -> Self {
        Self::boot(Flash::erased(), seed)
    }

    /// A board that stays in the classic world, and is back at the game after its crowning.
    pub fn proved(seed: u64) -> Self {
        let mut board = Self::staying(World::CLASSIC, seed);
        board.run_until(3 * MINUTE, Self::shows_crowned_game);
        board
    }

    /// The same flash, after a power cut and the title.
    pub fn resumed(&self, seed: u64) -> Self {
        let mut board = Self::boot(self.flash.clone(), seed);
        board.skip_card();
        board
    }

    pub fn skip_card(&mut self) {
        self.run_until(12 * SECOND, |board| board.card().is_none());
    }

    pub fn shows_crowned_game(&self) -> bool {
        self.game().crown && self.card().is_none()
    }

    pub fn card(&self) -> Option<CardView> {
        if let View::Card(card) = self.app.picture().view { Some(card) } else { None }
    }

    /// When the log had this event.
    pub fn times_of(&self, wanted: Event) -> Vec<Millis> {
        self.events.iter().filter(|(_, event)| *event == wanted).map(|&(at, _)| at).collect()
    }

    /// Powers on with whatever `flash` holds.
    pub fn boot(flash: Flash, seed: u64) -> Self {
        Self::start(flash, Start::Tour, seed)
    }

    /// A new board that stays in `world`.
    pub fn staying(world: World, seed: u64) -> Self {
        Self::start(
            Flash::erased(),
            Start::Blank(Recipe::new(Classic::new(world), Learner::Fledgling, seed)),
            seed,
        )
    }

    /// Powers on after this brain has been dropped on `flash`.
    pub fn brought(flash: Flash, header: &Header, table: &[u8]) -> Self {
        flash.load(0, &[&header.encode(BROUGHT, table)[..], table].concat());
        Self::boot(flash, 0)
    }

    fn start(flash: Flash, start: Start, seed: u64) -> Self {
        let mut memory = vec![0xA5; TABLE_BYTES];
        let (slots, saved) = Store::open(flash.clone(), REGION, &mut memory).unwrap();
        let app = App::new(
            saved.as_ref().map_or(start, Start::Resume),
            seed,
            memory,
            vec![0xA5; MARKS_BYTES],
        );
        let (events, steps, saves, edges) = Default::default();
        let mut board =
            Self { app, flash, now: 0, rate: TRAINING_RATE, events, steps, saves, slots, edges };
        board.picture_at(0);
        board
    }

    /// One turn of the main loop, at any time.
    pub fn picture_at(&mut self, now: Millis) {
        self.now = now;
        while let Some(edge) = self.edges.pop_front_if(|edge| edge.at <= now) {
            self.app.button(edge);
        }
        self.app.advance(now);
        let result = self.app.save(|header, table| {
            self.steps.push(now);
            self.slots.save(header, table)
        });
        self.saves.extend(result.map(|result| (now, result)));
        while let Some(event) = self.app.next_event() {
            self.events.push((now, event));
        }
        let slices = self.rate.div_ceil(PICTURES as u32 * SLICE);
        let slice = SLICE.min(self.rate / PICTURES as u32);
        _ = (0..slices).all(|_| self.app.train(slice));
    }

    /// Goes on to the next picture.
    pub fn tick(&mut self) {
        let next = ((self.now + 1) * PICTURES).div_ceil(SECOND);
        self.picture_at(next * SECOND / PICTURES);
    }

    pub fn run(&mut self, time: Millis) {
        let end = self.now + time;
        while self.now < end {
            self.tick();
        }
    }

    /// Runs until `done`, and gives the time that took. It fails after `limit`.
    #[track_caller]
    pub fn run_until(&mut self, limit: Millis, done: impl Fn(&Self) -> bool) -> Millis {
        let began = self.now;
        while !done(self) {
            assert!(self.now - began < limit, "still waiting after {limit} ms");
            self.tick();
        }
        self.now - began
    }

    /// Lines up edges, each at a delay from now. The first closes the switch, and they alternate.
    pub fn switch(&mut self, delays: impl IntoIterator<Item = Millis>) {
        let edges = delays.into_iter().zip([true, false].into_iter().cycle());
        self.edges.extend(edges.map(|(delay, down)| Edge { at: self.now + delay, down }));
    }

    /// Presses just after this picture, and goes on to the next.
    pub fn press(&mut self) {
        self.switch([1, 1 + TAP]);
        self.tick();
    }

    pub fn tap(&mut self) {
        self.press();
        self.run(2 * TAP);
    }

    pub fn hold(&mut self) {
        self.switch([1, 1100]);
        self.run(1200);
    }

    /// Taps through the open list to `item`, and holds.
    #[track_caller]
    pub fn choose(&mut self, item: &str) {
        for _ in 0..self.list().items.len() {
            let Listing { items, selected, .. } = self.list();
            if items[selected] == item {
                return self.hold();
            }
            self.tap();
        }
        panic!("{item} is not listed");
    }

    /// Opens the menu, and chooses these items in turn.
    #[track_caller]
    pub fn menu(&mut self, path: &[&str]) {
        self.hold();
        path.iter().for_each(|item| self.choose(item));
    }

    pub fn start_over(&mut self, learner: Learner) {
        let bird = if learner == Learner::Paper { "Textbook bird" } else { "Careful bird" };
        self.menu(&["Change learner", bird]);
    }

    /// Takes over, flaps `flaps` times in the rhythm of level flight, and waits for the crash.
    pub fn fly(&mut self, flaps: u64) {
        self.tap();
        self.switch((0..flaps).flat_map(|flap| [1, 1 + TAP].map(|edge| flap * 600 + edge)));
        self.tick();
        self.run_until(MINUTE, |board| board.app.mode() == Mode::Crashed);
        self.edges = [Edge { at: self.now, down: false }].into();
    }

    pub fn record(&self) -> Record {
        self.app.brain().record
    }

    /// The newest save in the flash.
    pub fn saved(&self) -> Option<Header> {
        Store::open(self.flash.clone(), REGION, &mut [0; TABLE_BYTES]).unwrap().1
    }

    /// The game on screen, or behind a card.
    #[track_caller]
    pub fn game(&self) -> GameView {
        match self.app.picture().view {
            View::Game(game) => game,
            View::Card(_) => self.app.birds_game(),
            other => panic!("the screen shows {other:?}"),
        }
    }

    #[track_caller]
    pub fn list(&self) -> Listing {
        match self.app.picture().view {
            View::Menu(list) => list,
            other => panic!("the screen shows {other:?}"),
        }
    }

    /// The time and score of each crash of the bird on screen.
    pub fn crashes(&self) -> impl Iterator<Item = (Millis, u32)> {
        self.events.iter().filter_map(|&(at, event)| match event {
            Event::BirdCrashed { score } => Some((at, score)),
            _ => None,
        })
    }

    /// Every change of mode that was logged.
    pub fn modes(&self) -> Vec<Mode> {
        let mode = |&(_, event)| if let Event::Mode(mode) = event { Some(mode) } else { None };
        self.events.iter().filter_map(mode).collect()
    }
}
