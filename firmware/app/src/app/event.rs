//! What the app has to say for itself: the board's log.

use fledgling_core::game::World;
use fledgling_core::grid::Shape;
use fledgling_core::learn::Learner;
use fledgling_core::train::Stage;

use super::Page;
use crate::save::Plan;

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
    /// Placing pipes, to try to kill the bird.
    Placing,
    /// Looking at the bird that their pipes have killed.
    Won,
    /// In the menu.
    Menu(Page),
}

/// Something worth a line in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Event {
    /// A run began. `fledgling train`, with this world, learner and seed, repeats one from blank.
    Began {
        /// Its world.
        world: World,
        /// Its learner.
        learner: Learner,
        /// Its seed.
        seed: u64,
        /// The decisions already made: 0, unless it was resumed.
        decisions: u64,
    },
    /// Where training stands: once a second, and when it ends.
    Progress {
        /// How far the run has got.
        stage: Stage,
        /// Decisions made.
        decisions: u64,
        /// Crashes in practice.
        deaths: u64,
        /// The table's CRC-32, which the desktop matches after as many decisions.
        checksum: u32,
    },
    /// The grid was too coarse to prove, so learning has started again on one of this shape.
    Refined(Shape),
    /// A new proof has crowned the bird on screen.
    Crowned,
    /// The app began to tour, or to stay.
    Plan(Plan),
    /// This world was passed over, since its table does not fit in memory.
    TooLarge(World),
    /// The mode changed.
    Mode(Mode),
    /// The bird on screen died.
    BirdCrashed {
        /// Its score.
        score: u32,
    },
    /// The bird died on pipes that a person placed.
    BirdBeaten {
        /// Its score.
        score: u32,
    },
    /// The player died.
    PlayerCrashed {
        /// Their score.
        score: u32,
    },
}
