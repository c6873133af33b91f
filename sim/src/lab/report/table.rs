//! Tables: a row for each variant, and a column for each figure.

use std::iter;

use anyhow::Result;

use super::axis::Axis;
use super::dots;
use super::numbers::Summary;
use super::runs::{CsvRows, Runs, header, record, to_csv};

/// A figure's name, how it is summed up over the seeds, and how it is read from one run.
#[derive(Debug)]
pub struct Column<T>(pub &'static str, pub Summary, pub fn(&T) -> f64);

/// A table.
#[derive(Debug)]
pub struct ResultTable {
    title: String,
    columns: Vec<(&'static str, Summary)>,
    rows: Vec<Runs<Vec<f64>>>,
    /// The title and axis of a plot of the last column.
    plot: Option<(&'static str, Axis)>,
}

impl ResultTable {
    pub fn new<T>(title: impl Into<String>, variants: &[Runs<T>], columns: &[Column<T>]) -> Self {
        let read = |run| columns.iter().map(|Column(_, _, read)| read(run)).collect();
        let rows = variants.iter().map(|runs| Runs {
            label: runs.label.clone(),
            by_seed: runs.by_seed.iter().map(read).collect(),
        });
        Self {
            title: title.into(),
            columns: columns.iter().map(|&Column(name, summary, _)| (name, summary)).collect(),
            rows: rows.collect(),
            plot: None,
        }
    }

    /// Also plots the last column, with a dot for each seed.
    pub fn plotted(self, title: &'static str, axis: Axis) -> Self {
        Self { plot: Some((title, axis)), ..self }
    }

    /// The table as it is printed.
    pub fn text(&self) -> String {
        let names = self.columns.iter().map(|(name, _)| name.to_string());
        let mut lines: CsvRows = vec![iter::once(String::new()).chain(names).collect()];
        for row in &self.rows {
            let cells = self.columns.iter().enumerate().map(|(at, it)| it.1.of(&column(row, at)));
            lines.push(iter::once(row.label.clone()).chain(cells).collect());
        }
        let width = |at: usize| lines.iter().map(|line| line[at].chars().count()).max();
        let pad = |(at, cell)| format!("{cell:<0$}", width(at).unwrap_or_default());
        let lines = lines.iter().map(|line| {
            line.iter().enumerate().map(pad).collect::<Vec<_>>().join("   ").trim_end().to_owned()
        });
        iter::once(self.title.clone()).chain(lines).collect::<Vec<_>>().join("\n")
    }

    /// Every seed's figures, as a CSV file.
    pub fn csv(&self, seeds: &[u64]) -> Result<Vec<u8>> {
        to_csv(&self.records(seeds))
    }

    pub(super) fn records(&self, seeds: &[u64]) -> CsvRows {
        let runs = self.rows.iter().flat_map(|row| {
            seeds.iter().zip(&row.by_seed).map(|(&seed, run)| record(&row.label, seed, run))
        });
        iter::once(header(self.columns.iter().map(|(name, _)| *name))).chain(runs).collect()
    }

    pub(super) fn plot(&self, seeds: &[u64]) -> Option<Result<String>> {
        let ((title, axis), last) = (self.plot?, self.columns.len() - 1);
        let rows: Vec<_> = self.rows.iter().map(|row| (&*row.label, column(row, last))).collect();
        Some(dots::plot(title, axis, &rows, seeds))
    }
}

/// One figure of a row, for each seed.
fn column(row: &Runs<Vec<f64>>, at: usize) -> Vec<f64> {
    row.by_seed.iter().map(|run| run[at]).collect()
}
