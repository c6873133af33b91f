//! Reading a brain file: a plain save, or an image of the board's flash with saves in it.

use std::path::Path;

use anyhow::Result;

use super::input;
use crate::agent::Agent;
use crate::agent::flash::{Contents, MOST_MIB};

/// The kind of file that a brain came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A plain save with these bytes, which a later save of the same brain may replace.
    Save(Vec<u8>),
    /// An image of flash, raw or as a UF2. It holds more than the brain: never save over it.
    Dump,
}

/// Reads a save, or the brain that a board would run if it had the flash in a dump.
pub fn read_brain(path: &Path) -> Result<(Agent, Source)> {
    input::read(path, MOST_MIB, |bytes| {
        let contents = Contents::of(bytes)?;
        let source = match contents {
            Contents::Save(save) => Source::Save(save.to_vec()),
            _ => Source::Dump,
        };
        Ok((contents.brain()?, source))
    })
}
