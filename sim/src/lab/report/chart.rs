//! Curves: a line for each variant's median, in a band from its lowest seed to its highest.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::numbers::{Spread, short};
use super::page::{self, AXIS_ROOM, Area, COLOURS, GRID, MARGIN};
use super::runs::{CsvRows, Runs, header, record};

const HEIGHT: u32 = 350;
/// The least and the most room for a legend…
const LEGEND_WIDTHS: (u32, u32) = (220, 420);
/// …which takes about this much for each letter of its longest label.
const LETTER_WIDTH: u32 = 7;
const LEGEND_ROW: i32 = 22;
/// The length of a legend's sample of a line.
const SWATCH: i32 = 18;
const BAND_OPACITY: f64 = 0.13;
const RING_RADIUS: i32 = 5;

type Series = Vec<(f64, f64)>;

/// A plot of one quantity against another.
#[derive(Debug)]
pub struct Chart {
    title: String,
    x: Axis,
    y: Axis,
    lines: Vec<Runs<Series>>,
    /// A published figure, drawn across the plot.
    claim: Option<f64>,
    /// For each line, where play gave way to the search on each seed.
    play_ends: Vec<Series>,
}

impl Chart {
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, lines: Vec::new(), claim: None, play_ends: Vec::new() }
    }

    /// Adds a line for one variant. Every seed's curve has its points at the same x, until it ends.
    pub fn line<T>(mut self, label: &str, runs: &Runs<T>, curve: impl Fn(&T) -> Series) -> Self {
        let by_seed = runs.by_seed.iter().map(curve).collect();
        self.lines.push(Runs { label: label.to_owned(), by_seed });
        self
    }

    /// Adds a line for each variant, under its own label.
    pub fn lines<T>(self, variants: &[Runs<T>], curve: impl Fn(&T) -> Series) -> Self {
        variants.iter().fold(self, |chart, runs| chart.line(&runs.label, runs, &curve))
    }

    /// Marks the paper's figure.
    pub fn claim(self, value: f64) -> Self {
        Self { claim: Some(value), ..self }
    }

    /// Marks, on the line of each variant in turn, where play gave way to the search.
    pub fn play_ends<T>(
        self,
        variants: &[Runs<T>],
        end: impl Fn(&T) -> Option<(f64, f64)>,
    ) -> Self {
        let ends = |runs: &Runs<T>| runs.by_seed.iter().filter_map(&end).collect();
        Self { play_ends: variants.iter().map(ends).collect(), ..self }
    }

    pub(super) fn records(&self, seeds: &[u64]) -> CsvRows {
        let mut records = vec![header([self.x.label, self.y.label])];
        for line in &self.lines {
            for (&seed, curve) in seeds.iter().zip(&line.by_seed) {
                records.extend(curve.iter().map(|&(x, y)| record(&line.label, seed, &[x, y])));
            }
        }
        records
    }

    /// The chart as an SVG.
    pub fn plot(&self, seeds: &[u64]) -> Result<String> {
        let mut key = match seeds {
            [seed] => format!("Seed {seed}."),
            _ => format!("Line: median of {}. Band: lowest to highest.", page::seed_names(seeds)),
        };
        if self.play_ends.iter().any(|ends| !ends.is_empty()) {
            key += " Ring: play ends, and the search begins.";
        }
        let letters = self.lines.iter().map(|line| line.label.chars().count()).fold(0, usize::max);
        let legend_width = (letters as u32 + 4) * LETTER_WIDTH;
        let legend_width = legend_width.clamp(LEGEND_WIDTHS.0, LEGEND_WIDTHS.1);
        page::page(&self.title, &key, HEIGHT, |body| {
            let (plot, legend) = body.split_horizontally(page::WIDTH - legend_width);
            self.draw(&plot)?;
            self.draw_legend(&legend)
        })
    }

    fn draw(&self, area: &Area) -> Result<()> {
        let points = || self.lines.iter().flat_map(|line| line.by_seed.iter().flatten());
        let x = self.x.over(points().map(|point| point.0));
        let y = self.y.over(points().map(|point| point.1).chain(self.claim));
        let across = x.range();
        let mut plot = ChartBuilder::on(area)
            .margin(MARGIN)
            .x_label_area_size(AXIS_ROOM)
            .y_label_area_size(2 * AXIS_ROOM)
            .build_cartesian_2d(x, y)?;
        plot.configure_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(page::font())
            .x_desc(self.x.label)
            .y_desc(self.y.label)
            .x_label_formatter(&|&x| self.x.tick(x))
            .y_label_formatter(&|&y| self.y.tick(y))
            .draw()?;
        let spreads: Vec<_> = self.lines.iter().map(|line| spreads(&line.by_seed)).collect();
        for (line, colour) in spreads.iter().zip(COLOURS) {
            let top = line.iter().map(|&(x, spread)| (x, spread.highest));
            let bottom = line.iter().rev().map(|&(x, spread)| (x, spread.lowest));
            let band: Series = top.chain(bottom).collect();
            plot.draw_series([Polygon::new(band, colour.mix(BAND_OPACITY))])?;
        }
        for (line, colour) in spreads.iter().zip(COLOURS) {
            let medians: Series = line.iter().map(|&(x, spread)| (x, spread.median)).collect();
            plot.draw_series([PathElement::new(medians, colour.stroke_width(2))])?;
        }
        for (ends, colour) in self.play_ends.iter().zip(COLOURS).filter(|it| !it.0.is_empty()) {
            let (xs, ys): (Vec<_>, Vec<_>) = ends.iter().copied().unzip();
            let middle = (Spread::of(&xs).median, Spread::of(&ys).median);
            let rings = [WHITE.filled(), colour.stroke_width(2)];
            plot.draw_series(rings.map(|style| Circle::new(middle, RING_RADIUS, style)))?;
        }
        let level = |y| PathElement::new([(across.start, y), (across.end, y)], BLACK);
        plot.draw_series(self.claim.map(level))?;
        Ok(())
    }

    fn draw_legend(&self, area: &Area) -> Result<()> {
        let lines = self.lines.iter().zip(COLOURS);
        let entries = lines.map(|(line, colour)| (line.label.clone(), colour.stroke_width(3)));
        let claim = self.claim.map(|value| (format!("the paper's {}", short(value)), BLACK.into()));
        for (row, (label, style)) in (1..).zip(entries.chain(claim)) {
            let y = row * LEGEND_ROW;
            area.draw(&PathElement::new([(0, y), (SWATCH, y)], style))?;
            area.draw_text(&label, &page::text(HPos::Left), (SWATCH + 6, y))?;
        }
        Ok(())
    }
}

/// The spread over the seeds at each x of the longest curve. A shorter one stays where it ended.
fn spreads(curves: &[Series]) -> Vec<(f64, Spread)> {
    let end = |curve: &Series| curve.last().map_or(0.0, |point| point.0);
    let longest = curves.iter().max_by(|one, other| end(one).total_cmp(&end(other)));
    let spread = |(index, &(x, _)): (usize, &(f64, f64))| {
        let ys: Vec<_> = curves.iter().map(|curve| curve[index.min(curve.len() - 1)].1).collect();
        (x, Spread::of(&ys))
    };
    longest.into_iter().flatten().enumerate().map(spread).collect()
}
