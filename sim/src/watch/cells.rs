//! A sheet as lines of characters: in half blocks where there is room, and otherwise in braille.

use fledgling_core::screen::Framebuffer;

use super::sheet::{Sheet, wrap};

/// The lines below the screen: its caption, the keys and the status.
const TEXT_LINES: usize = 3;
/// The room between the screen and the charts.
const GUTTER: &str = "  ";

/// A way to show a block of pixels as one character.
struct Glyphs {
    /// For each pixel of the block, by row and column, its bit in the character's number.
    bits: &'static [&'static [u8]],
    character: fn(u8) -> char,
}

const HALF_BLOCKS: Glyphs =
    Glyphs { bits: &[&[0], &[1]], character: |bits| [' ', '▀', '▄', '█'][usize::from(bits)] };

/// Unicode numbers the dots down each column, but for the bottom row, which came later.
const BRAILLE: Glyphs = Glyphs {
    bits: &[&[0, 3], &[1, 4], &[2, 5], &[6, 7]],
    // Some fonts draw the empty pattern as eight rings.
    character: |bits| char::from_u32(0x2800 + u32::from(bits)).filter(|_| bits != 0).unwrap_or(' '),
};

impl Glyphs {
    /// The columns and rows that a frame takes.
    fn size(&self) -> (usize, usize) {
        (Framebuffer::WIDTH / self.bits[0].len(), Framebuffer::HEIGHT / self.bits.len())
    }

    fn lines(&self, frame: &Framebuffer) -> Vec<String> {
        let cell = |column: usize, row: usize| {
            let mut number = 0;
            for (y, bits) in (row * self.bits.len()..).zip(self.bits) {
                for (x, bit) in (column * bits.len()..).zip(*bits) {
                    number |= u8::from(frame.pixel(x, y)) << bit;
                }
            }
            (self.character)(number)
        };
        let (columns, rows) = self.size();
        (0..rows).map(|row| (0..columns).map(|column| cell(column, row)).collect()).collect()
    }
}

/// Lays a sheet out in at most this many columns and rows.
pub(super) fn lines(sheet: &Sheet, (columns, rows): (usize, usize)) -> Vec<String> {
    let fits = |glyphs: &Glyphs| glyphs.size().0 <= columns && glyphs.size().1 + TEXT_LINES <= rows;
    let small = BRAILLE.size();
    let Some(glyphs) = [HALF_BLOCKS, BRAILLE].into_iter().find(fits) else {
        let (width, height) = (small.0, small.1 + TEXT_LINES);
        let plea = format!("Too small: make this terminal {width} x {height} or more. Q quits.");
        return wrap(&plea, columns).into_iter().take(rows).collect();
    };
    let mut lines = glyphs.lines(&sheet.screen);
    if glyphs.size().0 + GUTTER.len() + small.0 <= columns {
        let charts = sheet.charts.iter().flat_map(|chart| BRAILLE.lines(chart));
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
