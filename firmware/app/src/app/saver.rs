//! When to save.
//!
//! An always-on board that never stops changing saves every ten minutes: 526,000 times in ten
//! years, or 35,000 erases for each of 15 slots, against a rating of 100,000. A tour changes world
//! five times as often, so that alone is no reason to save. A new crown or best score is.

use super::Millis;
use crate::save::{Header, Progress, SLOTS, Scores};

/// The time from power-on to the first save.
const FIRST: Millis = 20_000;
/// Nothing is saved sooner than this. A USB host that meets a frozen board waits 5 s to try again.
const SETTLING: Millis = 3000;
/// For this long after power-on or a person's choice, a board is the most likely to be unplugged.
const YOUTH: Millis = 5 * 60_000;
/// The time between saves until then.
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
// One slot is the inbox.
const _: () = assert!(TEN_YEARS / SELDOM / (SLOTS as u64 - 1) <= RATED_ERASES * 2 / 5);

#[derive(Debug)]
pub(super) struct Saver {
    /// What the last save holds.
    stored: Option<Header>,
    /// What the save in progress holds.
    saving: Option<Header>,
    young_since: Millis,
    due: Millis,
    /// Whether the last save failed.
    failed: bool,
    /// When the next step may be taken. It is set in the frame after a step, since the app cannot
    /// know how long that step took.
    rested: Option<Millis>,
}

impl Saver {
    pub const fn new(stored: Option<Header>) -> Self {
        Self {
            stored,
            saving: None,
            young_since: 0,
            due: FIRST,
            failed: false,
            rested: Some(SETTLING),
        }
    }

    /// Makes a save due by `time` at the latest.
    pub fn hurry(&mut self, time: Millis) {
        self.due = self.due.min(time);
    }

    /// Hurries a save if `scores` has news. A flash that is failing is left to its usual times.
    pub fn hurry_for(&mut self, scores: &Scores, time: Millis) {
        if self.owes(scores) {
            self.hurry(time);
        }
    }

    /// Whether `scores` has news that a save can be expected to keep.
    pub fn owes(&self, scores: &Scores) -> bool {
        !self.failed && self.stored.as_ref().is_none_or(|it| it.app_data.scores != *scores)
    }

    /// Saves at `time`, and often for a while after: a person has changed something.
    pub fn rejuvenate(&mut self, time: Millis) {
        self.young_since = time;
        self.hurry(time);
    }

    pub fn is_young(&self, now: Millis) -> bool {
        now.saturating_sub(self.young_since) < YOUTH
    }

    /// Gives up the save in progress, whose table is no more.
    pub fn abandon(&mut self) {
        self.saving = None;
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// Whether [`step`](Self::step) may have something to do.
    pub fn is_due(&self, now: Millis) -> bool {
        self.is_saving() || now >= self.due
    }

    pub fn holds(&self, header: &Header) -> bool {
        self.stored.as_ref() == Some(header)
    }

    /// Takes the next step of a save that is due, and gives the result after the last.
    pub fn step<E>(
        &mut self,
        now: Millis,
        current: &Header,
        store: impl FnOnce(&Header) -> Result<Progress, E>,
    ) -> Option<Result<(), E>> {
        if self.saving.is_none() && !self.holds(current) {
            self.saving = Some(*current);
            self.due = now + if self.is_young(now) { OFTEN } else { SELDOM };
        }
        let header = self.saving.as_ref()?;
        if now < *self.rested.get_or_insert(now + BREATHER) {
            return None;
        }
        self.rested = None;
        let result = match store(header) {
            Ok(Progress::Unfinished) => return None,
            Ok(Progress::Done) => {
                (self.stored, self.rested) = (self.saving, Some(now + BREATHER));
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
