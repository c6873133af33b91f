//! The few cheap strokes that every view is made of.

use core::iter;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, renderer::TextRenderer};

use super::font;
use super::framebuffer::Framebuffer;
use super::picture::Drift;
use super::sprite::Sprite;

/// The columns that stay on the screen at any drift.
pub const WIDTH: i32 = Framebuffer::WIDTH as i32 - Drift::MAX as i32;
/// The rows that stay on the screen at any drift.
pub const HEIGHT: i32 = Framebuffer::HEIGHT as i32 - Drift::MAX as i32;
/// The first row below the yellow band of a two-colour panel.
pub const BODY_Y: i32 = 16;
/// The row of the hint along the bottom.
pub const FOOTER_Y: i32 = HEIGHT - 5;
/// From one line of small text to the next.
pub const LINE: i32 = 7;
/// The height of a progress bar.
const BAR_HEIGHT: i32 = 3;
/// The font of headings and menus.
const LARGE: &MonoFont = &FONT_6X10;
/// How much bigger than small text a score is.
const SCORE_SCALE: i32 = 2;

/// Anything that a picture can be drawn on.
pub trait Surface: DrawTarget<Color = BinaryColor> {}

impl<D: DrawTarget<Color = BinaryColor>> Surface for D {}

/// A target, shifted by the drift. It keeps the first error, so that layouts read as plain lists.
pub struct Canvas<'a, D: Surface> {
    target: &'a mut D,
    origin: Point,
    result: Result<(), D::Error>,
}

impl<'a, D: Surface> Canvas<'a, D> {
    /// Clears `target` for a new picture.
    pub fn blank(target: &'a mut D, drift: Drift) -> Self {
        let origin = Point::new(drift.x.min(Drift::MAX).into(), drift.y.min(Drift::MAX).into());
        Self { result: target.clear(BinaryColor::Off), target, origin }
    }

    /// Whether all of it was drawn.
    pub fn finish(self) -> Result<(), D::Error> {
        self.result
    }

    fn at(&mut self, x: i32, y: i32, draw: impl FnOnce(&mut D, Point) -> Result<(), D::Error>) {
        if self.result.is_ok() {
            self.result = draw(self.target, self.origin + Point::new(x, y));
        }
    }

    fn rectangle(&mut self, x: i32, y: i32, width: i32, height: i32, color: BinaryColor) {
        let size = Size::new(width.max(0) as u32, height.max(0) as u32);
        self.at(x, y, |target, corner| target.fill_solid(&Rectangle::new(corner, size), color));
    }

    /// Lights a rectangle.
    pub fn fill(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.rectangle(x, y, width, height, BinaryColor::On);
    }

    /// Darkens a rectangle.
    pub fn erase(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.rectangle(x, y, width, height, BinaryColor::Off);
    }

    /// A dark rectangle with a lit edge.
    pub fn outline(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.fill(x, y, width, height);
        self.erase(x + 1, y + 1, width - 2, height - 2);
    }

    /// Lights up to eight pixels down a column, with bit 0 at the top.
    pub fn strip(&mut self, x: i32, y: i32, mut bits: u8) {
        self.at(x, y, |target, mut point| {
            target.draw_iter(iter::from_fn(|| {
                while bits != 0 {
                    let (lit, pixel) = (bits & 1 == 1, Pixel(point, BinaryColor::On));
                    bits >>= 1;
                    point.y += 1;
                    if lit {
                        return Some(pixel);
                    }
                }
                None
            }))
        });
    }

    /// Lights every `step`th pixel of a row, from `x` to before `end`.
    pub fn dots(&mut self, mut x: i32, y: i32, end: i32, step: i32) {
        while x < end {
            self.strip(x, y, 1);
            x += step;
        }
    }

    /// Lights a sprite's pixels, and leaves the rest alone.
    pub fn sprite(&mut self, x: i32, y: i32, sprite: &Sprite) {
        for (x, &bits) in (x..).zip(sprite.columns()) {
            self.strip(x, y, bits);
        }
    }

    /// Small text that starts at `x`.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str) {
        for glyph in font::glyphs(text) {
            self.sprite(x, y, glyph);
            x += glyph.width() + font::SPACING;
        }
    }

    /// Small text that ends at the right edge.
    pub fn text_right(&mut self, y: i32, text: &str) {
        self.text(WIDTH - font::width(text), y, text);
    }

    /// Small text with its middle at `x`.
    pub fn text_centred(&mut self, x: i32, y: i32, text: &str) {
        self.text(x - font::width(text) / 2, y, text);
    }

    /// Text in cells of 6 × 10, [`large_width`] across.
    pub fn large(&mut self, x: i32, y: i32, text: &str) {
        let style = MonoTextStyle::new(LARGE, BinaryColor::On);
        self.at(x, y, |target, at| style.draw_string(text, at, Baseline::Top, target).map(drop));
    }

    /// Large text in the middle of the screen.
    pub fn heading(&mut self, y: i32, text: &str) {
        self.large((WIDTH - large_width(text)) / 2, y, text);
    }

    /// Small text at twice the size, [`score_width`] across.
    pub fn score(&mut self, mut x: i32, y: i32, text: &str) {
        for glyph in font::glyphs(text) {
            self.enlarged(x, y, SCORE_SCALE, glyph);
            x += (glyph.width() + font::SPACING) * SCORE_SCALE;
        }
    }

    /// A sprite with each pixel `scale` wide.
    pub fn enlarged(&mut self, mut x: i32, y: i32, scale: i32, sprite: &Sprite) {
        for bits in sprite.columns() {
            for row in (0..u8::BITS as i32).filter(|row| bits >> row & 1 == 1) {
                self.fill(x, y + row * scale, scale, scale);
            }
            x += scale;
        }
    }

    /// A dotted track from `x` to the right edge, covered by a bar as far as `percent`.
    pub fn bar(&mut self, x: i32, y: i32, percent: u8) {
        self.dots(x, y + BAR_HEIGHT / 2, WIDTH, 2);
        self.fill(x, y, (WIDTH - x) * i32::from(percent.min(100)) / 100, BAR_HEIGHT);
        self.fill(WIDTH - 1, y, 1, BAR_HEIGHT);
    }

    /// The bottom line: the progress of a hold if there is one, or else the hint.
    pub fn footer(&mut self, hint: &str, hold: Option<u8>) {
        match hold {
            Some(percent) => self.bar(0, FOOTER_Y + 1, percent),
            None => self.text_centred(WIDTH / 2, FOOTER_Y, hint),
        }
    }
}

/// The width of text drawn by [`Canvas::large`], whose cells end in a dark column.
pub fn large_width(text: &str) -> i32 {
    text.len() as i32 * LARGE.character_size.width as i32 - 1
}

/// The width of text drawn by [`Canvas::score`].
pub fn score_width(text: &str) -> i32 {
    font::width(text) * SCORE_SCALE
}
