//! A plot of one figure: a row for each variant, and a dot for each seed.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::numbers::Spread;
use super::page::{self, AXIS_ROOM, COLOURS, GRID, MARGIN};

const ROW_HEIGHT: u32 = 26;
const LABEL_WIDTH: i32 = 260;
const DOT_RADIUS: i32 = 4;
const DOT_OPACITY: f64 = 0.45;
/// How far the median's bar reaches each way, in rows.
const BAR_REACH: f64 = 0.36;

/// Draws labelled rows of values, from the top down.
pub fn plot(title: &str, axis: Axis, rows: &[(&str, Vec<f64>)], seeds: &[u64]) -> Result<String> {
    let key = format!("Dots: {}. Bar: median.", page::seed_names(seeds));
    let height = rows.len() as u32 * ROW_HEIGHT + AXIS_ROOM + 2 * MARGIN as u32;
    page::page(title, &key, height, |body| {
        let scale = axis.over(rows.iter().flat_map(|(_, values)| values).copied());
        let mut plot = ChartBuilder::on(body)
            .margin(MARGIN)
            .margin_left(LABEL_WIDTH)
            .margin_right(3 * MARGIN)
            .x_label_area_size(AXIS_ROOM)
            .build_cartesian_2d(scale, 0.0..rows.len() as f64)?;
        plot.configure_mesh()
            .max_light_lines(0)
            .disable_y_mesh()
            .bold_line_style(GRID)
            .label_style(page::font())
            .x_desc(axis.label)
            .x_label_formatter(&|&x| axis.tick(x))
            .draw()?;
        let across = plot.x_range();
        for (from_bottom, (label, values)) in rows.iter().rev().enumerate() {
            let (y, median) = (from_bottom as f64 + 0.5, Spread::of(values).median);
            let rule = PathElement::new([(across.start, y), (across.end, y)], GRID);
            let bar = [(median, y - BAR_REACH), (median, y + BAR_REACH)];
            let dot = |&x| Circle::new((x, y), DOT_RADIUS, COLOURS[0].mix(DOT_OPACITY).filled());
            plot.draw_series([rule])?;
            plot.draw_series(values.iter().map(dot))?;
            plot.draw_series([PathElement::new(bar, BLACK.stroke_width(2))])?;
            let height = plot.backend_coord(&(median, y)).1 - body.get_base_pixel().1;
            body.draw_text(label, &page::text(HPos::Left), (MARGIN, height))?;
        }
        Ok(())
    })
}
