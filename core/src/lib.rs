//! Every decision that Fledgling makes: Flappy Bird's physics, a Q-learner, a proof that its bird
//! cannot die, and the device built around them.
//!
//! The crate is `no_std`, with no allocation, no floating point and no `unsafe`. It borrows its
//! memory, and gives the same results bit for bit on a microcontroller and on a desktop.
//!
//! Each module uses only those above it.
//!
//! | Module | Job |
//! |---|---|
//! | [`game`] | Rules and physics |
//! | [`learn`] | Grids, the Q-table, the update rule and practice |
//! | [`proof`] | An exhaustive search of a fixed table |
//! | [`train`] | Practice, search and drill, as one run in slices |
//! | [`save`] | The stored format, and slots in flash |
//! | [`screen`] | Draws plain data onto any `embedded-graphics` target |
//! | [`app`] | The device: takes time and button edges, gives a picture |
//!
//! # From a blank table to a bird that cannot die
//!
//! ```
//! use fledgling_core::game::{Dice, Play, classic::Classic};
//! use fledgling_core::learn::{Brain, Funnel, Grid, Learner, Record, Width};
//! use fledgling_core::train::{Stage, Trainer, TrainerWorkspace};
//!
//! let table = [0; Width::Bit.bytes_for(Funnel::CELLS)];
//! let brain = Brain::new(Record::blank(Learner::Fledgling, 1), table, Funnel::CELLS);
//! let mut workspace = TrainerWorkspace::EMPTY;
//! let mut trainer = Trainer::new(Classic::ORIGINAL, brain, &mut workspace);
//!
//! // A board would draw a picture between two slices.
//! while trainer.stage() != Stage::Proved {
//!     trainer.run_until(trainer.brain().record.decisions + 1000);
//! }
//!
//! let mut play = Play::new(Classic::ORIGINAL, Dice::new(2));
//! while play.score < 1000 {
//!     let action = trainer.grid().pilot(&trainer.brain().table, &play.flight);
//!     assert!(!play.step(action).died);
//! }
//! ```
//!
//! # Features
//!
//! `defmt` lets a firmware log this crate's events and errors.

#![cfg_attr(not(test), no_std)]
#![deny(clippy::float_arithmetic)]

pub mod app;
pub mod game;
pub mod learn;
pub mod proof;
pub mod save;
pub mod screen;
pub mod train;
