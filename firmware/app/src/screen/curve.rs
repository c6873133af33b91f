//! The learning curve, on a logarithmic scale so that the first pipes show at all.

use super::canvas::{BODY_Y, Canvas, FOOTER_Y, LINE, Surface, WIDTH};
use super::{CurveView, art, font, number};
use crate::save::Curve;

/// The plot's first column, after the labels of its scale.
const LEFT: i32 = 10;
/// The plot ends under the middle of the crown.
const PLOT_WIDTH: i32 = WIDTH - art::LARGE_CROWN.width() / 2 - LEFT;
/// The row of a flight with no pipes.
const BOTTOM: i32 = FOOTER_Y - 3;
const PLOT_HEIGHT: i32 = BOTTOM - (BODY_Y + LINE + 1);
const GRID_STEP: i32 = 6;
/// Half the height of a label.
const LABEL_RISE: i32 = 2;
/// The fraction bits of a [`level`].
const LEVEL_BITS: u32 = 4;

/// Draws the curve and its figures.
pub fn draw(canvas: &mut Canvas<impl Surface>, view: &CurveView) {
    canvas.text(0, 0, &number::join(&[&number::short(view.crashes), " crashes"]));
    canvas.text_right(0, &number::join(&[&number::short(view.mended), " mended"]));
    let time = number::duration(view.curve.seconds().into());
    canvas.text(0, LINE, &number::join(&["seed ", &number::full(view.seed)]));
    canvas.erase(WIDTH - font::width(&time) - 2, LINE, WIDTH, LINE);
    canvas.text_right(LINE, &time);
    canvas.text(LEFT, BODY_Y, "pipes a test flight");
    if view.hint {
        canvas.footer("press: back", None);
    }
    draw_scale(canvas);
    draw_steps(canvas, view.curve.points());

    if view.proved {
        let x = WIDTH - art::LARGE_CROWN.width();
        canvas.sprite(x, BODY_Y, &art::LARGE_CROWN);
        for y in (BODY_Y + LINE..BOTTOM).step_by(2) {
            canvas.strip(LEFT + PLOT_WIDTH - 1, y, 1);
        }
    }
}

/// The logarithm of `pipes` and one a flight more, to base 2, taken as straight between its powers.
const fn level(pipes: u8) -> i32 {
    let value = pipes as u32 + Curve::FLIGHTS as u32;
    let below_leading_one = value << value.leading_zeros() << 1;
    (value.ilog2() << LEVEL_BITS | below_leading_one >> (u32::BITS - LEVEL_BITS)) as i32
}

/// The row for a test in which so many pipes were passed in all.
fn row(pipes: u8) -> i32 {
    const FULL_SCALE: i32 = level(Curve::FLIGHTS * Curve::PIPES) - level(0);
    BOTTOM - (level(pipes) - level(0)) * PLOT_HEIGHT / FULL_SCALE
}

/// The axis, and a dotted line at a few scores.
fn draw_scale(canvas: &mut Canvas<impl Surface>) {
    canvas.fill(LEFT - 1, BOTTOM - PLOT_HEIGHT, 1, PLOT_HEIGHT + 1);
    for pipes in [0, 3, 10, Curve::PIPES] {
        let (y, label) = (row(pipes * Curve::FLIGHTS), number::short(pipes.into()));
        canvas.text(LEFT - 2 - font::width(&label), y - LABEL_RISE, &label);
        canvas.dots(LEFT, y, LEFT + PLOT_WIDTH, GRID_STEP);
    }
}

/// Each point is a level step, joined upright to the one before.
fn draw_steps(canvas: &mut Canvas<impl Surface>, points: &[u16]) {
    let (mut x, mut before) = (LEFT, None);
    for (count, &pipes) in (1..).zip(points) {
        let (end, y) = (LEFT + count * PLOT_WIDTH / points.len() as i32, row(pipes as u8));
        let from = before.replace(y).unwrap_or(y);
        canvas.fill(x, y.min(from), 1, (y - from).abs() + 1);
        canvas.fill(x, y, end - x, 1);
        x = end;
    }
}
