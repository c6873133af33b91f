//! The practising birds, replayed among the pipes on screen.
//!
//! Practice is far faster than real time, and has pipes of its own. So it is recorded in *legs*: one
//! bird's flaps from a pipe or a retry, up to the end of the next pipe or a crash. A leg is flown
//! again, under the game's own physics, at a pipe on screen. It is drawn higher or lower by the
//! difference between the two gaps, and so clears or hits that pipe as it did its own. It is left out
//! if that would bring it out of a pipe's side, or change whether it meets the ground.
//!
//! Nothing here changes the table, or what the trainer does next.

use fledgling_core::game::classic::{Classic, Flight, lip};
use fledgling_core::game::{Action, Frames, Game, Listed, Pipe, Pixels, World};
use fledgling_core::learn::{Decision, Then};
use heapless::Vec;

use crate::screen::{Scene, Speck, SpeckKind};

/// Frames of a replay for each frame on screen. At two, the swarm overtakes the main bird.
const SPEED: i16 = 2;
/// How far outside the gap before it a leg may seem to start. Gaps are drawn this much larger.
const SLACK: Pixels = Pixels::whole(8);
/// A leg that starts within this many frames of the pipe before would be seen to come out of it.
const MOUTH: Frames = 16;
/// Frames for which a crash stays in view.
const WRECK_FRAMES: u8 = 20;
/// Until it is this many frames old or a newer one takes its place, a leg is shown again and again.
const FRESH_FRAMES: u8 = 240;
/// The legs that a frame tries to find a place for. It starts only one, so that they fly apart.
const TRIES: usize = 4;
/// The longest leg is the widest spacing.
const FLAP_BYTES: usize = *World::RANGES[3].end() as usize / 8 + 1;

/// Part of one practice flight.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Flight,
    /// A bit for each value of `frames_left` at which the bird flapped.
    flaps: [u8; FLAP_BYTES],
    crashed: bool,
}

impl Leg {
    fn action(&self, frames_left: Frames) -> Action {
        let flapped = self.flaps[usize::from(frames_left / 8)] >> (frames_left % 8) & 1 == 1;
        if flapped { Action::Flap } else { Action::Glide }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Waiting,
    Flying,
    /// With the frames for which it is still shown.
    Wrecked(u8),
}

/// A leg, and its replay.
#[derive(Debug)]
struct Ghost {
    leg: Leg,
    flight: Flight,
    /// How far it is in front of the main bird.
    ahead: i16,
    shift: Pixels,
    state: State,
    age: u8,
}

impl Ghost {
    /// Starts the replay at one of `pipes`, if it can start there, and says whether it could.
    fn launch(&mut self, world: World, pipes: &[Pipe], index: usize) -> bool {
        let from = self.leg.from;
        let shift = lip(pipes[index].gap) - lip(from.gap);
        let ahead = pipes[index].x - from.pipe_x();
        let y = from.bird.y + shift;
        let is_clear = index.checked_sub(1).is_none_or(|before| {
            let safe = world.safe_heights(pipes[before].gap);
            from.frames_left + MOUTH < world.spacing()
                || (*safe.start() - SLACK..=*safe.end() + SLACK).contains(&y)
        });
        let is_in_view = (-i32::from(Scene::BEHIND)..Scene::AHEAD.into()).contains(&ahead);
        if is_clear && is_in_view && y < world.floor() {
            self.flight = from;
            self.ahead = ahead as i16;
            self.shift = shift;
            self.state = State::Flying;
        }
        self.state == State::Flying
    }

    fn fly(&mut self, game: &Classic) {
        let frames_left = self.flight.frames_left;
        let outcome = game.step(&mut self.flight, self.leg.action(frames_left), &mut Listed(&[]));
        let (y, floor) = (self.flight.bird.y, game.world.floor());
        self.ahead += 1;
        if (y >= floor) != (y + self.shift >= floor) || self.flight.frames_left > frames_left {
            self.state = State::Waiting;
        } else if outcome.died {
            self.state = State::Wrecked(WRECK_FRAMES);
        }
    }
}

#[derive(Debug, Default)]
pub struct Swarm {
    ghosts: Vec<Ghost, { Scene::SPECKS }>,
    recording: Option<Leg>,
    /// The latest whole leg, or the latest crash if there was one, until a frame takes it.
    latest: Option<Leg>,
    /// Counts the tries, to give each ghost a turn at each pipe.
    turn: usize,
}

impl Swarm {
    /// Takes a decision of practice.
    #[inline]
    pub fn record(&mut self, world: World, decision: &Decision<Flight>, next: &Flight) {
        let Decision { from, action, outcome, then, .. } = *decision;
        // The way to the first pipe is much the same for every bird.
        if from.frames_left > world.spacing() {
            return;
        }
        let leg = self.recording.get_or_insert(Leg { from, flaps: [0; _], crashed: false });
        if action == Action::Flap {
            leg.flaps[usize::from(from.frames_left / 8)] |= 1 << (from.frames_left % 8);
        }
        leg.crashed = outcome.died;
        let is_through = then == Then::Onward && next.frames_left > from.frames_left;
        if outcome.died || is_through && self.latest.is_none_or(|latest| !latest.crashed) {
            self.latest = Some(*leg);
        }
        if is_through || then != Then::Onward {
            self.recording = None;
        }
    }

    /// Plays one frame, after the main bird has moved by `scrolled`.
    pub fn frame(&mut self, game: &Classic, pipes: &[Pipe], scrolled: i16) {
        for ghost in &mut self.ghosts {
            ghost.age = ghost.age.saturating_add(1);
            ghost.ahead = ghost.ahead.saturating_sub(scrolled);
            if let State::Wrecked(left) = ghost.state {
                ghost.state = left.checked_sub(1).map_or(State::Waiting, State::Wrecked);
            }
            for _ in 0..SPEED {
                if ghost.state == State::Flying {
                    ghost.fly(game);
                }
            }
        }
        if let Some(leg) = self.latest.take() {
            self.admit(leg);
        }
        for _ in 0..TRIES {
            self.turn = self.turn.wrapping_add(1);
            let pipe = (self.turn + self.turn / Scene::SPECKS) % pipes.len();
            let Some(ghost) = self.ghosts.get_mut(self.turn % Scene::SPECKS) else { continue };
            let is_free = ghost.state == State::Waiting && ghost.age < FRESH_FRAMES;
            if is_free && ghost.launch(game.world, pipes, pipe) {
                return;
            }
        }
    }

    /// Stops every replay, since the pipes on screen have been replaced.
    pub fn land(&mut self) {
        self.ghosts.iter_mut().for_each(|ghost| ghost.state = State::Waiting);
    }

    pub fn specks(&self) -> impl Iterator<Item = Speck> {
        self.ghosts.iter().filter(|ghost| ghost.state != State::Waiting).map(|ghost| Speck {
            ahead: ghost.ahead,
            y: ghost.flight.bird.y + ghost.shift,
            kind: if ghost.state == State::Flying { SpeckKind::Bird } else { SpeckKind::Crash },
        })
    }

    /// Keeps a new leg in place of the oldest that is not in the air.
    fn admit(&mut self, leg: Leg) {
        let state = State::Waiting;
        let new = Ghost { leg, flight: leg.from, ahead: 0, shift: Pixels::ZERO, state, age: 0 };
        if let Err(new) = self.ghosts.push(new) {
            let waiting = self.ghosts.iter_mut().filter(|ghost| ghost.state == State::Waiting);
            if let Some(old) = waiting.max_by_key(|ghost| ghost.age) {
                *old = new;
            }
        }
    }
}
