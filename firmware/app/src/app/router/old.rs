//! The calls that the front ends are leaving.
#![allow(missing_docs)]

use fledgling_core::game::World;
use fledgling_core::train::marks_bytes;

use super::*;
use crate::app::host::Stored;
use crate::save::Progress;
use crate::screen::{BrainView, GameView};

pub const TABLE_BYTES: usize = 15_904;
pub const MARKS_BYTES: usize = marks_bytes(TABLE_BYTES);
pub const SETTLE: Millis = 15;
pub const HOLD: Millis = 1000;

pub fn runs_on_board(header: &Header) -> bool {
    header.classic_grid().is_some() && header.table_bytes() <= TABLE_BYTES
}

#[derive(Debug, thiserror::Error)]
#[error("this world's table is too large for the memory")]
pub struct TooLarge;

struct Storing<F>(Option<F>);

impl<F: FnOnce(&Header, &[u8]) -> Stored> Host for Storing<F> {
    fn store(&mut self, header: &Header, table: &[u8]) -> Stored {
        self.0.take().map_or(Stored::Failed, |store| store(header, table))
    }
    fn has_time(&mut self) -> bool {
        false
    }
}

struct Logging(Option<Event>);

impl Host for Logging {
    fn log(&mut self, event: Event) {
        self.0 = Some(event);
    }
    fn has_time(&mut self) -> bool {
        false
    }
}

impl<B: Memory> App<B> {
    pub fn save<E>(
        &mut self,
        store: impl FnOnce(&Header, &[u8]) -> Result<Progress, E>,
    ) -> Option<Result<(), E>> {
        let mut result = None;
        self.store(&mut Storing(Some(|header: &Header, table: &[u8]| {
            match store(header, table) {
                Ok(Progress::Unfinished) => Stored::Unfinished,
                Ok(Progress::Done) => {
                    result = Some(Ok(()));
                    Stored::Done
                }
                Err(error) => {
                    result = Some(Err(error));
                    Stored::Failed
                }
            }
        })));
        result
    }
    pub fn train(&mut self, most: u32) -> bool {
        let wants = self.wants_training();
        if wants {
            self.learn_by(|run, news| run.train(most, news));
        }
        wants
    }
    pub fn next_event(&mut self) -> Option<Event> {
        self.news.take_event().or_else(|| {
            let mut host = Logging(None);
            self.log(&mut host);
            host.0
        })
    }
    pub fn unsaved(&self) -> Option<Header> {
        self.is_unsaved().then(|| self.header())
    }
    pub fn stage(&self) -> Stage {
        self.trainer().stage()
    }
    pub fn bests(&self) -> Bests {
        self.score().bests
    }
    pub fn keep_scores(&mut self, scores: &Scores) {
        scores.iter().for_each(|&score| self.keep_score(score));
    }
    pub fn learn(&mut self, game: Classic, learner: Learner, seed: u64) -> Result<(), TooLarge> {
        self.carry_out(Command::Learn(Recipe::new(game, learner, seed)));
        Ok(())
    }
    pub fn set_world(&mut self, world: World) {
        self.carry_out(Command::Visit(Classic::new(world)));
    }
    pub fn learn_again(&mut self) {
        self.carry_out(Command::LearnAgain);
    }
    pub fn tour(&mut self) {
        self.carry_out(Command::Tour);
    }
    pub fn next_world(&mut self) {
        self.command(Command::NextWorld);
    }
    pub fn challenge(&mut self) {
        self.command(Command::Challenge);
    }
    pub fn brain_map(&self) -> BrainView {
        self.map().view()
    }
    pub fn birds_game(&self) -> GameView {
        view::Viewer {
            ui: &self.ui,
            facts: &self.facts(),
            clock: &self.clock,
            hints: &self.hints,
            tour: &self.tour,
        }
        .birds_game()
    }
}
