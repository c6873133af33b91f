//! Replacing a file all at once, so that a failure or a crash leaves the old one whole.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

/// Symbolic links followed before giving up on a loop, as on Linux.
const MOST_LINKS: usize = 40;

/// A file that is being written. Nothing at its path changes until [`commit`](Self::commit).
pub struct Output {
    /// The path as the user gave it.
    name: PathBuf,
    file: BufWriter<Box<dyn Write>>,
    /// The draft and the file that it will replace. A stream is written directly.
    draft: Option<(NamedTempFile, PathBuf)>,
}

impl Output {
    /// Starts a file. Do this before the work, to learn early that the path cannot be written.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    /// Whether this is a pipe, a device or one of the program's own streams, and not a file to replace.
    pub fn is_stream(&self) -> bool {
        self.draft.is_none()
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
                draft.as_file().sync_all()?;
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
        if let Some(stream) = stream(path, old.as_ref())? {
            return Ok(Self { name, file: BufWriter::new(stream), draft: None });
        }
        let target = resolve(path)?;
        let folder = target.parent().context("it has no folder")?;
        // Made like any new file, the draft has the usual permissions and not a temporary file's.
        let draft = tempfile::Builder::new()
            .prefix(".fledgling-")
            .make_in(folder, |draft| File::create_new(draft))?;
        let file = draft.as_file().try_clone()?;
        if let Some(old) = old {
            ensure!(!old.permissions().readonly(), "it is read-only");
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { name, file: BufWriter::new(Box::new(file)), draft: Some((draft, target)) })
    }
}

/// The stream that `path` names, if it does name one. Replacing the file behind `/dev/stdout` would
/// lose all else that is written there.
fn stream(path: &Path, found: Option<&Metadata>) -> io::Result<Option<Box<dyn Write>>> {
    let is =
        |own: io::Result<Handle>| own.is_ok_and(|own| Handle::from_path(path).ok() == Some(own));
    Ok(match found {
        _ if path == "-" => Some(Box::new(io::stdout())),
        Some(found) if !found.is_file() => Some(Box::new(File::options().write(true).open(path)?)),
        Some(_) if is(Handle::stdout()) => Some(Box::new(io::stdout())),
        Some(_) if is(Handle::stderr()) => Some(Box::new(io::stderr())),
        _ => None,
    })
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
