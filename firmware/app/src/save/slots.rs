//! Whole saves, rotating through the slots of a partition of NOR flash.
//!
//! ```text
//! partition.start                             partition.end
//! ├─ the inbox ─┼─ slot 1 ─┼─ … ─┼─ the last slot ─┼─ unused ─┤
//! ```
//!
//! A slot is [`SLOT_BYTES`], rounded up to whole sectors of whatever size the flash erases.
//!
//! A save never touches the slot of the one before, and counts only if its checksum matches. So
//! power can fail at any moment, and leave either that one or the new one. A newer release's
//! save is not erased either.
//!
//! The first slot is an inbox, which the board never saves in. A brain that is dropped on the board
//! goes there, so it cannot land on the save that has the player's best scores. It outranks every
//! other save until the board has saved it again, which empties the inbox.

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;

use super::format::VERSION;
use super::preamble::{CHECKED_FROM, digest};
use super::{BROUGHT, HEADER_BYTES, Header, Preamble};

/// The room for one save. It erases only the sectors that it needs.
pub const SLOT_BYTES: usize = 16 * 1024;
/// How many slots a partition should have room for. Fewer work, but wear out sooner.
pub const SLOTS: usize = 16;
/// Beside the inbox, one slot keeps the last save while another takes the next.
const FEWEST_SLOTS: usize = 3;
const INBOX: usize = 0;
/// Each slot has a bit in [`Slots::newer`]. The rest of a larger partition is left alone.
const MOST_SLOTS: usize = u64::BITS as usize;
/// The most that one step of a save erases or writes, unless a sector is larger.
const STEP_BYTES: usize = 4096;
/// The most that one call to the driver reads or writes, unless its own unit is larger. A board's
/// interrupts may be off for the whole of a write.
const PIECE_BYTES: usize = 256;
/// The largest unit of reading or writing that a flash may have.
const BUFFER_BYTES: usize = 1024;
const ERASED: u8 = 0xFF;

/// Some drivers move data only to and from whole words.
#[repr(align(4))]
struct Buffer([u8; BUFFER_BYTES]);

/// Why a partition cannot hold slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum PartitionError {
    /// It runs past the flash's capacity, which this holds.
    #[error("the partition for saves runs past the end of the flash, which has {0} bytes")]
    OutsideFlash(usize),
    /// It shares a sector with something else. This holds the size of a sector.
    #[error("the partition for saves must start and end on a multiple of {0} bytes")]
    Misaligned(usize),
    /// It has too few slots to outlast a power cut. This holds the least size that would do.
    #[error("the partition for saves is too small: it needs at least {0} bytes")]
    TooSmall(usize),
}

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
    #[error("the slots hold a newer release's saves, which this one must not erase")]
    NoFreeSlot,
}

#[derive(Clone, Copy, Debug)]
struct Saving {
    header: Header,
    slot: usize,
    /// Steps done: an erase and then a write for each stretch of the slot.
    done: usize,
}

/// The saves in a partition of a flash chip.
#[derive(Debug)]
pub struct Slots<F> {
    flash: F,
    /// The offset of the first slot.
    start: u32,
    /// How many slots there are.
    count: usize,
    /// The slot of the newest usable save.
    newest: Option<usize>,
    /// The highest sequence number of any intact save.
    sequence: u64,
    /// A bit for each slot that holds a newer release's save.
    newer: u64,
    /// A bit for each slot that the next save has to empty, because a brought brain replaces it.
    replaced: u64,
    /// The slot last tried.
    cursor: usize,
    saving: Option<Saving>,
}

impl<F: NorFlash> Slots<F> {
    const SLOT: usize = SLOT_BYTES.next_multiple_of(F::ERASE_SIZE);
    const STRETCH: usize = whole_units(STEP_BYTES, F::ERASE_SIZE);
    const READ: usize = whole_units(PIECE_BYTES, F::READ_SIZE);
    const WRITE: usize = whole_units(PIECE_BYTES, F::WRITE_SIZE);

    /// Finds the brought or else the newest intact save that is `usable` and whose table fits, and loads that table
    /// into the start of `memory`. `partition` is in the driver's own offsets.
    ///
    /// # Errors
    ///
    /// If the partition cannot hold slots. The flash has not been touched.
    pub fn open(
        flash: F,
        partition: Range<u32>,
        memory: &mut [u8],
        usable: impl Fn(&Header) -> bool,
    ) -> Result<(Self, Option<Header>), PartitionError> {
        let count = Self::count(&partition, flash.capacity())?;
        let mut slots = Self {
            flash,
            start: partition.start,
            count,
            newest: None,
            sequence: 0,
            newer: 0,
            replaced: 0,
            cursor: count - 1,
            saving: None,
        };
        let (mut newest, mut brought) = (None::<(Preamble, usize, Header)>, None);
        for slot in 0..count {
            let Some((preamble, header)) = slots.inspect(slot) else { continue };
            slots.sequence = slots.sequence.max(preamble.sequence);
            slots.newer |= u64::from(preamble.version > VERSION) << slot;
            match header.filter(|header| usable(header) && header.table_bytes() <= memory.len()) {
                Some(header) if (slot, preamble.sequence) == (INBOX, BROUGHT) => {
                    brought = Some((preamble, slot, header));
                }
                Some(header)
                    if newest.is_none_or(|(best, ..)| best.sequence < preamble.sequence) =>
                {
                    newest = Some((preamble, slot, header));
                }
                _ => {}
            }
        }
        if let Some((_, slot, _)) = newest {
            (slots.newest, slots.cursor) = (Some(slot), slot);
        }
        if let Some((.., header)) = &mut brought {
            header.bring(newest.as_ref().map(|(.., before)| before));
            // The person has asked for this brain in place of all the others, readable or not.
            slots.replaced = core::mem::take(&mut slots.newer) | 1 << INBOX;
        }
        let header = brought.or(newest).and_then(|(preamble, slot, header)| {
            let table = &mut memory[..header.table_bytes()];
            slots.read(slot, preamble.length as usize - table.len(), table).map(|()| header)
        });
        Ok((slots, header))
    }

    /// How many slots hold a newer release's save.
    pub fn refused(&self) -> usize {
        self.newer.count_ones() as usize
    }

    /// Takes a save one step further: it erases, or writes, 4 KiB or one larger sector.
    ///
    /// Call it again with the same header and table until it is done. Another header starts afresh.
    pub fn save(&mut self, header: &Header, table: &[u8]) -> Result<Progress, SaveError> {
        let length = HEADER_BYTES + table.len();
        if length > SLOT_BYTES {
            return Err(SaveError::TooLarge);
        }
        // Such a save would be intact but unreadable, and so would hold its slot for ever.
        debug_assert_eq!(table.len(), header.table_bytes(), "the table is not the header's");
        let Saving { slot, done, .. } = match self.saving.take() {
            Some(saving) if saving.header == *header => saving,
            _ => Saving { header: *header, slot: self.claim_slot()?, done: 0 },
        };
        let start = done / 2 * Self::STRETCH;
        if start >= length {
            self.empty_a_replaced_slot()?;
            return Ok(self.go_on_if(self.replaced != 0, Saving { header: *header, slot, done }));
        }
        let end = length.min(start + Self::STRETCH);
        if done % 2 == 0 {
            let to = self.address(slot, end.next_multiple_of(F::ERASE_SIZE));
            self.flash.erase(self.address(slot, start), to).map_err(|_| SaveError::Flash)?;
        } else {
            let head = header.encode(self.sequence, table);
            self.write(slot, start..end, head.iter().chain(table).skip(start))?;
        }
        let written = done % 2 == 1 && end == length;
        if written {
            match self.inspect(slot) {
                Some((preamble, _)) if preamble.sequence == self.sequence => {
                    self.newest = Some(slot)
                }
                _ => return Err(SaveError::NotHeld),
            }
            self.replaced &= !(1 << slot);
        }
        let saving = Saving { header: *header, slot, done: done + 1 };
        Ok(self.go_on_if(!written || self.replaced != 0, saving))
    }

    fn go_on_if(&mut self, more: bool, saving: Saving) -> Progress {
        self.saving = more.then_some(saving);
        if more { Progress::Unfinished } else { Progress::Done }
    }

    /// The inbox goes last, so that a power cut leaves the request standing.
    fn empty_a_replaced_slot(&mut self) -> Result<(), SaveError> {
        let slot = self.replaced.ilog2() as usize;
        let (from, to) = (self.address(slot, 0), self.address(slot, F::ERASE_SIZE));
        self.flash.erase(from, to).map_err(|_| SaveError::Flash)?;
        self.replaced &= !(1 << slot);
        Ok(())
    }

    /// How many slots a partition holds.
    fn count(partition: &Range<u32>, capacity: usize) -> Result<usize, PartitionError> {
        const {
            let fit = Self::READ <= BUFFER_BYTES && Self::WRITE <= BUFFER_BYTES;
            assert!(fit, "a flash's units of reading and writing may be at most 1 KiB");
        }
        let (start, end) = (partition.start as usize, partition.end as usize);
        if end > capacity {
            Err(PartitionError::OutsideFlash(capacity))
        } else if !start.is_multiple_of(F::ERASE_SIZE) || !end.is_multiple_of(F::ERASE_SIZE) {
            Err(PartitionError::Misaligned(F::ERASE_SIZE))
        } else if partition.len() < FEWEST_SLOTS * Self::SLOT {
            Err(PartitionError::TooSmall(FEWEST_SLOTS * Self::SLOT))
        } else {
            Ok(MOST_SLOTS.min(partition.len() / Self::SLOT))
        }
    }

    /// The next slot in turn that may be erased.
    fn claim_slot(&mut self) -> Result<usize, SaveError> {
        self.cursor = (1..=self.count)
            .map(|step| (self.cursor + step) % self.count)
            .find(|&slot| slot != INBOX && self.newer >> slot & 1 == 0 && Some(slot) != self.newest)
            .ok_or(SaveError::NoFreeSlot)?;
        self.sequence = self.sequence.saturating_add(1);
        Ok(self.cursor)
    }

    /// The preamble of the intact save in a slot, and its header if this release can read that.
    fn inspect(&mut self, slot: usize) -> Option<(Preamble, Option<Header>)> {
        let mut head = [0; HEADER_BYTES];
        self.read(slot, 0, &mut head)?;
        let (preamble, header) = (Preamble::read(&head).ok()?, Header::decode(&head).ok());
        let length = preamble.length as usize;
        if !(Preamble::BYTES..=SLOT_BYTES).contains(&length) {
            return None;
        }
        let mut digest = digest();
        self.visit(slot, CHECKED_FROM..length, |_, piece| digest.update(piece))?;
        (digest.finalize() == preamble.checksum).then_some((preamble, header))
    }

    /// Writes `bytes` over a span of a slot, and pads them to the flash's unit.
    fn write<'a>(
        &mut self,
        slot: usize,
        span: Range<usize>,
        mut bytes: impl Iterator<Item = &'a u8>,
    ) -> Result<(), SaveError> {
        let Buffer(buffer) = &mut Buffer([ERASED; _]);
        for at in span.clone().step_by(Self::WRITE) {
            let length = Self::WRITE.min(span.end - at).next_multiple_of(F::WRITE_SIZE);
            let piece = &mut buffer[..length];
            piece.fill_with(|| *bytes.next().unwrap_or(&ERASED));
            self.flash.write(self.address(slot, at), piece).map_err(|_| SaveError::Flash)?;
        }
        Ok(())
    }

    /// Fills `bytes` from any offset in a slot.
    fn read(&mut self, slot: usize, offset: usize, bytes: &mut [u8]) -> Option<()> {
        self.visit(slot, offset..offset + bytes.len(), |at, piece| {
            bytes[at - offset..][..piece.len()].copy_from_slice(piece);
        })
    }

    /// Reads any span of a slot in the flash's own units, and shows each piece with its offset.
    fn visit(
        &mut self,
        slot: usize,
        span: Range<usize>,
        mut visitor: impl FnMut(usize, &[u8]),
    ) -> Option<()> {
        let Buffer(buffer) = &mut Buffer([ERASED; _]);
        for at in (span.start - span.start % F::READ_SIZE..span.end).step_by(Self::READ) {
            let (skipped, length) = (span.start.saturating_sub(at), Self::READ.min(span.end - at));
            let piece = &mut buffer[..length.next_multiple_of(F::READ_SIZE)];
            self.flash.read(self.address(slot, at), piece).ok()?;
            visitor(at + skipped, &piece[skipped..length]);
        }
        Some(())
    }

    const fn address(&self, slot: usize, offset: usize) -> u32 {
        self.start + (slot * Self::SLOT + offset) as u32
    }
}

/// As many whole units as fit in `bytes`, but at least one.
const fn whole_units(bytes: usize, unit: usize) -> usize {
    if unit < bytes { bytes - bytes % unit } else { unit }
}
