//! Any of an experiment's results, and the files that it makes.

use anyhow::Result;

use super::atlas::Atlas;
use super::chart::Chart;
use super::map::Map;
use super::runs::to_csv;
use super::table::ResultTable;

/// One of an experiment's results. A table or a plot comes with the name of its files.
#[derive(Debug)]
pub enum Figure {
    /// A table.
    ResultTable(&'static str, ResultTable),
    /// Curves.
    Chart(&'static str, Chart),
    /// Pictures of state values.
    Map(&'static str, Map),
    /// A map of worlds.
    Atlas(&'static str, Atlas),
    /// A reading of the clock. It differs from run to run, so it goes in no table and no file.
    Timing(String),
}

impl Figure {
    /// The name and contents of each of its files: every seed's numbers, and any plot of them.
    pub fn files(&self, seeds: &[u64]) -> Vec<(String, Result<Vec<u8>>)> {
        let (name, records, plot) = match self {
            Self::ResultTable(name, sheet) => (name, sheet.records(seeds), sheet.plot(seeds)),
            Self::Chart(name, chart) => (name, chart.records(seeds), Some(chart.plot(seeds))),
            Self::Map(name, map) => (name, map.records(seeds), Some(map.plot(seeds))),
            Self::Atlas(name, atlas) => (name, atlas.records(seeds), Some(atlas.plot(seeds))),
            Self::Timing(_) => return Vec::new(),
        };
        let mut files = vec![(format!("{name}.csv"), to_csv(&records))];
        files.extend(plot.map(|svg| (format!("{name}.svg"), svg.map(String::into_bytes))));
        files
    }
}
