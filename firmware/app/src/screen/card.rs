//! The announcements that open a run, crown it and close it.

use fledgling_core::game::{Frames, NAMED_WORLDS};

use super::canvas::{self, BODY_Y, Canvas, Surface, WIDTH};
use super::picture::{Card, CardView};
use super::{art, name, number};

const HEADING_Y: i32 = 2;
/// The bird's portrait is this many times its usual size.
const ZOOM: i32 = 3;
const PORTRAIT_X: i32 = 8;
const PORTRAIT_Y: i32 = BODY_Y + 12;
/// The words beside the portrait, in up to three lines of large text.
const WORDS_X: i32 = 44;
const WORDS_Y: i32 = BODY_Y + 2;
const WORDS_LINE: i32 = 11;
/// The crown comes down by a row in this many frames, from the top of the body.
const CROWNING_SLOWNESS: i32 = 6;
/// The stars around a crowned bird.
const STARS: [(i32, i32); 6] = [(0, 20), (34, 18), (0, 43), (35, 41), (10, 4), (111, 4)];
/// The frames for which a wing or a star keeps each pose.
const POSE_FRAMES: Frames = 8;

/// Draws the card.
pub fn draw(canvas: &mut Canvas<impl Surface>, view: &CardView) {
    match view.card {
        Card::Title => draw_title(canvas, view),
        Card::Proof => draw_proof(canvas, view),
        Card::Farewell => {
            canvas.heading(HEADING_Y, "On with the tour");
            draw_bird(canvas, view.age);
            draw_words(canvas, ["Next world", name::short(view.next), ""]);
            canvas.footer("press to stay a while", None);
        }
        Card::TooLarge(world) => {
            canvas.heading(HEADING_Y, name::short(world));
            canvas.enlarged(PORTRAIT_X, PORTRAIT_Y, ZOOM, &art::STUNNED);
            draw_words(canvas, ["This world's", "table is too", "big to fit"]);
        }
    }
}

fn draw_title(canvas: &mut Canvas<impl Surface>, view: &CardView) {
    let title = number::join(&[name::short(view.game.world), " world"]);
    canvas.score((WIDTH - canvas::score_width(&title)) / 2, HEADING_Y, &title);
    draw_bird(canvas, view.age);
    draw_words(canvas, name::traits(view.game.world));
    if view.crown {
        draw_crown(canvas, Frames::MAX);
    }
    let footer = match view.stop {
        Some(stop) => {
            let [stop, stops] = [stop + 1, NAMED_WORLDS.len()].map(|it| number::full(it as u64));
            number::join(&["on tour: world ", &stop, " of ", &stops])
        }
        None => name::settings(view.game.world),
    };
    canvas.footer(&footer, None);
}

fn draw_proof(canvas: &mut Canvas<impl Surface>, view: &CardView) {
    canvas.score((WIDTH - canvas::score_width("proved!")) / 2, HEADING_Y, "proved!");
    draw_bird(canvas, view.age);
    if draw_crown(canvas, view.age) {
        for (phase, (x, y)) in (usize::from(view.age / POSE_FRAMES)..).zip(STARS) {
            canvas.sprite(x, y, &art::STAR[[0, 1, 2, 1][phase % 4]]);
        }
    }
    draw_words(canvas, ["No pipes can", "ever kill", "this bird"]);
}

fn draw_bird(canvas: &mut Canvas<impl Surface>, age: Frames) {
    let pose = [1, 0, 1, 2][usize::from(age / POSE_FRAMES % 4)];
    canvas.enlarged(PORTRAIT_X, PORTRAIT_Y, ZOOM, &art::FLEDGLING[pose]);
}

/// The crown, on its way down to the bird's head. Says whether it has landed.
fn draw_crown(canvas: &mut Canvas<impl Surface>, age: Frames) -> bool {
    let (y, landed) = (BODY_Y + i32::from(age) / CROWNING_SLOWNESS, PORTRAIT_Y - 3 * ZOOM + 2);
    canvas.enlarged(PORTRAIT_X + 2 * ZOOM, y.min(landed), ZOOM, &art::CROWN);
    y >= landed
}

/// The lines that are not empty, level with the bird.
fn draw_words(canvas: &mut Canvas<impl Surface>, lines: [&str; 3]) {
    let unused = lines.iter().filter(|words| words.is_empty()).count() as i32;
    let mut y = WORDS_Y + unused * WORDS_LINE / 2;
    for words in lines {
        canvas.large(WORDS_X, y, words);
        y += WORDS_LINE;
    }
}
