//! The saves that a newer release has left. This one cannot read them, so it must not erase them:
//! they may hold all that a person has earned.

use embedded_storage::nor_flash::NorFlash;

use super::preamble::VERSION;
use super::slots::{SlotSet, Slots};

/// The slots that hold such a save.
pub(super) fn newer_saves(slots: &mut Slots<impl NorFlash>) -> SlotSet {
    let mut newer = SlotSet::default();
    for slot in 0..slots.count() {
        let claimed = slots.preamble(slot).filter(|preamble| preamble.version() > VERSION);
        if claimed.is_some_and(|preamble| slots.holds(slot, &preamble)) {
            newer.insert(slot);
        }
    }
    newer
}
