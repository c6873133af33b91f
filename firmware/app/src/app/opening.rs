//! Which run the app opens with: a saved one, or a blank one that fits.

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{NAMED_WORLDS, World};
use fledgling_core::learn::{Claim, Learner};

use super::itinerary::ITINERARY;
use super::recipe::{Recipe, is_irreplaceable};
use super::run::Origin;
use crate::save::{Header, Plan, Scores};

/// What the app starts with.
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    /// A blank brain in the first named world, and then the tour.
    Tour,
    /// This run. It stays there.
    Blank(Recipe),
    /// A save, whose table is at the start of the memory. One that was saved without its table is
    /// learned again. If it is not for a classic game, the app starts the tour.
    Resume(&'a Header),
}

pub(super) struct Opening<'a> {
    pub origin: Origin<'a>,
    pub plan: Plan,
    pub scores: Option<&'a Scores>,
    /// The world that should have been learned, if its table is too large.
    pub refused: Option<World>,
}

impl<'a> Opening<'a> {
    /// The opening for a table of at most `room` bytes.
    pub fn of(start: Start<'a>, seed: u64, room: usize) -> Self {
        let first = Recipe::new(Classic::new(NAMED_WORLDS[0].1), Learner::Fledgling, seed);
        let tour =
            Self { origin: Origin::Blank(first), plan: Plan::Tour, scores: None, refused: None };
        let wanted = match start {
            Start::Tour => return tour,
            Start::Blank(recipe) => {
                Self { origin: Origin::Blank(recipe), plan: Plan::Stay, ..tour }
            }
            Start::Resume(header) => Self::resume(header, seed, room)
                .unwrap_or(Self { scores: Some(&header.app_data.scores), ..tour }),
        };
        match wanted.origin {
            Origin::Blank(recipe) | Origin::Again(recipe, _) if !recipe.fits(room) => {
                Self { origin: Origin::Blank(first), refused: Some(recipe.game.world), ..wanted }
            }
            _ => wanted,
        }
    }

    /// The save goes on, unless its world has since been edited in the table of worlds.
    fn resume(header: &'a Header, seed: u64, room: usize) -> Option<Self> {
        let game = header.game.classic().filter(|_| header.has_classic_grid())?;
        let Header { record, app_data, .. } = header;
        let edited = ITINERARY.replacement(app_data.plan, game.world, app_data.name);
        let edited = edited.filter(|_| !is_irreplaceable(app_data.plan, record));
        let afresh = |world| Recipe { seed, ..Recipe::after(Classic { world, ..game }, record) };
        let replacement = edited.map(afresh).filter(|recipe| recipe.fits(room));
        let origin = match replacement {
            Some(recipe) => Origin::Blank(recipe),
            None if header.has_table && header.table_bytes() <= room => Origin::Saved(header),
            None => Origin::Again(Recipe::of(game, record), header),
        };
        let refused = edited.filter(|_| replacement.is_none());
        // To bring a blank brain is only to choose a world. What it learns here is earned here.
        let is_blank = record.decisions == 0 && record.claim == Claim::Practising;
        let is_choice = is_blank && app_data.plan == Plan::Brought;
        let plan = if is_choice { Plan::Stay } else { app_data.plan };
        Some(Self { origin, plan, scores: Some(&app_data.scores), refused })
    }
}
