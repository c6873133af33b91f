//! Replacing a file all at once, so that a failure or a crash leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

/// Symbolic links followed before giving up on a loop, as on Linux.
const MOST_LINKS: usize = 40;

/// A file that is being written. Nothing at its path changes until [`commit`](Self::commit).
#[derive(Debug)]
pub struct Output {
    /// The path as the user gave it.
    name: PathBuf,
    file: BufWriter<File>,
    /// The draft and the file that it will replace. A device or a pipe is written directly.
    draft: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// Starts a file. Do this before the work, to learn early that the path cannot be written.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    /// Writes to the file. Any error names it.
    pub fn write_with(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write(&mut self.file).with_context(|| cannot_write(&self.name))
    }

    /// Puts what was written in place of the old file.
    pub fn commit(mut self) -> Result<()> {
        let finish = || -> io::Result<()> {
            self.file.flush()?;
            if let Some((draft, target)) = self.draft {
                self.file.get_ref().sync_all()?;
                draft.persist(target)?;
            }
            Ok(())
        };
        finish().with_context(|| cannot_write(&self.name))
    }

    /// Writes these bytes, and commits.
    pub fn commit_bytes(mut self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| Ok(file.write_all(bytes)?))?;
        self.commit()
    }

    fn open(path: &Path) -> Result<Self> {
        let name = path.to_owned();
        let names_folder = path.to_string_lossy().ends_with(path::is_separator);
        ensure!(!names_folder && !path.is_dir(), "it is a directory");
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let file = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Self { name, file, draft: None });
        }
        let target = resolve(path)?;
        let folder = target.parent().context("it has no folder")?;
        // Made like any new file, the draft has the usual permissions and not a temporary file's.
        let (file, draft) = tempfile::Builder::new()
            .prefix(".fledgling-")
            .make_in(folder, |draft| File::create_new(draft))?
            .into_parts();
        if let Some(old) = old {
            ensure!(!old.permissions().readonly(), "it is read-only");
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { name, file: BufWriter::new(file), draft: Some((draft, target)) })
    }
}

/// Whether replacing the file at one path would replace the one at the other.
pub fn same_file(one: &Path, other: &Path) -> bool {
    let replaced = |path: &Path| resolve(path).ok().filter(|path| path.is_file() || !path.exists());
    replaced(one).is_some_and(|one| Some(one) == replaced(other))
}

/// Where a path leads, through any symbolic links, whether or not there is a file there yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(link) = path.read_link() else { break };
        path.pop();
        path.push(link);
    }
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !path.exists() => Ok(folder.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
