//! The figures beside the playing field, where they can hide nothing.

use super::canvas::{self, BODY_Y, Canvas, FOOTER_Y, LINE, Surface, WIDTH};
use super::field::FIELD_WIDTH;
use super::{GameView, Hud, Pilot, SearchView, art, font, name, number};

/// The first column.
const LEFT: i32 = FIELD_WIDTH + 3;
const MIDDLE: i32 = (LEFT + WIDTH) / 2;
/// The first of the hint's three lines, which are set closer than others.
const HINT_Y: i32 = FOOTER_Y - 2 * HINT_LINE;
const HINT_LINE: i32 = LINE - 1;
/// The dotted rule above the hint.
const RULE_Y: i32 = HINT_Y - 2;
/// The rows of the two figures under a stage's name.
const FIGURES_Y: [i32; 2] = [RULE_Y - 13, RULE_Y - 7];
/// From one round's column to the next.
const ROUND_PITCH: i32 = 3;
const ROUND_HEIGHT: i32 = 11;

/// Draws the figures.
pub fn draw(canvas: &mut Canvas<impl Surface>, game: &GameView) {
    match &game.hud {
        Hud::Score => draw_score(canvas, game),
        Hud::Placing(_) => draw_challenge(canvas, game),
        Hud::Checking => draw_stage(canvas, game, "checking"),
        Hud::Practising { percent, crashes, pipes } => {
            draw_stage(canvas, game, "practising");
            if let Some(percent) = percent {
                canvas.bar(LEFT, BODY_Y + LINE, *percent);
            }
            figure(canvas, FIGURES_Y[0], "crashes", *crashes);
            figure(canvas, FIGURES_Y[1], "pipes", *pipes);
        }
        Hud::Searching(search) => {
            draw_stage(canvas, game, "searching");
            draw_search(canvas, search);
        }
        Hud::Proved { leaving } => {
            draw_stage(canvas, game, "proved");
            canvas.sprite(WIDTH - art::LARGE_CROWN.width(), BODY_Y, &art::LARGE_CROWN);
            draw_rest(canvas, game, *leaving);
        }
        Hud::Unproved { leaving } => {
            draw_stage(canvas, game, "not proved");
            draw_rest(canvas, game, *leaving);
        }
    }
    if let Some(percent) = game.hold {
        canvas.text(LEFT, FOOTER_Y - LINE, "menu...");
        canvas.bar(LEFT, FOOTER_Y + 1, percent);
    } else if let Some(hint) = game.hint {
        canvas.dots(LEFT, RULE_Y, WIDTH, 4);
        for (line, words) in (0..).zip(hint.lines()) {
            canvas.text(LEFT, HINT_Y + line * HINT_LINE, words);
        }
    }
}

/// A label, and a number that gives up its last digits if there is no room for them.
fn figure(canvas: &mut Canvas<impl Surface>, y: i32, label: &str, value: u64) {
    let value = number::short(value);
    canvas.text(LEFT, y, label);
    canvas.erase(WIDTH - font::width(&value) - 1, y, WIDTH, LINE - 2);
    canvas.text_right(y, &value);
}

/// The world, the bird's score and the stage.
fn draw_stage(canvas: &mut Canvas<impl Surface>, game: &GameView, stage: &str) {
    canvas.text(LEFT, 0, name::short(game.scene.world));
    figure(canvas, LINE, "score", game.score.into());
    canvas.text(LEFT, BODY_Y, stage);
}

/// A column for each round, as high as the number of weak spots that it found: they shrink to nothing.
fn draw_search(canvas: &mut Canvas<impl Surface>, search: &SearchView) {
    figure(canvas, BODY_Y + LINE, "mended", search.mended);
    let this_round = search.found.last().copied().unwrap_or(0);
    canvas.text(
        LEFT,
        FIGURES_Y[0],
        &number::join(&["round ", &number::short(search.round.into())]),
    );
    canvas.text(LEFT, FIGURES_Y[1], &number::join(&["new ", &number::short(this_round.into())]));
    let most = search.found.iter().copied().fold(1, u32::max);
    let (mut x, bottom) = (WIDTH + 1 - SearchView::ROUNDS as i32 * ROUND_PITCH, RULE_Y - 2);
    for &found in &search.found {
        let height = (u64::from(found) * ROUND_HEIGHT as u64).div_ceil(most.into()) as i32;
        canvas.fill(x, bottom - height, ROUND_PITCH - 1, height);
        x += ROUND_PITCH;
    }
}

/// The figures of a run that is over.
fn draw_rest(canvas: &mut Canvas<impl Surface>, game: &GameView, leaving: Option<u8>) {
    figure(canvas, BODY_Y + LINE, "best", game.best.into());
    if let Some(seconds) = leaving {
        canvas.text(LEFT, FIGURES_Y[0], "next world");
        canvas.text(LEFT, FIGURES_Y[1], &number::join(&["in ", &number::duration(seconds.into())]));
    }
}

/// Nothing of the learning is shown, so that none of it can be taken for the player's.
fn draw_score(canvas: &mut Canvas<impl Surface>, game: &GameView) {
    let (name, best) = match game.pilot {
        Pilot::You => ("YOU", "your best"),
        Pilot::Bird | Pilot::Textbook => ("Bird", "its best"),
    };
    canvas.outline(LEFT, 0, WIDTH - LEFT, 13);
    canvas.large(MIDDLE - canvas::large_width(name) / 2, 2, name);
    let score = number::short(game.score.into());
    canvas.score(MIDDLE - canvas::score_width(&score) / 2, BODY_Y + 1, &score);
    canvas.text_centred(MIDDLE, FIGURES_Y[0], best);
    canvas.text_centred(MIDDLE, FIGURES_Y[1], &number::short(game.best.into()));
}

fn draw_challenge(canvas: &mut Canvas<impl Surface>, game: &GameView) {
    canvas.text(LEFT, 0, "try to");
    canvas.text(LEFT, LINE, "kill it!");
    figure(canvas, BODY_Y + 1, "passed", game.score.into());
    let odds = if game.crown { ["proved: you", "never will"] } else { ["no crown:", "you might"] };
    for (y, words) in FIGURES_Y.into_iter().zip(odds).filter(|_| game.crash.is_none()) {
        canvas.text(LEFT, y, words);
    }
}
