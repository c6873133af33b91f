//! Whole saves, rotating through slots of NOR flash.
//!
//! ```text
//! 0                                   REGION_START                       FLASH_BYTES
//! ├─ the program ─────────────────────┼─ slot 0 ─┼─ slot 1 ─┼─ … ─┼─ slot 15 ─┤
//! ```
//!
//! A save never touches the slot of the one before, and counts only if its checksum matches. So
//! power can fail at any moment, and leave either that one or the new one. An intact save that
//! this release cannot use, such as a newer release's, is never erased either.

use embedded_storage::nor_flash::NorFlash;

use super::format::{CHECKED_FROM, digest};
use super::{HEADER_BYTES, Header, Preamble};

/// The size of a Pico's flash.
pub const FLASH_BYTES: usize = 2 * 1024 * 1024;
/// The unit of erasing.
pub const SECTOR_BYTES: usize = 4096;
/// The room for one save. It erases only the sectors that it needs.
pub const SLOT_BYTES: usize = 4 * SECTOR_BYTES;
/// How many slots share the wear.
pub const SLOTS: usize = 16;
/// The size of all the slots.
pub const REGION_BYTES: usize = SLOTS * SLOT_BYTES;
/// Where in flash the slots begin.
pub const REGION_START: usize = FLASH_BYTES - REGION_BYTES;
/// The unit of writing.
const PAGE_BYTES: usize = 256;

/// How far a save has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is more to do.
    Unfinished,
    /// It is safely stored.
    Done,
}

/// Why a save failed. The one before it is still there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum SaveError {
    /// The driver reported an error.
    #[error("the flash reported an error")]
    Flash,
    /// The sector may be worn out. The next save tries the next slot.
    #[error("the flash did not hold what was written")]
    NotHeld,
    /// The table does not fit in a slot.
    #[error("the brain is too large for a slot")]
    TooLarge,
    /// There is nowhere to write.
    #[error("the slots hold saves that this release cannot read, and must not erase")]
    NoFreeSlot,
}

#[derive(Clone, Copy, Debug)]
struct Saving {
    header: Header,
    slot: usize,
    /// Operations done: an erase and then a write for each sector.
    done: usize,
}

/// The saves in a flash chip.
#[derive(Debug)]
pub struct Slots<F> {
    flash: F,
    /// The slot of the newest usable save.
    newest: Option<usize>,
    /// The highest sequence number of any intact save.
    sequence: u64,
    /// Slots whose saves are intact but not usable.
    foreign: [bool; SLOTS],
    /// The slot last tried.
    cursor: usize,
    saving: Option<Saving>,
}

impl<F: NorFlash> Slots<F> {
    /// Finds the newest intact save that is `usable` and whose table fits, and loads that table
    /// into the start of `memory`.
    pub fn open(
        flash: F,
        memory: &mut [u8],
        usable: impl Fn(&Header) -> bool,
    ) -> (Self, Option<Header>) {
        const { assert!(F::READ_SIZE == 1 && F::ERASE_SIZE == SECTOR_BYTES) };
        const { assert!(PAGE_BYTES.is_multiple_of(F::WRITE_SIZE)) };
        let foreign = [false; SLOTS];
        let mut slots =
            Self { flash, newest: None, sequence: 0, foreign, cursor: SLOTS - 1, saving: None };
        let mut newest: Option<(u64, usize, Header)> = None;
        for slot in 0..SLOTS {
            let Some((Preamble { sequence, .. }, header)) = slots.inspect(slot) else { continue };
            slots.sequence = slots.sequence.max(sequence);
            match header.filter(|header| usable(header) && header.table_bytes() <= memory.len()) {
                None => slots.foreign[slot] = true,
                Some(_) if newest.is_some_and(|(best, ..)| best >= sequence) => {}
                Some(header) => newest = Some((sequence, slot, header)),
            }
        }
        let header = newest.and_then(|(_, slot, header)| {
            (slots.newest, slots.cursor) = (Some(slot), slot);
            let table = &mut memory[..header.table_bytes()];
            slots.flash.read(address(slot, HEADER_BYTES), table).ok().map(|()| header)
        });
        (slots, header)
    }

    /// How many slots hold an intact save that was refused.
    pub fn refused(&self) -> usize {
        self.foreign.iter().filter(|&&foreign| foreign).count()
    }

    /// Takes a save one step further: one sector's erase, or one sector's write.
    ///
    /// Call it again with the same header and table until it is done. Another header starts afresh.
    pub fn save(&mut self, header: &Header, table: &[u8]) -> Result<Progress, SaveError> {
        let sectors = (HEADER_BYTES + table.len()).div_ceil(SECTOR_BYTES);
        if sectors * SECTOR_BYTES > SLOT_BYTES {
            return Err(SaveError::TooLarge);
        }
        // Such a save would be intact but unreadable, and so would hold its slot for ever.
        debug_assert_eq!(table.len(), header.table_bytes(), "the table is not the header's");
        let Saving { slot, done, .. } = match self.saving.take() {
            Some(saving) if saving.header == *header => saving,
            _ => Saving { header: *header, slot: self.claim_slot()?, done: 0 },
        };
        let start = done / 2 * SECTOR_BYTES;
        if done % 2 == 0 {
            let (from, to) = (address(slot, start), address(slot, start + SECTOR_BYTES));
            self.flash.erase(from, to).map_err(|_| SaveError::Flash)?;
        } else {
            let head = header.encode(self.sequence, table);
            self.write_sector(address(slot, start), head.iter().chain(table).skip(start))?;
        }
        if done + 1 < 2 * sectors {
            self.saving = Some(Saving { header: *header, slot, done: done + 1 });
            return Ok(Progress::Unfinished);
        }
        match self.inspect(slot) {
            Some((preamble, _)) if preamble.sequence == self.sequence => self.newest = Some(slot),
            _ => return Err(SaveError::NotHeld),
        }
        Ok(Progress::Done)
    }

    /// The next slot in turn that may be erased.
    fn claim_slot(&mut self) -> Result<usize, SaveError> {
        self.cursor = (1..=SLOTS)
            .map(|step| (self.cursor + step) % SLOTS)
            .find(|&slot| !self.foreign[slot] && Some(slot) != self.newest)
            .ok_or(SaveError::NoFreeSlot)?;
        self.sequence = self.sequence.saturating_add(1);
        Ok(self.cursor)
    }

    /// Writes a page at a time, since the board's interrupts are off during each.
    fn write_sector<'a>(
        &mut self,
        start: u32,
        bytes: impl Iterator<Item = &'a u8>,
    ) -> Result<(), SaveError> {
        let mut bytes = bytes.peekable();
        for address in (start..start + SECTOR_BYTES as u32).step_by(PAGE_BYTES) {
            if bytes.peek().is_none() {
                break;
            }
            let page = [0xFF; PAGE_BYTES].map(|erased| *bytes.next().unwrap_or(&erased));
            self.flash.write(address, &page).map_err(|_| SaveError::Flash)?;
        }
        Ok(())
    }

    /// The preamble of the intact save in a slot, and its header if this release can read that.
    fn inspect(&mut self, slot: usize) -> Option<(Preamble, Option<Header>)> {
        let mut page = [0; PAGE_BYTES];
        self.flash.read(address(slot, 0), &mut page).ok()?;
        let (preamble, header) = (Preamble::read(&page).ok()?, Header::decode(&page).ok());
        let length = preamble.length as usize;
        if !(Preamble::BYTES..=SLOT_BYTES).contains(&length) {
            return None;
        }
        let mut digest = digest();
        for offset in (CHECKED_FROM..length).step_by(PAGE_BYTES) {
            let piece = &mut page[..PAGE_BYTES.min(length - offset)];
            self.flash.read(address(slot, offset), piece).ok()?;
            digest.update(piece);
        }
        (digest.finalize() == preamble.checksum).then_some((preamble, header))
    }
}

const fn address(slot: usize, offset: usize) -> u32 {
    (REGION_START + slot * SLOT_BYTES + offset) as u32
}
