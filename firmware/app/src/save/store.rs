//! A board's saves: the format, put into the slots.

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;

use super::downgrade::newer_saves;
use super::error::{FormatError, PartitionError, SaveError};
use super::fields::Reader;
use super::format::{SlotBody, decode};
use super::header::Header;
use super::inbox::{INBOX, Replaced, is_brought};
use super::preamble::{VERSION, checksum};
use super::rotation::{Rotation, Writing};
use super::slots::{SlotSet, Slots};
use super::survey::{Found, Survey};

/// How far a save has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is more to do.
    Unfinished,
    /// It is safely stored.
    Done,
}

/// The saves in a partition of a flash chip. Power can fail at any moment, and leave either the save
/// in progress or the one before it.
#[derive(Debug)]
pub struct Store<F> {
    slots: Slots<F>,
    rotation: Rotation,
    /// The slots that hold a newer release's save.
    newer: SlotSet,
    replaced: Replaced,
    outranked: Option<FormatError>,
    /// The save in progress, with the checksum of its header.
    saving: Option<(Writing, u32)>,
}

impl<F: NorFlash> Store<F> {
    /// Finds the brought or else the newest intact save, and loads its table into the start of `memory`.
    /// `partition` is in the driver's own offsets.
    ///
    /// A brought brain that this board cannot run is passed over. The board's own save has its records,
    /// so that one is given all the same, [without its table](Header::has_table).
    ///
    /// If that save is the board's own and lies in the inbox, where a dropped brain would land on it,
    /// this saves it again at once. That erases up to 16 KiB.
    ///
    /// # Errors
    ///
    /// If the partition cannot hold slots. The flash has not been touched.
    #[inline(never)]
    pub fn open(
        flash: F,
        partition: Range<u32>,
        memory: &mut [u8],
    ) -> Result<(Self, Option<Header>), PartitionError> {
        let mut slots = Slots::new(flash, partition)?;
        let mut header = Header::unread();
        let survey = Survey::of(&mut slots, |slots, found| {
            read_header(slots, found, &mut header).is_some()
                && (!is_brought(found.slot, &found.preamble) || can_run(&header, memory))
        });
        let mut store = Self {
            rotation: Rotation::after(survey.own.map(|own| own.slot), survey.sequence),
            newer: newer_saves(&mut slots),
            replaced: Replaced::default(),
            outranked: survey.first_version.filter(|&it| it > VERSION).map(FormatError::Newer),
            saving: None,
            slots,
        };
        let found = survey.brought.or(survey.own);
        if found.and_then(|found| store.load(found, &mut header, memory)).is_none() {
            return Ok((store, None));
        }
        match (survey.brought, survey.own) {
            (Some(_), own) => store.take_delivery(&mut header, own),
            (None, Some(Found { slot: INBOX, .. })) => {
                // If this fails, the save is where it was, and the next one moves it.
                while store.save(&header, memory) == Ok(Progress::Unfinished) {}
            }
            _ => {}
        }
        Ok((store, Some(header)))
    }

    /// How many slots hold a newer release's save.
    pub fn refused(&self) -> usize {
        self.newer.len()
    }

    /// The error for a newer release's save, if one outranked whatever [`open`](Self::open) gave.
    pub fn outranked(&self) -> Option<FormatError> {
        self.outranked
    }

    /// Takes a save one step further: it erases, or writes, 4 KiB or one larger sector. The table is
    /// at the start of `memory`, and is left out if a slot has no room for it.
    ///
    /// Call it again with the same header and table until it is done. Another header starts afresh.
    #[inline(never)]
    pub fn save(&mut self, header: &Header, memory: &[u8]) -> Result<Progress, SaveError> {
        let body = SlotBody::new(header, memory);
        let identity = checksum(&body.head);
        let mut writing = match self.saving.take() {
            Some((writing, of)) if of == identity => writing,
            _ => {
                let reserved = |slot| slot == INBOX || self.newer.contains(slot);
                self.rotation.begin(self.slots.count(), reserved)?
            }
        };
        if writing.is_finished() {
            self.replaced.empty_one(&mut self.slots)?;
        } else {
            self.rotation.step(&mut self.slots, &mut writing, body.parts())?;
        }
        if writing.is_finished() {
            self.replaced.spare(writing.slot);
            if self.replaced.are_gone() {
                return Ok(Progress::Done);
            }
        }
        self.saving = Some((writing, identity));
        Ok(Progress::Unfinished)
    }

    fn load(&mut self, found: Found, header: &mut Header, memory: &mut [u8]) -> Option<()> {
        read_header(&mut self.slots, found, header)?;
        header.has_table &= can_run(header, memory);
        let table = &mut memory[..header.stored_table_bytes()];
        self.slots.read(found.slot, found.preamble.length() - table.len(), table)
    }

    /// The person has asked for this brain in place of all the others, readable or not.
    #[inline(never)]
    fn take_delivery(&mut self, header: &mut Header, own: Option<Found>) {
        let mut before = Header::unread();
        let read = own.and_then(|own| read_header(&mut self.slots, own, &mut before));
        header.bring(read.map(|()| &before));
        self.replaced = Replaced::inbox_and(core::mem::take(&mut self.newer));
    }
}

fn can_run(header: &Header, memory: &[u8]) -> bool {
    header.stored_table_bytes() <= memory.len() && header.has_classic_grid()
}

fn read_header(slots: &mut Slots<impl NorFlash>, found: Found, header: &mut Header) -> Option<()> {
    let mut fetch = |offset, bytes: &mut [u8]| slots.read(found.slot, offset, bytes);
    decode(&mut Reader::new(&found.preamble, &mut fetch), &mut |_| {}, header).ok()
}
