//! A strict NOR flash of any shape, which can lose power at any byte.
//!
//! It holds only the partition for saves. Any access outside that, any misaligned erase, write or
//! read, and any write over bytes that are not erased fails the test.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use fledgling_core::game::Rng;

/// The Pico's unit of erasing.
pub const SECTOR: usize = 4096;
/// The Pico's unit of writing.
pub const PAGE: usize = 256;
/// Where a Pico keeps its saves.
pub const REGION: Range<u32> = 0x1C_0000..0x20_0000;
/// The size of that.
pub const REGION_BYTES: usize = (REGION.end - REGION.start) as usize;
const ERASED: u8 = 0xFF;

/// The Pico's W25Q16.
pub type Flash = ShapedFlash<SECTOR, PAGE, 1>;

/// A handle on a chip. Clones share it, so a test can keep one and give another away.
///
/// Its own methods count offsets and sectors from the start of the partition.
#[derive(Clone, Debug)]
pub struct ShapedFlash<const ERASE: usize, const WRITE: usize, const READ: usize>(
    Rc<RefCell<Chip>>,
);

#[derive(Debug)]
struct Chip {
    start: usize,
    sector: usize,
    bytes: Vec<u8>,
    erases: Vec<u32>,
    worn: Vec<bool>,
    /// Bytes erased or written so far.
    work: usize,
    /// The value of `work` at which the power fails.
    cut: Option<usize>,
    powered: bool,
    rng: Rng,
}

impl Flash {
    /// A new Pico's chip.
    pub fn erased() -> Self {
        Self::ending_with(REGION)
    }
}

impl<const ERASE: usize, const WRITE: usize, const READ: usize> ShapedFlash<ERASE, WRITE, READ> {
    /// A new chip, which ends where this partition does.
    pub fn ending_with(partition: Range<u32>) -> Self {
        Self(Rc::new(RefCell::new(Chip {
            start: partition.start as usize,
            sector: ERASE,
            bytes: vec![ERASED; partition.len()],
            erases: vec![0; partition.len() / ERASE],
            worn: vec![false; partition.len() / ERASE],
            work: 0,
            cut: None,
            powered: true,
            rng: Rng::new(0),
        })))
    }

    /// Puts bytes in place, as a programmer would.
    pub fn load(&self, offset: usize, bytes: &[u8]) {
        self.0.borrow_mut().bytes[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    /// The whole partition.
    pub fn dump(&self) -> Vec<u8> {
        self.0.borrow().bytes.clone()
    }

    /// How often each sector has been erased.
    pub fn erases(&self) -> Vec<u32> {
        self.0.borrow().erases.clone()
    }

    /// How many bytes have been erased or written.
    pub fn work(&self) -> usize {
        self.0.borrow().work
    }

    /// Makes a sector ignore erases and writes, and still report success.
    pub fn wear_out(&self, sector: usize) {
        self.0.borrow_mut().worn[sector] = true;
    }

    /// Cuts the power once this many more bytes have been erased or written. Every operation then
    /// fails until [`power_on`](Self::power_on).
    pub fn cut_after(&self, bytes: usize) {
        let chip = &mut *self.0.borrow_mut();
        chip.cut = Some(chip.work + bytes);
    }

    /// Restores the power, and calls off any cut that is still to come.
    pub fn power_on(&self) {
        let chip = &mut *self.0.borrow_mut();
        chip.powered = true;
        chip.cut = None;
    }
}

impl Chip {
    fn span(&self, address: u32, length: usize) -> Result<Range<usize>, NorFlashErrorKind> {
        let start = (address as usize).checked_sub(self.start).expect("it is in the program");
        assert!(start + length <= self.bytes.len(), "{address:#x} runs past the end of the flash");
        if self.powered { Ok(start..start + length) } else { Err(NorFlashErrorKind::Other) }
    }

    /// Turns the bytes at `start`, all in one sector, into `wanted`.
    fn change(&mut self, start: usize, wanted: &[u8]) -> Result<(), NorFlashErrorKind> {
        let whole = self.cut.map_or(wanted.len(), |cut| wanted.len().min(cut - self.work));
        self.work += whole;
        self.powered = whole == wanted.len();
        if !self.worn[start / self.sector] {
            let bytes = &mut self.bytes[start..][..wanted.len()];
            bytes[..whole].copy_from_slice(&wanted[..whole]);
            if !self.powered {
                // A chip works on many cells at once, so a cut may catch all the rest half done.
                let caught = if self.rng.below(2) == 0 { 1 } else { wanted.len() };
                for (byte, wanted) in bytes.iter_mut().zip(wanted).skip(whole).take(caught) {
                    *byte ^= (*byte ^ wanted) & self.rng.roll() as u8;
                }
            }
        }
        if self.powered { Ok(()) } else { Err(NorFlashErrorKind::Other) }
    }
}

impl<const ERASE: usize, const WRITE: usize, const READ: usize> ErrorType
    for ShapedFlash<ERASE, WRITE, READ>
{
    type Error = NorFlashErrorKind;
}

impl<const ERASE: usize, const WRITE: usize, const READ: usize> ReadNorFlash
    for ShapedFlash<ERASE, WRITE, READ>
{
    const READ_SIZE: usize = READ;

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        let aligned = (address as usize).is_multiple_of(READ) && bytes.len().is_multiple_of(READ);
        assert!(aligned, "the read at {address:#x} is not whole words");
        let chip = self.0.borrow();
        bytes.copy_from_slice(&chip.bytes[chip.span(address, bytes.len())?]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        let chip = self.0.borrow();
        chip.start + chip.bytes.len()
    }
}

impl<const ERASE: usize, const WRITE: usize, const READ: usize> NorFlash
    for ShapedFlash<ERASE, WRITE, READ>
{
    const WRITE_SIZE: usize = WRITE;
    const ERASE_SIZE: usize = ERASE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        let aligned = [from, to].iter().all(|&edge| (edge as usize).is_multiple_of(ERASE));
        assert!(aligned && from <= to, "{from:#x}..{to:#x} is not whole sectors");
        let chip = &mut *self.0.borrow_mut();
        chip.span(from, (to - from) as usize)?.step_by(ERASE).try_for_each(|start| {
            chip.erases[start / ERASE] += 1;
            chip.change(start, &[ERASED; ERASE])
        })
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        let aligned = (address as usize).is_multiple_of(WRITE) && bytes.len().is_multiple_of(WRITE);
        assert!(aligned, "the write at {address:#x} is not whole pages");
        let chip = &mut *self.0.borrow_mut();
        let starts = chip.span(address, bytes.len())?.step_by(WRITE);
        starts.zip(bytes.chunks(WRITE)).try_for_each(|(start, page)| {
            let erased = chip.bytes[start..][..WRITE] == [ERASED; WRITE];
            assert!(erased || chip.worn[start / ERASE], "the page at {start:#x} is not erased");
            chip.change(start, page)
        })
    }
}
