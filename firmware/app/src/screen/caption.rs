//! The screen's words as plain text, for a terminal: in braille they are hard to read.

use core::fmt::{Display, Formatter, Result};

use super::game::{GameView, Pilot};
use super::picture::{Card, CardView, CrownsView, CurveView, Listing, ResultView, View};
use super::{name, number};

/// One line that says what the view does.
impl Display for View {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::Game(view) => game(out, view),
            Self::Card(view) => card(out, view),
            Self::Result(ResultView { score, bird, winner, best, .. }) => {
                let verdict = winner.verdict();
                write!(out, "You {score}, best {best}, bird {bird}: {verdict} Space goes again.")
            }
            Self::Menu(view) => menu(out, view),
            Self::Crowns(view) => crowns(out, view),
            Self::Curve(CurveView { crashes, mended, .. }) => {
                write!(
                    out,
                    "Learning curve: {crashes} crashes in play, then {mended} weak spots mended"
                )
            }
            Self::Brain(_) => {
                write!(out, "Brain: it flaps where shaded, and is doomed where dotted")
            }
        }
    }
}

fn game(out: &mut Formatter<'_>, view: &GameView) -> Result {
    let GameView { pilot, score, best, sign, .. } = *view;
    let who = if pilot == Pilot::You { "You" } else { "Bird" };
    write!(out, "{who} {score}, best {best}, {}", name::short(view.scene.world))?;
    sign.map_or(Ok(()), |sign| write!(out, ". {} - {}", sign.words(), sign.hint()))
}

fn card(out: &mut Formatter<'_>, view: &CardView) -> Result {
    let (world, words) = match view.card {
        Card::TooLarge(world) => (world, "its table is too big to fit"),
        Card::Farewell => (view.next, "next on the tour. Space stays a while"),
        Card::Proof => (view.game.world, "proved! No pipes can ever kill this bird"),
        Card::Title => {
            let [first, rest @ ..] = name::traits(view.game.world);
            write!(out, "The {} world: {first}", name::short(view.game.world))?;
            let mut rest = rest.iter().filter(|words| !words.is_empty());
            rest.try_for_each(|words| write!(out, ", {words}"))?;
            return write!(out, " ({})", name::settings(view.game.world));
        }
    };
    write!(out, "The {} world: {words}", name::short(world))
}

fn crowns(out: &mut Formatter<'_>, view: &CrownsView) -> Result {
    write!(out, "Crowns {}/{} (bird, you):", view.won, view.worlds)?;
    view.rows.iter().try_for_each(|score| {
        let [bird, you] = [score.bests.bird, score.bests.human].map(|it| number::short(it.into()));
        let crown = if score.crowned { "*" } else { "" };
        write!(out, " {crown}{} {bird}, {you}.", name::full(score.game))
    })
}

fn menu(out: &mut Formatter<'_>, view: &Listing) -> Result {
    write!(out, "{} ", view.title)?;
    view.warning.map_or(Ok(()), |warning| write!(out, "({warning}) "))?;
    view.shown().try_for_each(|index| {
        let item = &view.items[index];
        if index == view.selected { write!(out, "[{item}]") } else { write!(out, " {item} ") }
    })?;
    write!(out, " - Space: next, M: choose")
}
