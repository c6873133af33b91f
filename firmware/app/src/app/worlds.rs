//! Starting a new run: because a person asked, or because the tour moves on.

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{NAMED_WORLDS, World};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Learner, Record};
use fledgling_core::train::{first_grid, marks_bytes};

use super::autopilot::Autopilot;
use super::controls::Activity;
use super::learning::RunState;
use super::menu::{Menu, RunRequest};
use super::tour::Tour;
use super::{App, Event, LETTING_GO};
use crate::save::{Curve, Plan};
use crate::screen::Card;

pub(super) const TOUR: Tour = Tour(&NAMED_WORLDS);

/// A world's first table would not fit in the app's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this world's table is too large for the memory")]
pub struct TooLarge;

/// The bytes of the largest table that the app can hold, and search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room(usize);

impl Room {
    pub fn new(table: &[u8], marks: &[u8]) -> Self {
        assert!(marks.len() >= marks_bytes(table.len()), "the search needs more memory");
        Self(table.len())
    }

    pub fn first_grid(self, game: Classic, record: &Record) -> Result<ClassicGrid, TooLarge> {
        let grid = first_grid(game, record.learner);
        record.width().fits(grid.cells(), self.0).then_some(grid).ok_or(TooLarge)
    }
}

/// The record of a blank run that follows `before`.
pub(super) fn record_after(before: &Record, learner: Learner, seed: u64) -> Record {
    let mut record = Record::blank(learner, seed);
    // A textbook learner may have been given settings that suit this game. Ours needs none.
    if learner == before.learner && learner != Learner::Fledgling {
        record.rule = before.rule;
    }
    record
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> App<B> {
    /// Forgets the table, learns `game` from `seed`, and stays there. Crowns and best scores are kept.
    ///
    /// # Errors
    ///
    /// If there is no room for that table. Nothing has changed.
    pub fn learn(&mut self, game: Classic, learner: Learner, seed: u64) -> Result<(), TooLarge> {
        self.begin(game, learner, seed)?;
        self.choose_plan(Plan::Stay);
        Ok(())
    }

    /// Stays in `world`, and learns it from blank with a new seed unless the bird is there already.
    pub fn set_world(&mut self, world: World) {
        self.grant(RunRequest::Visit(world));
    }

    /// Forgets the table, and learns this world again with a new seed.
    pub fn learn_again(&mut self) {
        self.grant(RunRequest::LearnAgain);
    }

    /// Goes round the named worlds from now on.
    pub fn tour(&mut self) {
        self.grant(RunRequest::Tour);
    }

    /// Moves on to the next named world. If a person brought the brain, the screen asks first.
    pub fn next_world(&mut self) {
        self.ask(RunRequest::NextWorld);
    }

    /// Grants a request, unless it would forget a brain that a person brought. Then it asks.
    pub(super) fn ask(&mut self, request: RunRequest) {
        if self.plan() == Plan::Brought && !self.is_at(request) {
            self.touch(self.now);
            self.browse(Menu::confirming(request));
        } else {
            self.grant(request);
        }
    }

    pub(super) fn grant(&mut self, request: RunRequest) {
        let (game, learner, plan) = (self.game(), self.brain().record.learner, self.plan());
        let is_here = self.is_at(request);
        let plan = match request {
            RunRequest::Tour => Plan::Tour,
            RunRequest::Visit(_) if is_here && plan == Plan::Brought => plan,
            RunRequest::LearnAgain | RunRequest::NextWorld if plan == Plan::Tour => plan,
            _ => Plan::Stay,
        };
        let began = match request {
            RunRequest::Visit(_) | RunRequest::Tour if is_here => {
                self.activity = Activity::Reading(Card::Title, 0);
                true
            }
            RunRequest::LearnAgain => self.begin_afresh(game, learner),
            RunRequest::LearnAs(learner) => self.begin_afresh(game, learner),
            RunRequest::Visit(world) => self.begin_afresh(Classic::new(world), learner),
            RunRequest::NextWorld => self.move_on(learner),
            RunRequest::Tour if game.name().is_some() => {
                self.begin_afresh(game, Learner::Fledgling)
            }
            RunRequest::Tour => self.move_on(Learner::Fledgling),
        };
        if began {
            self.choose_plan(plan);
        }
    }

    /// Starts on the next named world that fits. Says whether there was one.
    pub(super) fn move_on(&mut self, learner: Learner) -> bool {
        TOUR.after(self.game().world).any(|world| self.begin_afresh(Classic::new(world), learner))
    }

    /// Starts a run with a new seed, or else says on screen and in the log that it does not fit.
    fn begin_afresh(&mut self, game: Classic, learner: Learner) -> bool {
        // 32 bits, so that it is easy to read off the screen and type.
        let seed = u64::from(self.rng.roll()) << 16 | u64::from(self.rng.roll());
        self.begin(game, learner, seed).inspect_err(|_| self.refuse(game.world)).is_ok()
    }

    fn refuse(&mut self, world: World) {
        self.activity = Activity::Reading(Card::TooLarge(world), 0);
        self.emit(Event::TooLarge(world));
    }

    fn announce_run(&mut self) {
        let Record { learner, seed, decisions, .. } = self.brain().record;
        self.emit(Event::Began { world: self.game().world, learner, seed, decisions });
    }

    /// Whether the run in progress already is what `request` asks for.
    fn is_at(&self, request: RunRequest) -> bool {
        match request {
            RunRequest::Visit(world) => self.game() == Classic::new(world),
            RunRequest::Tour => {
                let is_ours = self.plan() != Plan::Brought && self.brain().record.seeks_proof();
                is_ours && self.game().name().is_some()
            }
            RunRequest::LearnAgain | RunRequest::LearnAs(_) | RunRequest::NextWorld => false,
        }
    }

    fn begin(&mut self, game: Classic, learner: Learner, seed: u64) -> Result<(), TooLarge> {
        let record = record_after(&self.brain().record, learner, seed);
        self.trainer.start_over(self.room.first_grid(game, &record)?, record);
        self.saver.abandon();
        (self.app_data.name, self.app_data.curve) = (TOUR.name_check(game.world), Curve::default());
        (self.run, self.bird) = (RunState::default(), Autopilot::new(game, self.rng.fork()));
        self.activity = Activity::Reading(Card::Title, 0);
        self.announce_run();
        Ok(())
    }

    fn choose_plan(&mut self, plan: Plan) {
        self.touch(self.now);
        self.saver.rejuvenate(self.now + LETTING_GO);
        if core::mem::replace(&mut self.app_data.plan, plan) != plan {
            self.emit(Event::Plan(plan));
        }
    }
}
