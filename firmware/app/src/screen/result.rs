//! The scores after the player's crash.

use super::canvas::{self, BODY_Y, Canvas, LINE, Surface, WIDTH};
use super::{ResultView, art, number};

const HEADING_Y: i32 = 2;
/// The room between the heading and the ornament on each side of it.
const ORNAMENT_GAP: i32 = 6;
const ORNAMENT_Y: i32 = HEADING_Y + 2;
const SCORE_Y: i32 = BODY_Y + 4;
const LABEL_Y: i32 = SCORE_Y + 14;
/// The three scores share the width equally.
const COLUMN: i32 = WIDTH / 3;

/// Draws the scores.
pub fn draw(canvas: &mut Canvas<impl Surface>, result: &ResultView) {
    let (heading, ornament) =
        if result.record { ("Your best yet", &art::STAR[2]) } else { ("Ouch!", &art::FALLEN) };
    let x = (WIDTH - canvas::large_width(heading)) / 2;
    canvas.large(x, HEADING_Y, heading);
    canvas.sprite(x - ORNAMENT_GAP - ornament.width(), ORNAMENT_Y, ornament);
    canvas.sprite(WIDTH - x + ORNAMENT_GAP, ORNAMENT_Y, ornament);

    let mut middle = COLUMN / 2;
    for (value, whose, what) in [
        (result.score, "your", "score"),
        (result.best, "your", "best"),
        (result.bird_best, "bird's", "best"),
    ] {
        let value = number::short(value.into());
        canvas.score(middle - canvas::score_width(&value) / 2, SCORE_Y, &value);
        canvas.text_centred(middle, LABEL_Y, whose);
        canvas.text_centred(middle, LABEL_Y + LINE, what);
        middle += COLUMN;
    }
    canvas.footer("press: again", result.hold);
}
