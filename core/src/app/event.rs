//! What the app has to say for itself: the board's log.

use super::Page;
use crate::learn::Learner;
use crate::train::Stage;

/// What the person is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Mode {
    /// Watching the bird.
    Watching,
    /// About to fly, with the game paused.
    Ready,
    /// Flying.
    Flying,
    /// Looking at their crash, or their score.
    Crashed,
    /// In the menu.
    Menu(Page),
}

/// Something worth a line in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Event {
    /// A run began. `fledgling train --learner L --seed N` repeats one that began from blank.
    Began {
        /// Its learner.
        learner: Learner,
        /// Its seed.
        seed: u64,
        /// The decisions already made: 0, unless it was resumed.
        decisions: u64,
    },
    /// Where training stands: once a second, and at the proof.
    Progress {
        /// How far the run has got.
        stage: Stage,
        /// Decisions made.
        decisions: u64,
        /// Lives used.
        deaths: u64,
        /// The table's CRC-32, which the desktop matches after as many decisions.
        checksum: u32,
    },
    /// The mode changed.
    Mode(Mode),
    /// The bird on screen died.
    BirdCrashed {
        /// Its score.
        score: u32,
    },
    /// The player died.
    PlayerCrashed {
        /// Their score.
        score: u32,
    },
}
