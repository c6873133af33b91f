//! The one short line that the game's screen has, and the same at more length for a terminal.

use fledgling_core::game::Action;

use super::number::{self, Text};

/// A few words on what is happening, or on what the button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The lesson begins.
    KnowsNothing,
    /// The learner has crashed.
    Crash,
    /// It has come to a place where it knows that it will.
    DeadEnd,
    /// It is going back to its last choice.
    GoBack,
    /// It does this there, this time.
    Instead(Action),
    /// It is still at the same obstacle, or has started again.
    TryAgain,
    /// It is past its farthest crash.
    Farther,
    /// The lesson runs so many times as fast, until something new happens.
    Faster(u32),
    /// Practice runs so many times as fast as real time.
    Practising(u32),
    /// The grid was too coarse, and learning has started again.
    Refined,
    /// It is learning a bird that it has had before.
    Relearning,
    /// The search is mending weak spots.
    Searching,
    /// A table is being checked.
    Checking,
    /// What has been proved.
    Proved,
    /// Nothing has.
    Unproved,
    /// This is the best bird that the run had.
    BestBird,
    /// A press starts a race.
    OfferRace,
    /// The menu has "Try to kill it".
    OfferKill,
    /// The menu has "Change physics".
    OfferPhysics,
    /// The menu leads back to a named world.
    OfferWayBack,
    /// A press flaps.
    Flap,
    /// A press flaps, and the race starts slowly.
    SlowStart,
    /// A press fixes the gap.
    Place,
    /// The person's pipes have killed the bird.
    Won,
}

impl Sign {
    /// What the screen says, in at most 17 characters.
    pub fn words(self) -> Text {
        let (words, _) = self.text();
        match self {
            Self::Practising(..2) => number::join(&["Faster now"]),
            Self::Faster(times) | Self::Practising(times) => {
                number::join(&[words, &number::short(times.into())])
            }
            _ => number::join(&[words]),
        }
    }

    /// What there is no room for on the screen.
    pub const fn hint(self) -> &'static str {
        self.text().1
    }

    #[rustfmt::skip]
    const fn text(self) -> (&'static str, &'static str) {
        match self {
            Self::KnowsNothing => ("It knows nothing", "This is the learner itself, in real time."),
            Self::Crash => ("Crash!", "It marks what it last did as fatal."),
            Self::DeadEnd => ("Dead end!", "It has learned that it cannot live from here."),
            Self::GoBack => ("Go back", "It returns to its last choice."),
            Self::Instead(Action::Flap) => ("This time, flap", "It does the other thing."),
            Self::Instead(Action::Glide) => ("This time, glide", "It does the other thing."),
            Self::TryAgain => ("Try again", "Each crash teaches it something."),
            Self::Farther => ("It got farther!", "It will not make that mistake again."),
            Self::Faster(_) => ("Fast forward x", "Time runs faster until something new happens."),
            Self::Practising(_) => ("Practising x", "Each small bird is a practice flight, and each cross a crash."),
            Self::Refined => ("Looking closer", "Its grid was too coarse, so it has started again on a finer one."),
            Self::Relearning => ("Learning it again", "It is playing its way back to a bird that it had before."),
            Self::Searching => ("Testing all pipes", "Play is over. A search mends the weak spots that are left."),
            Self::Checking => ("Checking it", "A search is finding out whether any pipes could kill it."),
            Self::Proved => ("It can never die", "It is proved: no pipes can kill it."),
            Self::Unproved => ("No proof: may die", "Some pipes may kill it. It has stopped learning."),
            Self::BestBird => ("This is its best", "It flies the best bird that it had."),
            Self::OfferRace => ("Press: race it", "Space takes over, with the bird beside you."),
            Self::OfferKill => ("Hold: try to kill", "The menu's \"Try to kill it\" lets you place the pipes."),
            Self::OfferPhysics => ("Hold: new physics", "The menu's \"Change physics\" makes a world of your own."),
            Self::OfferWayBack => ("Hold: way back", "The menu's first item leads back to a named world."),
            Self::Flap => ("Press to flap", "Your turn: Space flaps."),
            Self::SlowStart => ("Press to flap", "Your turn: Space flaps. It starts slowly, until you have scored."),
            Self::Place => ("Press: set gap", "Try to kill it: Space places the next gap."),
            Self::Won => ("You got it!", "Space goes again."),
        }
    }
}
