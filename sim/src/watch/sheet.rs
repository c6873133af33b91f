//! All that is shown at one moment, before it is laid out.

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fledgling_core::screen::{BrainView, CurveView, Drift, Framebuffer, Picture, View};

use super::keys::Legend;

/// Where the curve's page says "press: back", which is not so beside the screen.
const CURVE_HINT: Rectangle = Rectangle::new(Point::new(0, 57), Size::new(128, 7));
/// Where the brain's page says the same.
const BRAIN_HINT: Rectangle = Rectangle::new(Point::new(82, 57), Size::new(46, 7));

/// The device's screen, and what goes around it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// The device's screen.
    pub screen: Framebuffer,
    /// The learning curve and the brain map.
    pub charts: [Framebuffer; 2],
    /// What the screen says, for where its letters are too small to read.
    pub caption: String,
    /// How time is passing, if not as usual.
    pub banner: Option<String>,
    /// Where the brain is kept, or how the course is going.
    pub status: String,
    /// Whether the status is bad news.
    pub alarm: bool,
    /// The keys.
    pub keys: Vec<Legend>,
}

/// Draws a view. A monitor does not burn in, so it never drifts.
pub(super) fn draw(view: View) -> Framebuffer {
    let mut frame = Framebuffer::new();
    let Ok(()) = Picture { view, drift: Drift::default() }.draw(&mut frame);
    frame
}

/// Draws a view, but for a part that holds only on the device.
pub(super) fn draw_without(view: View, part: Rectangle) -> Framebuffer {
    let mut frame = draw(view);
    let Ok(()) = frame.fill_solid(&part, BinaryColor::Off);
    frame
}

/// The two pages of the menu that go beside the screen.
pub(super) fn charts(curve: CurveView, brain: BrainView) -> [Framebuffer; 2] {
    [draw_without(View::Curve(curve), CURVE_HINT), draw_without(View::Brain(brain), BRAIN_HINT)]
}

/// Breaks text into lines of at most `width` characters, between words where it can.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    // A file's name could hold an escape sequence.
    let text = text.replace(char::is_control, "?");
    textwrap::wrap(&text, width).into_iter().map(String::from).collect()
}
