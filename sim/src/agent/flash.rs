//! Images of a board's flash: finding the save in one, and making a UF2 that puts a save there.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use fledgling_app::app::{TABLE_BYTES, runs_on_board};
use fledgling_app::save::{self, BROUGHT, MAGIC, Preamble, SLOT_BYTES};
use itertools::Itertools;
use uftwo::{BLOCK_SIZE, Block, Flags, MAGIC_NUMBER};
use zerocopy::{FromBytes, IntoBytes};

use super::Agent;
use crate::games;

/// The largest file that can hold a brain: room for the largest table, or flash chip as a UF2.
pub const MOST_MIB: u64 = 65;

/// Where in flash both boards keep their saves. It has to match the firmware's memory maps.
const REGION_START: usize = 0x1C_0000;
const REGION_BYTES: usize = 256 * 1024;
const REGION_END: usize = REGION_START + REGION_BYTES;
/// The same place as an address. Both chips map their flash at 0x1000_0000.
const REGION_ADDRESS: usize = 0x1000_0000 + REGION_START;
/// The unit of erasing.
const SECTOR_BYTES: usize = 4096;
/// The only size of payload that the boot ROM takes.
const PAYLOAD_BYTES: usize = 256;
/// The sizes of flash on a Pico and on the boards like it.
const CHIP_BYTES: RangeInclusive<usize> = REGION_END..=16 << 20;
const ERASED: u8 = 0xFF;

/// A board that the firmware runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "desktop", derive(clap::ValueEnum))]
pub enum BoardModel {
    /// A Raspberry Pi Pico, or another board with an RP2040
    #[default]
    Pico,
    /// A Raspberry Pi Pico 2, or another board with an RP2350
    Pico2,
}

impl BoardModel {
    /// The UF2 family of its chip. A boot ROM ignores blocks that are for another.
    const fn family(self) -> u32 {
        match self {
            Self::Pico => 0xE48B_FF56,
            Self::Pico2 => 0xE48B_FF59,
        }
    }
}

/// The brain that a board would run, if `file` is a dump of its flash and not a plain save.
pub fn dumped_brain(file: &[u8]) -> Result<Option<Agent>> {
    let region = if save::read(file).is_ok() { None } else { save_region(file)? };
    region.map(|region| current_brain(&region)).transpose()
}

/// The save region, if `file` is a UF2 or has the size of that region or of a whole chip.
fn save_region(file: &[u8]) -> Result<Option<Vec<u8>>> {
    Ok(if file.starts_with(&MAGIC_NUMBER[0].to_le_bytes()) {
        Some(region_from_uf2(file)?)
    } else if file.len() == REGION_BYTES {
        Some(file.to_vec())
    } else if file.len().is_power_of_two() && CHIP_BYTES.contains(&file.len()) {
        Some(file[REGION_START..REGION_END].to_vec())
    } else {
        None
    })
}

/// Whether `file` is an image of flash: one that can be opened, or any part of one that has a save
/// at the start of a later page.
pub(crate) fn is_image(file: &[u8]) -> bool {
    let has_later_save = file.chunks(PAYLOAD_BYTES).skip(1).any(|page| page.starts_with(&MAGIC));
    save::read(file).is_err() && (has_later_save || !matches!(save_region(file), Ok(None)))
}

/// The save in `file`, if that is a UF2 from [`to_uf2`]. A dump has the whole region, or more.
pub(crate) fn exported_save(file: &[u8]) -> Option<Vec<u8>> {
    let is_partial = file.len() / BLOCK_SIZE * PAYLOAD_BYTES < REGION_BYTES;
    let region = is_partial.then(|| region_from_uf2(file).ok())??;
    Some(saves(&region).pop()?.to_vec())
}

/// The brain that a board with this save region would run.
fn current_brain(region: &[u8]) -> Result<Agent> {
    let mut saves = saves(region);
    let current = saves.pop().context(
        "it is not a Fledgling brain: it looks like an image of flash, but has no intact save in \
         it (picotool dumps the saves only with --all)",
    )?;
    let (mut header, table) = save::read(current)?;
    if Preamble::read(current)?.sequence == BROUGHT {
        let before = saves.iter().rev().find_map(|save| save::read(save).ok());
        header.bring(before.as_ref().map(|(before, _)| before));
    }
    Agent::from_parts(&header, table)
}

/// The intact saves in the region, of whatever version. The one that counts is last.
fn saves(region: &[u8]) -> Vec<&[u8]> {
    let intact = region.chunks(SLOT_BYTES).rev().filter_map(|slot| {
        let preamble = Preamble::read(slot).ok().filter(|preamble| preamble.is_intact(slot))?;
        Some((preamble.rank(), &slot[..preamble.length as usize]))
    });
    intact.sorted_by_key(|&(rank, _)| rank).map(|(_, save)| save).collect()
}

fn region_from_uf2(file: &[u8]) -> Result<Vec<u8>> {
    const TRUNCATED: &str = "it is a truncated UF2 file";
    let mut region = vec![ERASED; REGION_BYTES];
    for (number, bytes) in file.chunks(BLOCK_SIZE).enumerate() {
        let aligned = Block::read_from_bytes(bytes).ok().context(TRUNCATED)?;
        let block = Block::from_bytes(aligned.as_bytes())
            .with_context(|| format!("it is a corrupt UF2 file, at block {number}"))?;
        ensure!(block.total_blocks as usize <= file.len() / BLOCK_SIZE, TRUNCATED);
        let start = (block.target_addr as usize).checked_sub(REGION_ADDRESS);
        let place = start.and_then(|start| region.get_mut(start..start + block.data().len()));
        if let Some(place) = place.filter(|_| !block.flags.contains(Flags::NotMainFlash)) {
            place.copy_from_slice(block.data());
        }
    }
    Ok(region)
}

/// A UF2 that makes this the board's brain, or the reason why the board cannot run it.
///
/// The save goes in the inbox, where it outranks the board's own and leaves their best scores to be
/// found. Sectors are written whole: the boot ROM mishandles a partial
/// one that is not the last (erratum RP2040-E14).
pub fn to_uf2(agent: &Agent, board: BoardModel) -> Result<Vec<u8>> {
    ensure!(
        runs_on_board(&agent.header()),
        "the board runs only classic, under the fledgling or the paper learner, with a table of at \
         most {TABLE_BYTES} bytes; this brain is for {}, under {}, with {} bytes",
        games::name(agent.game),
        agent.brain.record.learner.name(),
        agent.brain.table.bytes().len()
    );
    let mut save = agent.to_numbered_save(BROUGHT);
    save.resize(save.len().next_multiple_of(SECTOR_BYTES), ERASED);
    let pages: Vec<_> =
        (REGION_ADDRESS..).step_by(PAYLOAD_BYTES).zip(save.chunks(PAYLOAD_BYTES)).collect();
    let block = |(number, &(address, page))| Block {
        flags: Flags::FamilyId,
        board_family_id_or_file_size: board.family(),
        ..Block::new(number, pages.len(), page, address)
    };
    Ok(pages.iter().enumerate().map(block).collect::<Vec<_>>().as_bytes().to_vec())
}
