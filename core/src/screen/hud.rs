//! The figures beside the playing field, where they can hide nothing.

use super::canvas::{self, BODY_Y, Canvas, FOOTER_Y, LINE, Target, WIDTH};
use super::field::FIELD_WIDTH;
use super::{GameView, Hint, Pilot, Stage, art, font, number};

/// The first column.
const LEFT: i32 = FIELD_WIDTH + 3;
const SCORE_Y: i32 = 2;
/// Puts the pilot's name level with the middle of the score.
const PILOT_Y: i32 = 4;
/// The least room between the pilot's name and the score.
const NAME_GAP: i32 = 2;
const BEST_Y: i32 = BODY_Y + 1;
const STAGE_Y: i32 = 34;
/// The first of the hint's two lines.
const HINT_Y: i32 = FOOTER_Y - LINE;

/// Draws the figures.
pub fn draw(canvas: &mut Canvas<impl Target>, game: &GameView) {
    draw_score(canvas, game.pilot, game.score);
    for (y, label, value) in
        [(BEST_Y, "best", game.best.into()), (BEST_Y + LINE, "lives", game.lives)]
    {
        canvas.text(LEFT, y, label);
        canvas.text_right(y, &number::short(value));
    }
    if let Some(stage) = game.stage {
        draw_stage(canvas, stage);
    }
    if let Some(percent) = game.hold {
        canvas.text(LEFT, HINT_Y, "menu...");
        canvas.bar(LEFT, FOOTER_Y + 1, percent);
    } else if let Some(hint) = game.hint {
        let (gesture, effect) = match hint {
            Hint::TakeOver => ("press:", "take over"),
            Hint::Menu => ("hold:", "menu"),
            Hint::Flap => ("press", "to flap"),
        };
        canvas.text(LEFT, HINT_Y, gesture);
        canvas.text(LEFT, FOOTER_Y, effect);
    }
}

/// The pilot's name, and the score as large as fits beside it.
fn draw_score(canvas: &mut Canvas<impl Target>, pilot: Pilot, score: u32) {
    let name = match pilot {
        Pilot::Bird => "bird",
        Pilot::Paper => "paper",
        Pilot::You => "you",
    };
    canvas.text(LEFT, PILOT_Y, name);
    let score = number::short(score.into());
    let x = WIDTH - canvas::score_width(&score);
    if x >= LEFT + font::width(name) + NAME_GAP {
        canvas.score(x, SCORE_Y, &score);
    } else {
        canvas.large(WIDTH - canvas::large_width(&score), SCORE_Y, &score);
    }
}

fn draw_stage(canvas: &mut Canvas<impl Target>, stage: Stage) {
    let (name, progress) = match stage {
        Stage::Practising(progress) => ("practising", progress),
        Stage::Searching(percent) => ("searching", Some(percent)),
        Stage::Proved => ("proved", None),
    };
    canvas.text(LEFT, STAGE_Y, name);
    if let Some(percent) = progress {
        canvas.bar(LEFT, STAGE_Y + LINE, percent);
    }
    if stage == Stage::Proved {
        canvas.sprite(WIDTH - art::LARGE_CROWN.width(), STAGE_Y, &art::LARGE_CROWN);
    }
}
