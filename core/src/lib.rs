//! Every decision that Fledgling makes.

#![cfg_attr(not(test), no_std)]
#![deny(clippy::float_arithmetic)]

pub mod app;
pub mod game;
pub mod learn;
pub mod proof;
pub mod save;
pub mod screen;
pub mod train;
