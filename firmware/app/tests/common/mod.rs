//! What several of the test programs share.

// Each test program compiles this afresh and uses only part of it.
#![allow(dead_code, unused_imports)]

#[path = "../../../../core/tests/common/mod.rs"]
mod brains;
pub mod flash;

pub use brains::*;
use fledgling_app::save::{AppData, Bests, WorldScore};
use fledgling_core::game::classic::Classic;

/// App data with nothing but these best scores.
pub fn with_bests(game: Classic, bird: u32, human: u32) -> AppData {
    let mut app_data = AppData::default();
    app_data.scores.raise(WorldScore { game, bests: Bests { bird, human }, crowned: false });
    app_data
}
