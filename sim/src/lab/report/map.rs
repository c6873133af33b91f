//! State values as a picture: a facet for each variant, and a coloured tile for each state.

use std::collections::BTreeMap;

use anyhow::Result;

use super::numbers::short;
use super::page;
use super::runs::{CsvRows, Runs, header, record};
use super::tiles::{Extent, HEIGHT, LEGEND_WIDTH, Tile};

/// The value at each dx and dy that a bird has met.
pub type Values = BTreeMap<(i32, i32), f64>;

/// Pictures of the first seed's values. A mean over the seeds would hide how ragged they are.
#[derive(Debug)]
pub struct Map {
    pub title: &'static str,
    pub facets: Vec<Runs<Values>>,
}

impl Map {
    pub(super) fn records(&self, seeds: &[u64]) -> CsvRows {
        let mut records = vec![header(["dx", "dy", "value"])];
        for facet in &self.facets {
            for (&seed, values) in seeds.iter().zip(&facet.by_seed) {
                for (&(dx, dy), &value) in values {
                    records.push(record(&facet.label, seed, &[dx.into(), dy.into(), value]));
                }
            }
        }
        records
    }

    pub(super) fn plot(&self, seeds: &[u64]) -> Result<String> {
        let key = format!("Seed {}. The bird flies to the right. White: never met.", seeds[0]);
        let tile = |(&(dx, dy), &value): (&(i32, i32), &f64)| {
            let (across, up) = (f64::from(dx), f64::from(-dy));
            Tile { across: (across + 0.5, across - 0.5), up: (up - 0.5, up + 0.5), value }
        };
        let tiles: Vec<Vec<_>> =
            self.facets.iter().map(|facet| facet.by_seed[0].iter().map(tile).collect()).collect();
        let extent = Extent::around(&tiles.concat());
        let labels = ["dx: columns to the pipe", "dy: rows below the gap's middle"];
        page::page(self.title, &key, HEIGHT, |body| {
            let (facets, legend) = body.split_horizontally(page::WIDTH - LEGEND_WIDTH);
            let areas = facets.split_evenly((1, self.facets.len()));
            for ((area, facet), tiles) in areas.iter().zip(&self.facets).zip(&tiles) {
                extent.draw(area, &facet.label, labels, |up| short(0.0 - up), tiles)?;
            }
            extent.draw_legend(&legend, "max Q")
        })
    }
}
