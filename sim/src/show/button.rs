//! From a key to the edges of the device's switch.

use std::collections::VecDeque;

use fledgling_app::app::{Edge, HOLD, Millis, SETTLE};

/// The least time from a release to the next press. Keys arrive in batches, and the app would
/// take two presses at one moment for a bounce.
const REST: Millis = SETTLE + 5;
/// Presses are dropped while this many edges wait, so that pasted text is not played out for long.
const MOST_WAITING: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Button {
    waiting: VecDeque<Edge>,
    /// Its level after the last edge.
    down: bool,
    /// The earliest time for the next edge.
    free: Millis,
}

impl Button {
    pub fn press(&mut self, now: Millis) {
        if !self.down && self.waiting.len() < MOST_WAITING {
            self.push(now, true);
        }
    }

    pub fn release(&mut self, now: Millis) {
        if self.down {
            self.push(now, false);
            self.free += REST;
        }
    }

    /// Presses for as long as a hold takes, unless the button is in use.
    pub fn hold(&mut self, now: Millis) {
        if self.is_idle() {
            self.press(now);
            self.release(self.free + HOLD);
        }
    }

    pub fn is_idle(&self) -> bool {
        !self.down && self.waiting.is_empty()
    }

    /// The oldest edge that has happened by `now`.
    pub fn next_edge(&mut self, now: Millis) -> Option<Edge> {
        self.waiting.pop_front_if(|edge| edge.at <= now)
    }

    fn push(&mut self, now: Millis, down: bool) {
        (self.free, self.down) = (self.free.max(now), down);
        self.waiting.push_back(Edge { at: self.free, down });
    }
}
