//! A sheet as lines of characters: in half blocks where there is room, and otherwise in braille.

use fledgling_app::screen::{Framebuffer, Glyphs};

use super::wrap;
use crate::show::Sheet;

/// The lines below the screen: its caption, the keys and the status.
const TEXT_LINES: usize = 3;
/// The room between the screen and the charts.
const GUTTER: &str = "  ";

fn draw(glyphs: Glyphs, frame: &Framebuffer) -> Vec<String> {
    (0..glyphs.size().1).map(|row| glyphs.line(frame, row).collect()).collect()
}

/// Lays a sheet out in at most this many columns and rows.
pub(super) fn lines(sheet: &Sheet, (columns, rows): (usize, usize)) -> Vec<String> {
    let fits = |glyphs: &Glyphs| glyphs.size().0 <= columns && glyphs.size().1 + TEXT_LINES <= rows;
    let small = Glyphs::Braille.size();
    let Some(glyphs) = [Glyphs::HalfBlocks, Glyphs::Braille].into_iter().find(fits) else {
        let (width, height) = (small.0, small.1 + TEXT_LINES);
        let plea = format!("Too small: make this terminal {width} x {height} or more. Q quits.");
        return wrap(&plea, columns).into_iter().take(rows).collect();
    };
    let mut lines = draw(glyphs, &sheet.screen);
    if glyphs.size().0 + GUTTER.len() + small.0 <= columns {
        let charts = sheet.charts.iter().flat_map(|chart| draw(Glyphs::Braille, chart));
        lines.iter_mut().zip(charts).for_each(|(line, chart)| line.extend([GUTTER, &chart]));
    }

    let banner = sheet.banner.as_ref().map_or(String::new(), |banner| format!("** {banner} **  "));
    let keys: Vec<_> = sheet.keys.iter().map(|(name, effect)| format!("{name} {effect}")).collect();
    let mut text = [banner + &sheet.caption, keys.join("  ")].to_vec();
    text.iter_mut().for_each(|line| *line = line.chars().take(columns).collect());
    text.extend(wrap(&sheet.status, columns));
    if lines.len() + text.len() < rows {
        lines.push(String::new());
    }
    lines.into_iter().chain(text).take(rows).collect()
}
