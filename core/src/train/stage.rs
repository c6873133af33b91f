//! Where a run stands, and what each of its steps did.

use crate::game::classic::Flight;
use crate::grid::Shape;
use crate::learn::Decision;
use crate::proof::Probe;

/// How far a run has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stage {
    /// Searching a resumed table afresh, as far as its first fault. This changes nothing and counts
    /// no decisions, so a run makes progress however often it is resumed.
    Checking,
    /// Learning by play.
    Practising,
    /// Looking for the weak spots that play has left, and mending them.
    Searching,
    /// Learning its best bird over again, since there will be no proof.
    Relearning,
    /// This run's search has shown that no course can kill the bird. Learning has stopped.
    Proved,
    /// Learning has stopped without a proof.
    Unproved(Obstacle),
}

/// Why a run has stopped without a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Obstacle {
    /// Each grid that was tried was too coarse, and there is no room for the next.
    Grid,
    /// The search found a weak spot that the rule learns nothing from. [`Rule::flaw`] says why.
    ///
    /// [`Rule::flaw`]: crate::learn::Rule::flaw
    Rule,
    /// The brain came to be left as it is, and the search found a weak spot in it.
    Kept,
}

/// What one step of a run did.
#[derive(Clone, Copy, Debug)]
pub enum TrainStep {
    /// A practising bird made a decision.
    Practised(Decision<Flight>),
    /// The search made a flight.
    Searched(Probe),
    /// The run has moved to a blank table of this shape: a finer one, or that of its best bird.
    Refined(Shape),
    /// The run is over: it is [`Stage::Proved`] or [`Stage::Unproved`].
    Ended,
}
