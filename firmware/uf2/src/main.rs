//! Turns the firmware into a UF2. `cargo uf2` runs this, on the host.
//!
//! A boot ROM ignores a UF2 that is labelled for another chip, and says nothing. So the label
//! comes from the program itself, and there is no option to get wrong.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use elf::ElfBytes;
use elf::endian::LittleEndian;
use elf2flash_core::boards::{RP2040, RP2350};
use elf2flash_core::uf2::{
    UF2_FLAG_FAMILY_ID_PRESENT, UF2_MAGIC_END, UF2_MAGIC_START0, UF2_MAGIC_START1,
};
use elf2flash_core::{NoProgress, elf2uf2};

enum Chip {
    Rp2040,
    Rp2350,
}

fn main() -> Result<()> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    match &paths[..] {
        [elf] => convert(elf, elf),
        [elf, out] => convert(elf, out),
        _ => bail!("give one name for the UF2, after any options: cargo uf2 fledgling.uf2"),
    }
}

fn convert(elf: &Path, out: &Path) -> Result<()> {
    let program = fs::read(elf).with_context(|| format!("cannot read {}", elf.display()))?;
    let chip = chip_of(&program).with_context(|| format!("cannot use {}", elf.display()))?;
    let mut uf2 = Vec::new();
    let board = match chip {
        Chip::Rp2040 => {
            elf2uf2(&program, &mut uf2, &RP2040, NoProgress)?;
            "Pico (RP2040)"
        }
        Chip::Rp2350 => {
            uf2.extend(block_for_erratum_e10());
            elf2uf2(&program, &mut uf2, &RP2350, NoProgress)?;
            "Pico 2 (RP2350)"
        }
    };
    // A boot ROM takes a file of any name, but this way a slip cannot overwrite a source file.
    let out = out.with_extension("uf2");
    fs::write(&out, uf2).with_context(|| format!("cannot write {}", out.display()))?;
    eprintln!("Wrote {}, for a {board}.", out.display());
    Ok(())
}

/// Each chip's boot ROM looks for a section that the other has no use for.
fn chip_of(program: &[u8]) -> Result<Chip> {
    let file = ElfBytes::<LittleEndian>::minimal_parse(program)?;
    let has =
        |name| file.section_header_by_name(name).map(|it| it.is_some_and(|it| it.sh_size > 0));
    match (has(".boot2")?, has(".start_block")?) {
        (true, false) => Ok(Chip::Rp2040),
        (false, true) => Ok(Chip::Rp2350),
        _ => bail!("it is neither an RP2040's program nor an RP2350's"),
    }
}

/// An RP2350 of revision A2 that has a partition table refuses a program, unless a block with an
/// absolute address has woken its flash first (erratum RP2350-E10). It is the first of two, so
/// that the chip does not restart after it.
///
/// An A2 really writes the block. picotool aims it at the end of the flash, which on a 2 MiB board
/// holds a save. Ours goes just below the saves, to a sector that `memory/rp2350.x` leaves free.
fn block_for_erratum_e10() -> Vec<u8> {
    const ADDRESS: u32 = 0x101B_FF00;
    const ABSOLUTE_FAMILY: u32 = 0xE48B_FF57;
    const HAS_EXTENSION: u32 = 0x8000;
    /// The extension that tells later revisions to pass the block over.
    const IGNORE_BLOCK: u32 = 0x9957_E304;

    let flags = UF2_FLAG_FAMILY_ID_PRESENT | HAS_EXTENSION;
    let header = [UF2_MAGIC_START0, UF2_MAGIC_START1, flags, ADDRESS, 256, 0, 2, ABSOLUTE_FAMILY];
    let mut block: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
    // picotool knows the block by this filling.
    block.extend([0xEF; 256]);
    block.extend(IGNORE_BLOCK.to_le_bytes());
    block.resize(508, 0);
    block.extend(UF2_MAGIC_END.to_le_bytes());
    block
}
