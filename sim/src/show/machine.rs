//! The board's app on a large machine: with memory for any table, and time that can run fast.

use std::convert::Infallible;

use fledgling_app::app::{App, Edge, Millis, Mode, PICTURE_RATE, Start};
use fledgling_app::save::{Header, Progress};
use fledgling_core::train::Stage;

use super::keys::Legend;
use super::session::Show;
use super::sheet::{self, Sheet};
use crate::agent::Agent;
use crate::training::roomy_memory;

/// However fast time runs, the app gets to train as often as on the board, and so keeps its pace.
const LONGEST_STEP: Millis = 1000 / PICTURE_RATE as Millis;
/// The part of a picture's time that training may take.
const TRAINING_TIME: Millis = LONGEST_STEP * 2 / 3;
/// Decisions between two looks at the clock.
const SLICE: u32 = 4096;
/// The slices that every step may have: more than a world that is not rushed ever wants.
const SURE_SLICES: u32 = 4;
/// About as many decisions as a desktop makes between two pictures.
const USUAL_EFFORT: u32 = 250_000;
const KEYS: [Legend; 3] = [("Space", "press"), ("M", "menu"), ("N", "next world")];

/// The real time since some fixed moment.
pub type Clock = fn() -> Millis;

/// How much a hard world may train between two pictures.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// As much as keeps the picture moving, by this clock.
    Time(Clock),
    /// So many decisions, so that a run is the same on any machine.
    Decisions(u32),
}

/// The app, with nowhere to save.
#[derive(Debug)]
pub struct Machine {
    /// The app.
    pub app: App<Vec<u8>>,
    /// How much it trains.
    pub effort: Effort,
    now: Millis,
}

impl Machine {
    /// Resumes `agent`, which must be for a classic game, or starts the tour from `seed`.
    pub fn new(agent: Option<&Agent>, seed: u64) -> Self {
        let table = agent.map_or(&[][..], |agent| agent.brain.table.bytes());
        let (memory, marks) = roomy_memory(table);
        let header = agent.map(Agent::header);
        let app = App::new(header.as_ref().map_or(Start::Tour, Start::Resume), seed, memory, marks);
        Self { app, effort: Effort::Decisions(USUAL_EFFORT), now: 0 }
    }

    /// Checks any proof that the brain claims, and learns nothing.
    pub(super) fn check(&mut self) {
        while self.app.stage() == Stage::Checking {
            self.app.train(1);
        }
    }

    /// Whether the world may be impossible. A named one is in doubt only once its first grid has failed.
    pub fn is_in_doubt(&self) -> bool {
        self.app.brain().record.blank_at > 0 || self.app.game().name().is_none()
    }

    /// Plays up to `now`, with `store` in place of the board's flash. Gives the result of the last save,
    /// if there was one.
    pub fn advance_saving<E>(
        &mut self,
        now: Millis,
        mut store: impl FnMut(&Header, &[u8]) -> Result<(), E>,
    ) -> Option<Result<(), E>> {
        let has_more: &dyn Fn(u32) -> bool = match self.effort {
            Effort::Time(clock) => {
                let deadline = clock() + TRAINING_TIME;
                &move |_| clock() < deadline
            }
            Effort::Decisions(most) => &move |slice| slice < most / SLICE,
        };
        let mut saved = None;
        while self.now < now {
            self.now = now.min(self.now + LONGEST_STEP);
            self.app.advance(self.now);
            let store = |header: &_, table: &_| store(header, table).map(|()| Progress::Done);
            saved = self.app.save(store).or(saved);
            let mut slice = 0;
            while (slice < SURE_SLICES || has_more(slice)) && self.app.train(SLICE) {
                slice += 1;
            }
        }
        saved
    }
}

impl Show for Machine {
    fn button(&mut self, edge: Edge) {
        self.app.button(edge);
    }

    fn advance(&mut self, now: Millis) {
        // A tour waits for its scores to be saved before it moves on.
        self.advance_saving(now, |_, _| Ok::<_, Infallible>(()));
    }

    fn next_world(&mut self) {
        self.app.next_world();
    }

    fn mode(&self) -> Mode {
        self.app.mode()
    }

    fn sheet(&self) -> Sheet {
        let view = self.app.picture().view;
        Sheet {
            caption: view.to_string(),
            screen: sheet::draw(view),
            charts: sheet::charts(self.app.curve(), self.app.brain_map()),
            keys: KEYS.to_vec(),
            ..Sheet::default()
        }
    }
}
