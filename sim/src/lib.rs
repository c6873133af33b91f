//! Fledgling on the desktop. Each line uses only those above it:
//!
//! ```text
//! games      the games that the board never runs, and their grids
//! agent      a brain together with its game and grid, as a save or in a board's flash
//! rules      its rule, as people write and read it
//! flying     measuring one
//! proving    searching one for a fatal course, and solving a world
//! assessing  what those two say of one now
//! training   teaching one
//! show       the board's app or a written course, as something to watch
//!
//! process    signals, job control and pipes
//! files      brains, tables and lists of numbers, in and out
//! watch      a show in a window, in a terminal or on film
//! lab        the experiments, and their tables and plots
//! commands   the command line
//! ```
//!
//! The first eight need no operating system, and the web page is built on them. The other five come
//! with the `desktop` feature.

// Some of what the first eight keep within this crate is there for the other five.
#![cfg_attr(not(feature = "desktop"), allow(dead_code))]

pub mod agent;
pub mod assessing;
#[cfg(feature = "desktop")]
pub mod commands;
#[cfg(feature = "files")]
pub mod files;
pub mod flying;
pub mod games;
#[cfg(feature = "desktop")]
mod lab;
#[cfg(feature = "desktop")]
mod process;
pub mod proving;
pub mod rules;
pub mod show;
pub mod training;
#[cfg(feature = "desktop")]
pub mod watch;
