//! The file that a watched brain came from, and whether it may be saved there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fledgling_core::save::{Header, Progress};

use crate::agent::Agent;
use crate::files::{Output, Source, read_brain, write_brain};

/// Where a brain is kept.
#[derive(Debug)]
pub enum Keeper {
    /// Nowhere.
    Nowhere,
    /// In this file.
    File(PathBuf),
    /// Nowhere, since it came from this dump or pipe, which a save must not replace.
    ReadOnly(PathBuf),
}

impl Keeper {
    /// Reads the brain at `path`, if there is one, and checks that it could be saved back.
    pub fn open(path: &Path) -> Result<(Self, Option<Agent>)> {
        let exists =
            path.try_exists().with_context(|| format!("cannot read {}", path.display()))?;
        let (agent, source) = exists.then(|| read_brain(path)).transpose()?.unzip();
        if source == Some(Source::Dump) || exists && !path.is_file() {
            return Ok((Self::ReadOnly(path.to_owned()), agent));
        }
        Output::create(path)?;
        Ok((Self::File(path.to_owned()), agent))
    }

    /// Saves a brain, if there is a file for it.
    pub(super) fn store(&self, header: &Header, table: &[u8]) -> Result<Progress> {
        if let Self::File(path) = self {
            write_brain(path, &Agent::from_parts(header, table)?)?;
        }
        Ok(Progress::Done)
    }

    /// A sentence that says where the brain is kept.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Nowhere => "Not saved: --brain FILE keeps a brain.".to_owned(),
            Self::File(path) => format!("Kept in {}.", path.display()),
            Self::ReadOnly(path) => {
                format!("Not saved: {} is a dump, and is left as it is.", path.display())
            }
        }
    }
}
