//! The map of the bird's choices: one spacing across, and a row for each row.

use fledgling_core::game::{Frames, Pixels, World};

use super::canvas::{BODY_Y, Canvas, FOOTER_Y, HEIGHT, Surface};
use super::picture::{BrainView, Intent};

const MAP_WIDTH: i32 = 80;
/// The map is as high as the screen, so drifting hides a row or two. This shares the loss out.
const MAP_Y: i32 = -1;
/// The rows in one strip of shading.
const STRIP: usize = u8::BITS as usize;
const _: () = assert!(
    BrainView::TOP.to_bits() - BrainView::BOTTOM.to_bits()
        == BrainView::ROW_HEIGHT.to_bits() * BrainView::ROWS as i32
);

/// The shading of a flap, column by column: a chequer. Gliding is left dark.
const FLAP_SHADE: [u8; 4] = [0x55, 0xAA, 0x55, 0xAA];
/// The shading of a doomed place: sparse dots.
const DOOMED_SHADE: [u8; 4] = [0x11, 0x00, 0x44, 0x00];

/// The bird is a square, this far each way from its place.
const MARKER_REACH: i32 = 1;

const LEGEND_X: i32 = MAP_WIDTH + 4;
/// The side of a sample of shading in the legend.
const SWATCH: i32 = 7;
const LEGEND_PITCH: i32 = SWATCH + 1;

/// Draws the map and its legend.
pub fn draw(canvas: &mut Canvas<impl Surface>, brain: &BrainView) {
    let mut x = 0;
    for (count, column) in (1..).zip(&brain.columns) {
        let end = count * MAP_WIDTH / brain.columns.len() as i32;
        for (y, choices) in (MAP_Y..).step_by(STRIP).zip(column.chunks(STRIP)) {
            shade(canvas, x, end, y, choices);
        }
        x = end;
    }
    draw_pipe(canvas, brain.world);
    let x = MAP_WIDTH - across(brain.world, brain.frames_left);
    draw_marker(
        canvas,
        x.clamp(MARKER_REACH, MAP_WIDTH - 1),
        row(brain.clearance).clamp(MARKER_REACH, HEIGHT - 1 - MARKER_REACH),
    );
    draw_legend(canvas);
    if brain.hint {
        canvas.text(LEGEND_X, FOOTER_Y, "press:back");
    }
}

/// The columns that so many frames take.
fn across(world: World, frames: Frames) -> i32 {
    i32::from(frames) * MAP_WIDTH / i32::from(world.spacing())
}

/// The row that covers `clearance`.
fn row(clearance: Pixels) -> i32 {
    let depth = BrainView::TOP - Pixels::DELTA - clearance;
    MAP_Y + depth.to_bits() / BrainView::ROW_HEIGHT.to_bits()
}

/// Shades the columns from `x` to before `end` with one strip of choices.
fn shade(canvas: &mut Canvas<impl Surface>, x: i32, end: i32, y: i32, choices: &[Intent]) {
    let rows_of = |wanted| choices.iter().rfold(0, |bits, &it| bits << 1 | u8::from(it == wanted));
    let (flap, doomed) = (rows_of(Intent::Flap), rows_of(Intent::Doomed));
    for x in x..end {
        let phase = x as usize % FLAP_SHADE.len();
        canvas.strip(x, y, flap & FLAP_SHADE[phase] | doomed & DOOMED_SHADE[phase]);
    }
}

/// The outline of where the pipe kills, with a dark line inside to set it off from the shading.
fn draw_pipe(canvas: &mut Canvas<impl Surface>, world: World) {
    let width = across(world, world.danger());
    let x = MAP_WIDTH - width;
    let (upper, lower) = (row(world.gap_height()) - 1, row(Pixels::ZERO) + 1);
    let bottom = MAP_Y + BrainView::ROWS as i32;
    for (top, end, lip, inside) in [(MAP_Y, upper + 1, upper, -1), (lower, bottom, lower, 1)] {
        canvas.erase(x + 1, top, 1, end - top);
        canvas.erase(x, lip + inside, width, 1);
        canvas.fill(x, top, 1, end - top);
        canvas.fill(MAP_WIDTH - 1, top, 1, end - top);
        canvas.fill(x, lip, width, 1);
    }
}

/// A lit square in a dark one, which shows on any shading.
fn draw_marker(canvas: &mut Canvas<impl Surface>, x: i32, y: i32) {
    let (x, y, side) = (x - MARKER_REACH, y - MARKER_REACH, 2 * MARKER_REACH + 1);
    canvas.erase(x - 1, y - 1, side + 2, side + 2);
    canvas.fill(x, y, side, side);
}

fn draw_legend(canvas: &mut Canvas<impl Surface>) {
    canvas.large(LEGEND_X, 2, "Brain");
    let label_x = LEGEND_X + SWATCH + 3;
    let mut y = BODY_Y;
    for (choice, label) in
        [(Intent::Flap, "flap"), (Intent::Glide, "glide"), (Intent::Doomed, "doomed")]
    {
        shade(canvas, LEGEND_X, LEGEND_X + SWATCH, y, &[choice; SWATCH as usize]);
        canvas.text(label_x, y + 1, label);
        y += LEGEND_PITCH;
    }
    draw_marker(canvas, LEGEND_X + SWATCH / 2, y + SWATCH / 2);
    canvas.text(label_x, y + 1, "bird");
}
