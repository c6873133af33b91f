//! The screen's words as plain text. In braille they are hard to read.

use fledgling_core::screen::{CurveView, GameView, Hint, MenuView, Pilot, ResultView, Stage, View};

/// One line that says what a view does.
pub(super) fn of(view: &View) -> String {
    match view {
        View::Game(view) => game(view),
        View::Result(ResultView { score, best, bird_best, .. }) => {
            format!("You {score}, best {best}, bird's best {bird_best}. Space goes again")
        }
        View::Menu(view) => menu(view),
        View::Curve(CurveView { lives, pipes, seconds, .. }) => {
            format!("Learning curve: {lives} lives, {pipes} pipes, {seconds} s")
        }
        View::Brain(_) => "Brain: it flaps where shaded, and is doomed where dotted".to_owned(),
    }
}

fn game(&GameView { pilot, score, best, lives, stage, hint, hold, .. }: &GameView) -> String {
    let stage = match stage {
        Some(Stage::Practising(_)) => "practising",
        Some(Stage::Searching(_)) => "searching",
        Some(Stage::Proved) => "proved",
        None => "not learning",
    };
    let bird = if pilot == Pilot::Paper { "Paper" } else { "Bird" };
    match (pilot, hint) {
        _ if hold.is_some() => "Opening the menu...".to_owned(),
        (Pilot::You, Some(Hint::Flap)) => "Your turn: Space flaps".to_owned(),
        (Pilot::You, _) => format!("You {score}, best {best}"),
        _ => format!("{bird} {score}, best {best}, {lives} lives, {stage}"),
    }
}

fn menu(MenuView { title, warning, items, selected, .. }: &MenuView) -> String {
    let item = |(index, item)| {
        if index == *selected { format!("[{item}]") } else { format!(" {item} ") }
    };
    let items: String = items.iter().enumerate().map(item).collect();
    format!("{} {items}", warning.unwrap_or(title))
}
