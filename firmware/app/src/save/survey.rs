//! Which of the saves in the slots counts: a brought one, or else the newest that is of use.

use embedded_storage::nor_flash::NorFlash;

use super::inbox::is_brought;
use super::preamble::Preamble;
use super::slots::{SlotSet, Slots};

/// An intact save.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub slot: usize,
    pub preamble: Preamble,
}

#[derive(Debug, Default)]
pub(super) struct Survey {
    /// The save that a person has brought, if it is of use.
    pub brought: Option<Found>,
    /// The newest of the board's own that is.
    pub own: Option<Found>,
    /// The format version of the save that would have counted, had all been of use.
    pub first_version: Option<u32>,
    /// The highest sequence number of any intact save.
    pub sequence: u64,
}

impl Survey {
    /// Goes through the saves by rank, so that usually only one has to be read in full.
    pub fn of<F: NorFlash>(
        slots: &mut Slots<F>,
        mut is_of_use: impl FnMut(&mut Slots<F>, Found) -> bool,
    ) -> Self {
        let mut survey = Self::default();
        let mut seen = SlotSet::default();
        while survey.own.is_none()
            && let Some(found) = highest_unseen(slots, seen)
        {
            seen.insert(found.slot);
            if !slots.holds(found.slot, &found.preamble) {
                continue;
            }
            survey.first_version.get_or_insert(found.preamble.version());
            survey.sequence = survey.sequence.max(found.preamble.sequence());
            let usable = is_of_use(slots, found).then_some(found);
            if is_brought(found.slot, &found.preamble) {
                survey.brought = usable;
            } else {
                survey.own = usable;
            }
        }
        survey
    }
}

fn highest_unseen(slots: &mut Slots<impl NorFlash>, seen: SlotSet) -> Option<Found> {
    (0..slots.count())
        .filter(|&slot| !seen.contains(slot))
        .filter_map(|slot| Some(Found { slot, preamble: slots.preamble(slot)? }))
        .max_by_key(|Found { slot, preamble }| (is_brought(*slot, preamble), preamble.sequence()))
}
