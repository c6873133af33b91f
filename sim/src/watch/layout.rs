//! Where things go in the window: the screen as large as fits, a column beside it, a status below.
//!
//! Lengths are before zooming. Every zoom is a whole number, which keeps the pixels crisp.

use fledgling_app::screen::Framebuffer;

use super::canvas::{CHARACTER, Canvas, Ink, LINE};
use super::wrap;
use crate::show::Sheet;

/// The window's first size. It fits a display of 1280 × 720.
pub const SIZE: (usize, usize) = (1200, 550);

const MARGIN: usize = 8;
const TITLES: [&str; 2] = ["Learning curve", "Where it would flap"];
/// A chart with its title, and the room below it.
const CHART: usize = LINE + Framebuffer::HEIGHT + MARGIN;
/// The width of the keys' names, with the room after them.
const KEY_NAMES: usize = 6 * CHARACTER;
const MOST_KEYS: usize = 6;
const STATUS_LINES: usize = 2;
/// The width and the height that are not the screen's.
const AROUND: (usize, usize) = (Framebuffer::WIDTH + 3 * MARGIN, STATUS_LINES * LINE + 2 * MARGIN);
/// The height of the column.
const COLUMN: usize = 2 * CHART + MOST_KEYS * LINE;
/// The column grows only once the screen can be this many times its width.
const PROMINENCE: usize = 3;

/// Lays a sheet out in a window of this size.
pub fn draw(sheet: &Sheet, (width, height): (usize, usize)) -> Canvas {
    let least = (AROUND.0 + PROMINENCE * Framebuffer::WIDTH, AROUND.1 + COLUMN);
    let zoom = (width / least.0).min(height / least.1).max(1);
    let room = (width.saturating_sub(AROUND.0 * zoom), height.saturating_sub(AROUND.1 * zoom));
    let large = (room.0 / Framebuffer::WIDTH).min(room.1 / Framebuffer::HEIGHT).max(1);
    let screen = (Framebuffer::WIDTH * large, Framebuffer::HEIGHT * large);
    let (margin, body) = (MARGIN * zoom, screen.1.max(COLUMN * zoom));
    let left = margin + room.0.saturating_sub(screen.0) / 2;
    let top = margin + room.1.saturating_sub(body) / 2;

    let mut canvas = Canvas::new(width, height);
    canvas.panel((left, top), large, &sheet.screen, Ink::Lit);
    draw_column(&mut canvas, (left + screen.0 + margin, top), zoom, sheet);

    let mut at = (left, top + screen.1 + margin);
    if let Some(banner) = &sheet.banner {
        canvas.text(at, zoom, banner, Ink::Accent);
        at.0 += (banner.len() + 2) * CHARACTER * zoom;
    }
    let characters = (left + screen.0).saturating_sub(at.0) / (CHARACTER * zoom);
    for line in wrap(&sheet.status, characters) {
        canvas.text(at, zoom, &line, if sheet.alarm { Ink::Alarm } else { Ink::Text });
        at.1 += LINE * zoom;
    }
    canvas
}

fn draw_column(canvas: &mut Canvas, (x, mut y): (usize, usize), zoom: usize, sheet: &Sheet) {
    for (title, chart) in TITLES.iter().zip(&sheet.charts) {
        canvas.text((x, y), zoom, title, Ink::Text);
        canvas.panel((x, y + LINE * zoom), zoom, chart, Ink::Chart);
        y += CHART * zoom;
    }
    for (name, effect) in &sheet.keys {
        canvas.text((x, y), zoom, name, Ink::Accent);
        canvas.text((x + KEY_NAMES * zoom, y), zoom, effect, Ink::Text);
        y += LINE * zoom;
    }
}
