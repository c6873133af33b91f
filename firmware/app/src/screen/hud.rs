//! The score and the sign, over the far end of the field, where they hide least.

use super::canvas::{self, Canvas, HEIGHT, Surface, WIDTH};
use super::game::GameView;
use super::number;
use super::picture::Drift;

/// The dark edge around each.
const EDGE: i32 = 2;
const SCORE_HEIGHT: i32 = 10;
/// The sign's cells are 10 high, and stand on the ground's last row.
const SIGN_Y: i32 = HEIGHT - 10;
/// A hold's progress starts clear of the bird.
const HOLD_X: i32 = WIDTH / 2;

/// Draws the score, and the sign or else the progress of a hold.
pub fn draw(canvas: &mut Canvas<impl Surface>, game: &GameView, hold: Option<u8>) {
    let score = number::short(game.score.into());
    let x = WIDTH - canvas::score_width(&score);
    let drift = i32::from(Drift::MAX);
    canvas.erase(x - EDGE, -drift, WIDTH, drift + SCORE_HEIGHT + EDGE + 1);
    canvas.score(x, 1, &score);

    let (words, end) = match (hold, game.sign) {
        (Some(_), _) => (number::join(&["Menu"]), HOLD_X - EDGE),
        (None, Some(sign)) => (sign.words(), WIDTH),
        (None, None) => return,
    };
    let x = end - canvas::large_width(&words);
    canvas.erase(x - EDGE, SIGN_Y, WIDTH, HEIGHT);
    canvas.large(x, SIGN_Y, &words);
    if let Some(percent) = hold {
        canvas.bar(HOLD_X + EDGE, SIGN_Y + 3, percent);
    }
}
