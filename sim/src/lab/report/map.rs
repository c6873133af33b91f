//! State values as a picture: a panel for each variant, and a coloured tile for each state.

use std::collections::BTreeMap;

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::numbers::{ends, short};
use super::page::{self, AXIS_ROOM, Area, MARGIN};
use super::{Figure, Records, Runs, header, record};

const HEIGHT: u32 = 400;
const LEGEND_WIDTH: u32 = 90;
/// The legend is a stack of this many tiles…
const SHADES: i32 = 8;
/// …of this size.
const SHADE_SIZE: i32 = 24;

/// The value at each dx and dy that a bird has met.
pub type Values = BTreeMap<(i32, i32), f64>;

/// Pictures of the first seed's values. A mean over the seeds would hide how ragged they are.
#[derive(Debug)]
pub struct Map {
    pub title: &'static str,
    pub panels: Vec<Runs<Values>>,
}

impl Map {
    pub fn named(self, name: &'static str) -> Figure {
        Figure::Map(name, self)
    }

    pub(super) fn records(&self, seeds: &[u64]) -> Records {
        let mut records = vec![header(["dx", "dy", "value"])];
        for panel in &self.panels {
            for (&seed, values) in seeds.iter().zip(&panel.by_seed) {
                for (&(dx, dy), &value) in values {
                    records.push(record(&panel.label, seed, &[dx.into(), dy.into(), value]));
                }
            }
        }
        records
    }

    pub(super) fn plot(&self, seeds: &[u64]) -> Result<String> {
        let key = format!("Seed {}. The bird flies to the right. White: never met.", seeds[0]);
        let tiles = || self.panels.iter().flat_map(|panel| &panel.by_seed[0]);
        let (least, most) = ends(tiles().map(|(_, &value)| value));
        let colour = |value| ViridisRGB::get_color_normalized(value, least, most).filled();
        let (near, far) = ends(tiles().map(|(&(dx, _), _)| dx.into()));
        let (above, below) = ends(tiles().map(|(&(_, dy), _)| dy.into()));
        page::page(self.title, &key, HEIGHT, |body| {
            let (panels, legend) = body.split_horizontally(page::WIDTH - LEGEND_WIDTH);
            let areas = panels.split_evenly((1, self.panels.len()));
            for (area, panel) in areas.iter().zip(&self.panels) {
                // Both axes are negated, so that the pipe is on the right and down is down.
                let mut plot = ChartBuilder::on(area)
                    .caption(&panel.label, page::font())
                    .margin(MARGIN)
                    .set_left_and_bottom_label_area_size(AXIS_ROOM)
                    .build_cartesian_2d(-far - 0.5..0.5 - near, -below - 0.5..0.5 - above)?;
                plot.configure_mesh()
                    .disable_mesh()
                    .label_style(page::font())
                    .x_desc("dx: columns to the pipe")
                    .y_desc("dy: rows below the gap's middle")
                    .x_label_formatter(&|x| short(0.0 - x))
                    .y_label_formatter(&|y| short(0.0 - y))
                    .draw()?;
                plot.draw_series(panel.by_seed[0].iter().map(|(&(dx, dy), &value)| {
                    let (x, y) = (f64::from(-dx), f64::from(-dy));
                    Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], colour(value))
                }))?;
            }
            draw_legend(&legend, (least, most), colour)
        })
    }
}

fn draw_legend(
    area: &Area,
    (least, most): (f64, f64),
    colour: impl Fn(f64) -> ShapeStyle,
) -> Result<()> {
    let style = page::text(HPos::Left);
    area.draw_text("max Q", &style, (0, SHADE_SIZE))?;
    for shade in 0..SHADES {
        let value = most - (most - least) * f64::from(shade) / f64::from(SHADES - 1);
        let top = (shade + 2) * SHADE_SIZE;
        area.draw(&Rectangle::new([(0, top), (SHADE_SIZE, top + SHADE_SIZE)], colour(value)))?;
        area.draw_text(&format!("{value:.1}"), &style, (SHADE_SIZE + 6, top + SHADE_SIZE / 2))?;
    }
    Ok(())
}
