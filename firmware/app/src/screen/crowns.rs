//! The crowns and best scores, a world to a row.

use super::canvas::{BODY_Y, Canvas, LINE, Surface, WIDTH};
use super::picture::CrownsView;
use super::{art, font, name, number};

const RULE_Y: i32 = 13;
const ROW_HEIGHT: i32 = 9;
const NAME_X: i32 = art::LARGE_CROWN.width() + 3;
/// Where the bird's column ends, and the player's.
const ENDS: [i32; 2] = [WIDTH - 24, WIDTH];

/// Draws one sheet.
pub fn draw(canvas: &mut Canvas<impl Surface>, view: &CrownsView) {
    let [won, worlds] = [view.won, view.worlds].map(|count| number::full(count as u64));
    canvas.large(0, 1, &number::join(&["Crowns ", &won, "/", &worlds]));
    for (end, whose) in ENDS.into_iter().zip(["bird's", "your"]) {
        canvas.text(end - font::width(whose), 0, whose);
        canvas.text(end - font::width("best"), LINE - 1, "best");
    }
    canvas.dots(0, RULE_Y, WIDTH, 3);
    for (row, score) in (0..).zip(&view.rows) {
        let y = BODY_Y + 3 + row * ROW_HEIGHT;
        canvas.sprite(
            i32::from(!score.crowned),
            y,
            if score.crowned { &art::LARGE_CROWN } else { &art::STAR[0] },
        );
        canvas.text(NAME_X, y, &name::full(score.game));
        for (end, best) in ENDS.into_iter().zip([score.bests.bird, score.bests.human]) {
            let best = number::short(best.into());
            canvas.text(end - font::width(&best), y, &best);
        }
    }
    canvas.footer(if view.more { "press: more" } else { "press: back" }, None);
}
