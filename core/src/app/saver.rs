//! When to save.
//!
//! An always-on board that never stops changing saves every ten minutes: 526,000 times in ten
//! years, or 33,000 erases for each of 16 slots, against a rating of 100,000.

use super::Millis;
use crate::save::{Header, Progress, SLOTS};

/// The time from the start of a run to its first save.
const FIRST: Millis = 20_000;
/// For this long a run is young: it changes fast, and is the most likely to be unplugged.
const YOUTH: Millis = 5 * 60_000;
/// The time between a young run's saves.
const OFTEN: Millis = 45_000;
/// The time between later saves.
const SELDOM: Millis = 10 * 60_000;
/// The time from a failed save to a second try.
const RETRY: Millis = 5000;
/// The pause between two steps of a save. An erase freezes the board, and this lets a picture
/// reach the panel before the next one.
const BREATHER: Millis = 60;

const TEN_YEARS: Millis = 3653 * 24 * 60 * 60_000;
const RATED_ERASES: u64 = 100_000;
const _: () = assert!(TEN_YEARS / SELDOM / SLOTS as u64 <= RATED_ERASES / 3);

#[derive(Debug)]
pub(super) struct Saver {
    /// What the last save holds.
    stored: Option<Header>,
    /// What the save in progress holds.
    saving: Option<Header>,
    began: Millis,
    due: Millis,
    /// Whether the last save failed.
    failed: bool,
    /// When the next step may be taken. It is set in the frame after a step, since the app cannot
    /// know how long that step took.
    rested: Option<Millis>,
}

impl Saver {
    pub const fn new(now: Millis, stored: Option<Header>) -> Self {
        Self {
            stored,
            saving: None,
            began: now,
            due: now + FIRST,
            failed: false,
            rested: Some(now),
        }
    }

    /// Makes a save due by `time` at the latest.
    pub fn hurry(&mut self, time: Millis) {
        self.due = self.due.min(time);
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub fn holds(&self, header: &Header) -> bool {
        self.stored.as_ref() == Some(header)
    }

    /// Takes the next step of a save, if one is due, and gives the result after the last.
    pub fn step<E>(
        &mut self,
        now: Millis,
        current: Header,
        store: impl FnOnce(&Header) -> Result<Progress, E>,
    ) -> Option<Result<(), E>> {
        if self.saving.is_none() && now >= self.due && !self.holds(&current) {
            self.saving = Some(current);
            self.due = now + if now - self.began < YOUTH { OFTEN } else { SELDOM };
        }
        let rested = now >= *self.rested.get_or_insert(now + BREATHER);
        let header = self.saving.filter(|_| rested)?;
        self.rested = None;
        let result = match store(&header) {
            Ok(Progress::Unfinished) => return None,
            Ok(Progress::Done) => {
                self.stored = Some(header);
                Ok(())
            }
            Err(error) => Err(error),
        };
        // One worn sector should not cost ten minutes, and a dead chip should not be hammered.
        if result.is_err() && !self.failed {
            self.hurry(now + RETRY);
        }
        (self.saving, self.failed) = (None, result.is_err());
        Some(result)
    }
}
