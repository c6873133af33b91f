//! Which files an output may replace.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use fledgling_app::save::Scores;

use super::input;
use crate::agent::Agent;
use crate::agent::flash::{Contents, MOST_MIB};

/// What an output holds.
#[derive(Clone, Copy, Debug)]
pub enum Content {
    /// A plain save, with these best scores.
    Save(Scores),
    /// A brain for the board, with these best scores.
    Uf2(Scores),
    /// Anything but a brain.
    Other,
}

/// What an output may take the place of. It may always start a new file.
#[derive(Clone, Debug)]
pub enum Replaces {
    /// No file at all.
    Nothing,
    /// Only a file that still holds these bytes.
    Only(Vec<u8>),
    /// Any file that can be given up for this content without losing a dump, a brain or a score.
    Unprotected(Box<Content>),
    /// Any file.
    Anything,
}

/// Why a file is left as it is.
#[derive(Debug)]
pub(super) struct Protected(String);

impl fmt::Display for Protected {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Protected {}

impl Replaces {
    /// Fails with [`Protected`] if the file at `path` must stay.
    pub(super) fn check(&self, path: &Path) -> Result<()> {
        // A file too large to be opened as a brain or a dump is neither.
        let read = || input::bytes_within(path, MOST_MIB);
        let objection = match self {
            _ if !path.is_file() => None,
            Self::Anything => None,
            Self::Only(known) if read()?.as_ref() == Some(known) => None,
            Self::Nothing | Self::Only(_) => Some("another program has changed it".to_owned()),
            Self::Unprotected(new) => read()?.and_then(|old| loss(&old, **new)).map(|loss| {
                format!("that would overwrite {loss}. Name another file, or add --force")
            }),
        };
        objection.map_or(Ok(()), |objection| Err(Protected(objection).into()))
    }
}

/// What would be lost if a file that holds `old` were replaced, if anything.
fn loss(old: &[u8], new: Content) -> Option<String> {
    let (brain, new_bests) = match (Contents::of(old).ok()?, new) {
        (Contents::Export(save), Content::Uf2(bests)) => (Agent::from_save(&save), bests),
        (Contents::Save(save), Content::Save(bests)) => (Agent::from_save(save), bests),
        (Contents::Dump(_), _) => return Some("a flash dump".to_owned()),
        (Contents::Other(_), _) => return None,
        _ => return Some("a brain with a file of another kind".to_owned()),
    };
    match brain {
        Ok(brain) => loses_best_scores(&brain.app_data.scores, &new_bests)
            .then(|| "a brain whose best scores would be lost".to_owned()),
        Err(cause) => Some(format!("a brain whose best scores cannot be read ({cause})")),
    }
}

/// Whether `old` has a best score, in any world, that `new` does not match.
fn loses_best_scores(old: &Scores, new: &Scores) -> bool {
    old.iter().any(|old| {
        let new = new.of(old.game).bests;
        old.bests.bird > new.bird || old.bests.human > new.human
    })
}
