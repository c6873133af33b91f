//! The experiments of the two source texts. Each line uses only those above it:
//!
//! ```text
//! report        tables and plots, as plain data that can print, draw and save itself
//! bench         runs every variant with every seed, across the cores
//! greedy        the yardstick: pipes a life, flown without learning
//! extended      the classic game and its grids, with the paper's proposed changes
//! setup         one way of learning the classic game, and how it went
//! lesson        one way of learning the text game, and how it went
//! experiments   a file for each, which reads from top to bottom
//! ```
//!
//! Nothing here learns. Every variant is a [`Rule`](fledgling_core::learn::Rule) and a
//! [`Grid`](fledgling_core::learn::Grid), handed to `core`'s one loop.

mod bench;
mod experiments;
mod extended;
mod greedy;
mod lesson;
mod report;
mod setup;

pub use bench::{Bench, Interrupted};
pub use experiments::{EXPERIMENTS, Experiment};
pub use report::Figure;
