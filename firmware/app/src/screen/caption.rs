//! The screen's words as plain text, for a terminal: in braille they are hard to read.

use core::fmt::{Display, Formatter, Result};

use super::{
    Card, CardView, CrownsView, CurveView, GameView, Hint, Hud, Knowledge, Listing, Pilot,
    ResultView, SearchView, View, name, number,
};

/// One line that says what the view does.
impl Display for View {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::Game(view) => game(out, view),
            Self::Card(view) => card(out, view),
            Self::Result(ResultView { score, best, bird_best, .. }) => {
                write!(out, "You {score}, best {best}, bird's best {bird_best}. Space goes again")
            }
            Self::Menu(view) => menu(out, view),
            Self::Crowns(view) => crowns(out, view),
            Self::Curve(CurveView { curve, crashes, mended, .. }) => {
                let seconds = curve.seconds();
                write!(out, "Learning curve: {crashes} crashes, {mended} mended, {seconds} s")
            }
            Self::Brain(_) => {
                write!(out, "Brain: it flaps where shaded, and is doomed where dotted")
            }
        }
    }
}

fn game(out: &mut Formatter<'_>, view: &GameView) -> Result {
    let GameView { pilot, score, best, hint, hold, .. } = *view;
    match (pilot, hint, &view.hud) {
        _ if hold.is_some() => return write!(out, "Opening the menu..."),
        (Pilot::You, Some(Hint::Flap), _) => return write!(out, "Your turn: Space flaps"),
        (Pilot::You, ..) => return write!(out, "You {score}, best {best}"),
        (_, Some(Hint::Won), _) => return write!(out, "You got it at {score}! Space goes again"),
        (.., Hud::Placing(_)) => {
            return write!(out, "Try to kill it: Space places the next gap. Passed {score}");
        }
        _ => write!(out, "Bird {score}, best {best}, {}", name::short(view.scene.world))?,
    }
    match view.hud {
        _ if hint == Some(Hint::Refined) => write!(out, ": starting again on a finer grid"),
        Hud::Score | Hud::Placing(_) => Ok(()),
        Hud::Checking => write!(out, ": checking"),
        Hud::Practising { crashes, .. } => write!(out, ": practising, {crashes} crashes"),
        Hud::Searching(SearchView { mended, .. }) => {
            write!(out, ": searching, {mended} weak spots mended")
        }
        Hud::Proved { .. } => write!(out, ": proved, no pipes can kill it"),
        Hud::Unproved { .. } => write!(out, ": no proof, on any grid that fits"),
    }
}

fn card(out: &mut Formatter<'_>, view: &CardView) -> Result {
    let (world, words) = match (view.card, view.knowledge) {
        (Card::TooLarge(world), _) => (world, "its table is too big to fit"),
        (Card::Farewell, _) => (view.next, "next on the tour"),
        (Card::Proof, _) | (_, Knowledge::Proved) => {
            (view.game.world, "proved! No pipes can ever kill this bird")
        }
        (_, Knowledge::Nothing) => (view.game.world, "this bird knows nothing. Watch it learn"),
        (_, Knowledge::Some) => (view.game.world, "this bird is still learning"),
        (_, Knowledge::Unchecked) => (view.game.world, "checking what this bird knows"),
    };
    write!(out, "The {} world: {words}", name::short(world))
}

fn crowns(out: &mut Formatter<'_>, view: &CrownsView) -> Result {
    write!(out, "Crowns {}/{} (bird, you):", view.won, view.worlds)?;
    view.rows.iter().try_for_each(|score| {
        let [bird, you] = [score.bests.bird, score.bests.human].map(|it| number::short(it.into()));
        let crown = if score.crowned { "*" } else { "" };
        write!(out, " {crown}{} {bird}, {you}.", name::short(score.game.world))
    })
}

fn menu(out: &mut Formatter<'_>, view: &Listing) -> Result {
    write!(out, "{} ", view.warning.unwrap_or(view.title))?;
    view.shown().try_for_each(|index| {
        let item = &view.items[index];
        if index == view.selected { write!(out, "[{item}]") } else { write!(out, " {item} ") }
    })
}
