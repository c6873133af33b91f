//! The learning curve, on a logarithmic scale so that the first pipes show beside the thousands.

use super::canvas::{BODY_Y, Canvas, FOOTER_Y, LINE, Target, WIDTH};
use super::{CurveView, art, font, number};

/// The plot's first column, after the labels of its scale.
const LEFT: i32 = 19;
/// The plot ends under the middle of the crown.
const PLOT_WIDTH: i32 = WIDTH - art::LARGE_CROWN.width() / 2 - LEFT;
/// The row of a life with no pipes.
const BOTTOM: i32 = FOOTER_Y - 3;
const PLOT_HEIGHT: i32 = BOTTOM - (BODY_Y + LINE + 1);
/// The scale reaches at least this far, so that a poor bird looks poor.
const LEAST_TOP: u32 = 100;
const GRID_STEP: i32 = 6;
/// Half the height of a label.
const LABEL_RISE: i32 = 2;
/// The column of the count of pipes, clear of the longest count of lives.
const PIPES_X: i32 = 45;
/// The fraction bits of a [`level`].
const LEVEL_BITS: u32 = 4;

/// Draws the curve and its figures.
pub fn draw(canvas: &mut Canvas<impl Target>, curve: &CurveView) {
    canvas.text(0, 0, &number::join(&[&number::short(curve.lives), " lives"]));
    canvas.text(PIPES_X, 0, &number::join(&[&number::short(curve.pipes), " pipes"]));
    canvas.text_right(0, &number::duration(curve.seconds));
    canvas.text(0, LINE, "seed");
    canvas.text(LEFT, LINE, &number::full(curve.seed));
    canvas.text(LEFT, BODY_Y, "pipes a life");
    if curve.hint {
        canvas.footer("press: back", None);
    }

    let top = curve.points.iter().copied().fold(LEAST_TOP, u32::max);
    let full_scale = level(top);
    let row = |pipes| BOTTOM - level(pipes) * PLOT_HEIGHT / full_scale;
    draw_scale(canvas, top, row);
    draw_steps(canvas, &curve.points, row);

    if curve.proved {
        let x = WIDTH - art::LARGE_CROWN.width();
        canvas.sprite(x, BODY_Y, &art::LARGE_CROWN);
        canvas.text(x - font::width("proved "), BODY_Y, "proved");
        for y in (BODY_Y + LINE..BOTTOM).step_by(2) {
            canvas.strip(LEFT + PLOT_WIDTH - 1, y, 1);
        }
    }
}

/// The logarithm of `pipes + 1` to base 2, taken as straight between the powers of two.
fn level(pipes: u32) -> i32 {
    let value = pipes.saturating_add(1);
    let below_leading_one = value << value.leading_zeros() << 1;
    (value.ilog2() << LEVEL_BITS | below_leading_one >> (u32::BITS - LEVEL_BITS)) as i32
}

/// The axes, and a dotted line at each power of ten whose label has room.
fn draw_scale(canvas: &mut Canvas<impl Target>, top: u32, row: impl Fn(u32) -> i32) {
    canvas.fill(LEFT - 1, BOTTOM - PLOT_HEIGHT, 1, PLOT_HEIGHT + 1);
    let (mut mark, mut free_row) = (Some(0), BOTTOM);
    while let Some(pipes) = mark.filter(|&pipes| pipes <= top) {
        let y = row(pipes);
        if y <= free_row {
            let label = number::short(pipes.into());
            canvas.text(LEFT - 2 - font::width(&label), y - LABEL_RISE, &label);
            canvas.dots(LEFT, y, LEFT + PLOT_WIDTH, GRID_STEP);
            free_row = y - LINE;
        }
        mark = pipes.max(1).checked_mul(10);
    }
}

/// Each point is a level step, joined upright to the one before.
fn draw_steps(canvas: &mut Canvas<impl Target>, points: &[u32], row: impl Fn(u32) -> i32) {
    let (mut x, mut before) = (LEFT, None);
    for (count, &pipes) in (1..).zip(points) {
        let (end, y) = (LEFT + count * PLOT_WIDTH / points.len() as i32, row(pipes));
        let from = before.replace(y).unwrap_or(y);
        canvas.fill(x, y.min(from), 1, (y - from).abs() + 1);
        canvas.fill(x, y, end - x, 1);
        x = end;
    }
}
