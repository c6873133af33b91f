//! The file that a watched brain came from, and whether it may be saved there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fledgling_core::save::{Header, Progress};

use crate::agent::Agent;
use crate::files::{Output, Source, read_brain};

/// Where a brain is kept.
#[derive(Debug)]
pub enum Keeper {
    /// Nowhere.
    Nowhere,
    /// In this file, which held this save when it was last read or written.
    File(PathBuf, Option<Vec<u8>>),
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
        ensure!(!Output::create(path)?.is_stream(), "{} is not a file", path.display());
        Ok((Self::File(path.to_owned(), fs::read(path).ok()), agent))
    }

    /// Saves a brain, if there is a file for it and nothing else has been put there meanwhile.
    pub(super) fn store(&mut self, header: &Header, table: &[u8]) -> Result<Progress> {
        if let Self::File(path, known) = self {
            ensure!(
                !path.is_file() || fs::read(&path).ok() == *known,
                "another program has changed {}, so it is left as it is",
                path.display()
            );
            let save = Agent::from_parts(header, table)?.to_save();
            Output::create(path)?.commit_bytes(&save)?;
            *known = Some(save);
        }
        Ok(Progress::Done)
    }

    /// A sentence that says where the brain is kept.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Nowhere => "Not saved: --brain FILE keeps a brain.".to_owned(),
            Self::File(path, _) => format!("Kept in {}.", path.display()),
            Self::ReadOnly(path) => {
                format!("Not saved: {} is a dump, and is left as it is.", path.display())
            }
        }
    }
}
