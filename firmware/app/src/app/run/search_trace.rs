//! The search, as the screen shows it: where it is looking, what it finds, and how much each round.
//!
//! It makes thousands of flights a second, so only a sample is drawn. The bird sees a place by its
//! height against the gap, so each is marked at the pipe in view whose gap is most like its own.

use fledgling_core::game::classic::{Flight, lip};
use fledgling_core::game::{Pipe, World};
use fledgling_core::proof::{Probe, Sweep};
use heapless::{Deque, Vec};

use crate::screen::{Scene, SearchView, Speck, SpeckKind};

/// The frames for which a flight that was safe stays marked, and one that failed.
const MARK_FRAMES: [u8; 2] = [24, 30];
/// One failure is marked in this many frames, at most. More would hide the game.
const FAILURE_EVERY: u8 = 3;

#[derive(Debug, Default)]
pub struct SearchTrace {
    /// The latest flight that was safe, and the latest that failed.
    latest: [Option<Flight>; 2],
    /// Each mark, and the frames that it has left.
    marks: Vec<(Speck, u8), { Scene::SPECKS }>,
    since_failure: u8,
    /// The failures in each of the latest finished sweeps.
    found: Deque<u32, { SearchView::ROUNDS - 1 }>,
    finished: u32,
}

impl SearchTrace {
    /// Takes a flight of the search, which has now got as far as `sweep`.
    #[inline]
    pub fn record(&mut self, probe: &Probe, sweep: Sweep) {
        self.latest[usize::from(probe.failure.is_some())] = Some(probe.from);
        if sweep.finished != self.finished {
            if self.found.is_full() {
                self.found.pop_front();
            }
            _ = self.found.push_back(sweep.failures_before);
            self.finished = sweep.finished;
        }
    }

    /// Plays one frame, after the main bird has moved by `scrolled`.
    pub fn frame(&mut self, world: World, pipes: &[Pipe], scrolled: i16) {
        self.marks.retain_mut(|(speck, left)| {
            (speck.ahead, *left) = (speck.ahead - scrolled, *left - 1);
            *left > 0
        });
        self.since_failure = self.since_failure.saturating_add(1);
        if let Some(flight) = self.latest[1].take_if(|_| self.since_failure >= FAILURE_EVERY) {
            self.since_failure = 0;
            self.mark(world, pipes, &flight, SpeckKind::Crash, MARK_FRAMES[1]);
        }
        if let Some(flight) = self.latest[0].take() {
            self.mark(world, pipes, &flight, SpeckKind::Safe, MARK_FRAMES[0]);
        }
    }

    /// Drops the marks, since the pipes on screen have been replaced.
    pub fn clear_marks(&mut self) {
        self.marks.clear();
    }

    pub fn specks(&self) -> impl Iterator<Item = Speck> {
        self.marks.iter().map(|&(speck, _)| speck)
    }

    pub fn view(&self, sweep: Sweep, mended: u64) -> SearchView {
        let found = self.found.iter().copied().chain([sweep.failures]).collect();
        SearchView { mended, round: sweep.finished + 1, found }
    }

    fn mark(&mut self, world: World, pipes: &[Pipe], flight: &Flight, kind: SpeckKind, frames: u8) {
        let ahead = |pipe: &Pipe| (pipe.x - flight.pipe_x()) as i16;
        let in_view = pipes.iter().filter(|pipe| (0..Scene::AHEAD).contains(&ahead(pipe)));
        let Some(pipe) = in_view.min_by_key(|pipe| pipe.gap.0.abs_diff(flight.gap.0)) else {
            return;
        };
        let y = lip(pipe.gap) - flight.clearance();
        if y < world.floor() {
            _ = self.marks.push((Speck { ahead: ahead(pipe), y, kind }, frames));
        }
    }
}
