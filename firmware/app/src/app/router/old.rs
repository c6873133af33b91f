//! The calls that the front ends are leaving.
#![allow(missing_docs)]

use fledgling_core::game::World;
use fledgling_core::train::marks_bytes;

use super::*;

pub const TABLE_BYTES: usize = 15_904;
pub const MARKS_BYTES: usize = marks_bytes(TABLE_BYTES);

pub fn runs_on_board(header: &Header) -> bool {
    header.classic_grid().is_some() && header.table_bytes() <= TABLE_BYTES
}

#[derive(Debug, thiserror::Error)]
#[error("this world's table is too large for the memory")]
pub struct TooLarge;

impl<B: Memory> App<B> {
    pub fn stage(&self) -> Stage {
        self.trainer().stage()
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
}
