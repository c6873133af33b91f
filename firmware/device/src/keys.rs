//! From the bytes that a host sends to the edges of a button.
//!
//! Hosts send bytes that nobody typed. ModemManager probes each new port, a letter at a time, and a
//! Linux terminal device echoes our own output until a program sets it raw. Both hold spaces and
//! Ms. A person's key differs in that it arrives alone, so only such a key counts.
//!
//! A terminal reports no releases, and for up to two thirds of a second a held key looks like a
//! tap. A flap cannot wait for that, so Space is always a tap and M is a hold, as on the desktop.

use fledgling_app::app::{Edge, HOLD, Millis, SETTLE};
use heapless::Deque;

/// A key counts once this long has passed without another byte.
const ALONE: Millis = 10;
/// After any byte that is not a lone key, nothing counts for this long. It outlasts the slowest
/// flash erase, which can leave a gap in the middle of an echo.
const DEAF: Millis = 1000;
/// Keys that are closer than this come from a keyboard's repeat, whose slowest default is 90 ms.
const REPEAT: Millis = 95;
/// How long the advice about a held key stays up.
const ADVICE: Millis = 3000;
/// From a release to the next press. The app would take anything shorter for a bounce.
const REST: Millis = SETTLE + 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Tap,
    Hold,
}

#[derive(Debug)]
pub struct Keys {
    /// The last key and its time, until it is known to have come alone.
    doubtful: Option<(Key, Millis)>,
    /// When the last byte came.
    last: Option<Millis>,
    deaf_until: Millis,
    advise_until: Millis,
    /// Edges that are still to happen: at most a hold, and a tap that was typed during it.
    waiting: Deque<Edge, 4>,
    /// The earliest time for the next press.
    free: Millis,
}

impl Keys {
    pub const fn new() -> Self {
        let waiting = Deque::new();
        Self { doubtful: None, last: None, deaf_until: 0, advise_until: 0, waiting, free: 0 }
    }

    /// Takes bytes that arrived together.
    pub fn receive(&mut self, now: Millis, bytes: &[u8]) {
        self.confirm(now);
        let gap = self.last.replace(now).map_or(Millis::MAX, |last| now.saturating_sub(last));
        let key = match bytes {
            b" " => Some(Key::Tap),
            b"m" | b"M" => Some(Key::Hold),
            _ => None,
        };
        match key.filter(|_| gap >= ALONE && now >= self.deaf_until) {
            Some(Key::Tap) if gap < REPEAT => self.advise_until = now + ADVICE,
            Some(Key::Hold) if gap < REPEAT => {}
            Some(key) => self.doubtful = Some((key, now)),
            // Someone who goes on flapping through the deafness must not prolong it.
            None if key.is_some() && gap >= REPEAT => {}
            None => (self.doubtful, self.deaf_until) = (None, now + DEAF),
        }
    }

    /// The oldest edge that has happened by `now`.
    pub fn next_edge(&mut self, now: Millis) -> Option<Edge> {
        self.confirm(now);
        self.waiting.front().filter(|edge| edge.at <= now)?;
        self.waiting.pop_front()
    }

    /// A line that says what the keys do, or why they do not.
    pub fn advice(&self, now: Millis) -> &'static str {
        if now < self.deaf_until {
            "Other bytes are arriving, so Space and M wait for a second of quiet."
        } else if now < self.advise_until {
            "A terminal cannot tell that Space is held down. Press M to hold the button."
        } else {
            "Space presses the button, and M holds it."
        }
    }

    fn confirm(&mut self, now: Millis) {
        let Some((key, at)) = self.doubtful.take_if(|(_, at)| now >= *at + ALONE) else { return };
        let (room, length) = match key {
            Key::Tap => (self.waiting.len() + 2 <= self.waiting.capacity(), 0),
            // Or the first repeat of an M that is kept down would choose from the menu.
            Key::Hold => (self.waiting.is_empty(), HOLD),
        };
        if room {
            let at = at.max(self.free);
            self.waiting.extend([Edge { at, down: true }, Edge { at: at + length, down: false }]);
            self.free = at + length + REST;
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;

    /// The start and the length of each press, when the edges are taken every 33 ms.
    fn presses<'a>(input: impl IntoIterator<Item = (Millis, &'a [u8])>) -> Vec<(Millis, Millis)> {
        let (mut keys, mut edges, mut input) =
            (Keys::new(), Vec::new(), input.into_iter().peekable());
        for now in 0..20_000 {
            while let Some((_, bytes)) = input.next_if(|(at, _)| *at == now) {
                keys.receive(now, bytes);
            }
            if now % 33 == 0 {
                edges.extend(core::iter::from_fn(|| keys.next_edge(now)));
            }
        }
        assert!(edges.chunks(2).all(|pair| pair[0].down && !pair[1].down));
        edges.chunks(2).map(|pair| (pair[0].at, pair[1].at - pair[0].at)).collect()
    }

    /// A byte at a time, this far apart.
    fn spelt(text: &str, start: Millis, gap: Millis) -> impl Iterator<Item = (Millis, &[u8])> {
        text.as_bytes().chunks(1).zip(0..).map(move |(byte, count)| (start + count * gap, byte))
    }

    #[test]
    fn space_taps_and_m_holds() {
        assert_eq!(presses(spelt("   ", 0, 120)), [(0, 0), (120, 0), (240, 0)]);
        assert_eq!(presses(spelt("m M", 50, 1500)), [(50, 1000), (1550, 0), (3050, 1000)]);
    }

    #[test]
    fn a_tap_during_a_hold_comes_after_it() {
        assert_eq!(presses(spelt("m ", 0, 500)), [(0, 1000), (1020, 0)]);
    }

    #[test]
    fn a_key_that_is_kept_down_does_not_go_on_pressing() {
        let (spaces, ems) = (" ".repeat(90), "m".repeat(90));
        for gap in [30, 90] {
            let held = |text| presses(spelt(text, 0, 0).take(1).chain(spelt(text, 500, gap)));
            assert_eq!(held(&spaces), [(0, 0), (500, 0)]);
            assert_eq!(held(&ems), [(0, 1000)]);
        }
    }

    #[test]
    fn a_modem_probe_presses_nothing_at_any_speed() {
        for gap in [0, 1, 20, 100, 400] {
            assert_eq!(presses(spelt("AT+CGMM\rAT E0 V1\r~ \x7e", 0, gap)), []);
        }
    }

    #[test]
    fn an_echo_presses_nothing_wherever_it_starts_and_however_it_is_cut_up() {
        let output =
            "      ⣿ \x1b[K\r\nSpace presses the button, and M holds it.\x1b[K\r\n".as_bytes();
        for start in 0..output.len() {
            for size in [1, 2, 64] {
                assert_eq!(presses((25..).zip(output[start..].chunks(size))), [], "{start} {size}");
            }
        }
    }

    #[test]
    fn a_stray_key_costs_a_player_only_one_second() {
        let input = spelt("x    ", 0, 400);
        assert_eq!(presses(input), [(1200, 0), (1600, 0)]);
    }
}
