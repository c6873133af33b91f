//! Who got farther, after the person's crash.

use super::canvas::{self, BODY_Y, Canvas, LINE, Surface, WIDTH};
use super::number;
use super::picture::ResultView;

const HEADING_Y: i32 = 2;
const SCORE_Y: i32 = BODY_Y + 2;
const LABEL_Y: i32 = SCORE_Y + 12;
/// Each racer has half of the width.
const COLUMN: i32 = WIDTH / 2;

/// Draws the result.
pub fn draw(canvas: &mut Canvas<impl Surface>, result: &ResultView, hold: Option<u8>) {
    canvas.heading(HEADING_Y, result.winner.verdict());
    let best = number::short(result.best.into());
    let best = if result.record { ["your best yet!", ""] } else { ["best ", &best] };
    let birds = if result.bird_lives { "still flying" } else { "" };
    let mut middle = COLUMN / 2;
    for (score, who, note) in
        [(result.score, "you", &*number::join(&best)), (result.bird, "bird", birds)]
    {
        let score = number::short(score.into());
        canvas.score(middle - canvas::score_width(&score) / 2, SCORE_Y, &score);
        canvas.large(middle - canvas::large_width(who) / 2, LABEL_Y, who);
        canvas.text_centred(middle, LABEL_Y + LINE + 5, note);
        middle += COLUMN;
    }
    canvas.footer("press: again", hold);
}
