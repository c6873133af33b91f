//! What an experiment hands back: tables and plots that can print, draw and save themselves.

mod atlas;
mod axis;
mod chart;
mod dots;
mod figure;
mod map;
mod numbers;
mod page;
mod runs;
mod table;
mod tiles;

pub(super) use atlas::{Atlas, WorldResult};
pub(super) use axis::Axis;
pub(super) use chart::Chart;
pub use figure::Figure;
pub(super) use map::{Map, Values};
pub(super) use numbers::{Summary, mean};
pub(super) use runs::Runs;
pub(super) use table::{Column, ResultTable};
pub(super) use tiles::{Facet, Tile, plot_facets};

/// The most lines in one chart: each needs a colour of its own.
pub const MOST_LINES: usize = page::COLOURS.len();
