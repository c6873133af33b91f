//! Every screen against its picture in `screens/`, and what must hold of any picture.
//!
//! `BLESS=1 cargo test --test screens` rewrites the pictures. Read their diff before keeping it.

#[path = "screens/fairness.rs"]
mod fairness;
#[path = "screens/samples.rs"]
mod samples;

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use fledgling_app::screen::{Drift, Framebuffer, GameView, Hint, Picture, View};

/// The lit pixels of a picture, as (x, y).
type Lit = BTreeSet<(usize, usize)>;

fn drifted(view: &View, drift: Drift) -> Lit {
    let mut frame = Framebuffer::new();
    let hold = matches!(view, View::Menu(list) if list.warning.is_some()).then_some(70);
    let Ok(()) = Picture { view: view.clone(), drift, hold }.draw(&mut frame);
    let pixels = (0..128).flat_map(|x| (0..64).map(move |y| (x, y)));
    pixels.filter(|&(x, y)| frame.pixel(x, y)).collect()
}

fn lit(view: &View) -> Lit {
    drifted(view, Drift::default())
}

/// Two rows of pixels to a line, which makes them square in a terminal.
fn text_art(lit: &Lit) -> String {
    let cell = |x, y| match (lit.contains(&(x, y)), lit.contains(&(x, y + 1))) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    };
    let line = |y| format!("|{}|\n", (0..128).map(|x| cell(x, y)).collect::<String>());
    (0..64).step_by(2).map(line).collect()
}

#[test]
fn every_screen_matches_its_picture() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/screens");
    for (name, view) in samples::all() {
        let (path, drawn) = (folder.join(name).with_extension("txt"), text_art(&lit(&view)));
        if env::var_os("BLESS").is_some() {
            fs::write(&path, &drawn).unwrap();
        }
        let kept = fs::read_to_string(&path).unwrap_or_default();
        assert!(kept.lines().eq(drawn.lines()), "{name} was\n{kept}and is now\n{drawn}");
    }
}

#[test]
fn drifting_moves_every_pixel_and_loses_none() {
    for (name, view) in samples::all() {
        let mut moved: Lit = lit(&view).iter().map(|&(x, y)| (x + 2, y + 2)).collect();
        if matches!(view, View::Brain(_)) {
            // The map alone is as high as the screen.
            moved.retain(|&(x, y)| y < 64 || x > 82);
        }
        let mut drawn = drifted(&view, Drift { x: 2, y: 2 });
        assert_eq!(drawn, drifted(&view, Drift { x: 255, y: 255 }), "{name}");
        // Pipes and ground run on into the margin that the drift opens.
        drawn.retain(|&(x, y)| x >= 2 && y >= 2);
        assert!(drawn == moved, "{name}");
    }
}

#[test]
fn no_drift_puts_text_across_the_gap_in_a_two_colour_panel() {
    for (name, view) in samples::all() {
        let text_from = if matches!(view, View::Game(_) | View::Brain(_)) { 81 } else { 0 };
        let at_risk = |&(x, y): &(usize, usize)| x >= text_from && (14..16).contains(&y);
        assert!(!lit(&view).iter().any(at_risk), "{name}");
    }
}

#[test]
fn most_of_every_screen_is_dark() {
    for (name, view) in samples::all() {
        assert!(lit(&view).len() < 128 * 64 / 4, "{name}");
    }
}

#[test]
fn every_hint_fits_the_panel() {
    use Hint::*;
    for hint in [
        Swarm, Lesson, Hunt, Mend, Goal, Refined, Check, Proof, TooHard, TakeOver, Menu, Challenge,
        LearnAgain, Flap, Place, Placed, Won,
    ] {
        let view = View::Game(GameView { hint: Some(hint), ..samples::game() });
        assert!(lit(&view).iter().all(|&(x, _)| x < 126), "{hint:?}");
    }
}

#[test]
fn every_screen_has_a_caption_that_fits_a_serial_terminal() {
    for (name, view) in samples::all() {
        assert!((10..158).contains(&view.to_string().len()), "{name}: {view}");
    }
}
