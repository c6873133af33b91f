//! Saving a brain to its file, without losing it or whatever another program has put there.

use std::path::{Path, PathBuf};
use std::{fmt, mem};

use anyhow::{Context, Result, bail, ensure};

use fledgling_app::save::{self, Header};

use super::brain::{Source, read_brain};
use super::output::Output;
use super::protect::{Protected, Replaces};
use crate::agent::Agent;

/// Where a brain is kept.
#[derive(Debug, Default)]
pub struct BrainFile(Home);

#[derive(Debug, Default)]
enum Home {
    #[default]
    Nowhere,
    /// It came from this dump or pipe, which a save must not replace.
    ReadOnly(PathBuf),
    /// A pipe or a device, which stays open since its reader would take a close for the end.
    Stream(Output),
    File(Kept),
}

#[derive(Debug)]
struct Kept {
    /// The file that the user named.
    named: PathBuf,
    /// The same, until that one has to be left as it is.
    path: PathBuf,
    /// Why it had to.
    cause: &'static str,
    replaces: Replaces,
}

impl BrainFile {
    /// For a brain that is not to be kept.
    pub const NOWHERE: Self = Self(Home::Nowhere);

    /// Reads the brain at `path`, if there is one, and checks that it could be saved back.
    pub fn open(path: &Path) -> Result<(Self, Option<Agent>)> {
        let exists =
            path.try_exists().with_context(|| format!("cannot read {}", path.display()))?;
        let (agent, source) = exists.then(|| read_brain(path)).transpose()?.unzip();
        let replaces = match source {
            None => Replaces::Nothing,
            Some(Source::Save(save)) if path.is_file() => Replaces::Only(save),
            Some(_) => return Ok((Self(Home::ReadOnly(path.to_owned())), agent)),
        };
        let is_stream = Output::create(path, Replaces::Anything)?.is_stream();
        ensure!(!is_stream, "{} is not a file", path.display());
        Ok((Self::at(path, replaces), agent))
    }

    /// Checks that a brain could be saved at `path`.
    pub fn create(path: &Path, replaces: Replaces) -> Result<Self> {
        let output = Output::create(path, replaces.clone())?;
        Ok(if output.is_stream() { Self(Home::Stream(output)) } else { Self::at(path, replaces) })
    }

    fn at(path: &Path, replaces: Replaces) -> Self {
        let (named, path) = (path.to_owned(), path.to_owned());
        Self(Home::File(Kept { named, path, cause: "another program has changed", replaces }))
    }

    /// Saves a brain. If another program has changed the file meanwhile, this save and all later
    /// ones go to a new file beside it. A stream takes only one.
    pub fn store(&mut self, agent: &Agent) -> Result<()> {
        match mem::take(&mut self.0) {
            Home::Stream(output) => return output.commit_bytes(&agent.to_save()),
            home => self.0 = home,
        }
        match &mut self.0 {
            Home::File(kept) => kept.store(agent),
            _ => Ok(()),
        }
    }

    /// Whether the brain has had to go to another file than the one named.
    pub fn has_moved(&self) -> bool {
        matches!(&self.0, Home::File(kept) if kept.path != kept.named)
    }

    /// Fails if it has, and says where it is.
    pub fn ensure_unmoved(&self) -> Result<()> {
        match &self.0 {
            Home::File(Kept { named, path, cause, .. }) if self.has_moved() => bail!(
                "{cause} {}, so it is left as it is, and this brain is in {}",
                named.display(),
                path.display()
            ),
            _ => Ok(()),
        }
    }
}

/// A sentence that says where the brain is kept.
impl fmt::Display for BrainFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Home::Nowhere | Home::Stream(_) => {
                write!(out, "Not saved: --brain FILE keeps a brain.")
            }
            Home::ReadOnly(path) => {
                write!(out, "Not saved: {} is a dump, and is left as it is.", path.display())
            }
            Home::File(Kept { named, path, cause, .. }) if self.has_moved() => {
                write!(out, "Kept in {}: {cause} {}.", path.display(), named.display())
            }
            Home::File(kept) => write!(out, "Kept in {}.", kept.path.display()),
        }
    }
}

impl Kept {
    fn store(&mut self, agent: &Agent) -> Result<()> {
        let (save, mut path, mut replaces) =
            (agent.to_save(), self.path.clone(), self.replaces.clone());
        if matches!(&replaces, Replaces::Only(old) if outgrew_a_proof(old, agent)) {
            (self.cause, replaces) = ("only `prove` can check the proof in", Replaces::Nothing);
        }
        let mut number = 1;
        while let Err(error) = Output::create(&path, replaces).and_then(|it| it.commit_bytes(&save))
        {
            if !error.is::<Protected>() {
                return Err(error);
            }
            number += 1;
            (path, replaces) = (numbered(&self.named, number), Replaces::Nothing);
        }
        (self.path, self.replaces) = (path, Replaces::Only(save));
        Ok(())
    }
}

/// Whether `agent` is the run in `save`, gone on to a new grid though that one claimed a proof.
/// A version 1 proof can be true and still not hold for whole cells, so that table must be kept.
fn outgrew_a_proof(save: &[u8], agent: &Agent) -> bool {
    let now = agent.brain.record;
    save::read(save).is_ok_and(|(Header { record, .. }, _)| {
        record.claim == fledgling_core::learn::Claim::Proved
            && record.seed == now.seed
            && record.blank_at < now.blank_at
    })
}

/// `bird-2.brain`, for `bird.brain` and 2.
fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
