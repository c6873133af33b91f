//! The slot where a brain that is dropped on the board lands.
//!
//! The board never saves there, so a brain cannot land on the save that has the player's records.
//! It outranks every other save until the board has saved it again, which empties the inbox.

use embedded_storage::nor_flash::NorFlash;

use super::error::SaveError;
use super::preamble::{BROUGHT, Preamble};
use super::slots::{SlotSet, Slots};

pub(super) const INBOX: usize = 0;

/// Whether the save in this slot is one that a person has brought.
pub(super) fn is_brought(slot: usize, preamble: &Preamble) -> bool {
    slot == INBOX && preamble.sequence() == BROUGHT
}

/// The slots to empty once a brought brain is safe in another.
#[derive(Debug, Default)]
pub(super) struct Replaced(SlotSet);

impl Replaced {
    /// The inbox, and these others.
    pub fn inbox_and(mut others: SlotSet) -> Self {
        others.insert(INBOX);
        Self(others)
    }

    pub fn are_gone(&self) -> bool {
        self.0.last().is_none()
    }

    /// Leaves a slot alone, since a new save has taken it.
    pub fn spare(&mut self, slot: usize) {
        self.0.remove(slot);
    }

    /// The inbox goes last, so that a power cut leaves the request standing.
    pub fn empty_one(&mut self, slots: &mut Slots<impl NorFlash>) -> Result<(), SaveError> {
        if let Some(slot) = self.0.last() {
            slots.erase(slot, 0..Preamble::BYTES)?;
            self.0.remove(slot);
        }
        Ok(())
    }
}
