//! Writing to wherever a path leads: a file, which is replaced all at once, or a stream.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::destination::Destination;
use super::draft::{Draft, cannot_write};
use super::protect::Replaces;
use crate::process::Stream;

/// A file that is being written. Nothing at its path changes until [`commit`](Self::commit).
pub struct Output {
    /// The path as the user gave it.
    name: PathBuf,
    file: BufWriter<Box<dyn Write>>,
    /// A stream has none, and is written directly.
    draft: Option<Draft>,
}

impl Output {
    /// Starts a file. Do this before the work, to learn early that the path cannot be written.
    pub fn create(path: &Path, replaces: Replaces) -> Result<Self> {
        Self::open(path, replaces).with_context(|| cannot_write(path))
    }

    /// Whether this is a pipe, a device or one of the program's own streams, and not a file to replace.
    pub fn is_stream(&self) -> bool {
        self.draft.is_none()
    }

    /// Writes to the file. Any error names it.
    pub fn write_with(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write(&mut self.file).with_context(|| cannot_write(&self.name))
    }

    /// Puts what was written in place of the old file, if that may still be replaced.
    pub fn commit(mut self) -> Result<()> {
        let finish = || {
            self.file.flush()?;
            self.draft.map_or(Ok(()), Draft::put_in_place)
        };
        finish().with_context(|| cannot_write(&self.name))
    }

    /// Writes these bytes, and commits.
    pub fn commit_bytes(mut self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| Ok(file.write_all(bytes)?))?;
        self.commit()
    }

    fn open(path: &Path, replaces: Replaces) -> Result<Self> {
        let (file, draft): (Box<dyn Write>, _) = match Destination::of(path)? {
            Destination::Stdout => (Box::new(Stream::stdout()), None),
            Destination::Stderr => (Box::new(Stream::stderr()), None),
            Destination::Null => (Box::new(io::sink()), None),
            Destination::Stream(path) => {
                let stream = Stream::new(|| File::options().write(true).open(path));
                (Box::new(stream.checked()?), None)
            }
            Destination::File(target) => {
                let draft = Draft::new(target, replaces)?;
                (Box::new(draft.file().try_clone()?), Some(draft))
            }
        };
        Ok(Self { name: path.to_owned(), file: BufWriter::new(file), draft })
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Output").field("name", &self.name).finish_non_exhaustive()
    }
}
