//! The practising birds, replayed among the pipes on screen.
//!
//! Practice is far faster than real time, and has pipes of its own. So it is recorded in *legs*: one
//! bird's flaps from the start or a pipe, up to the end of the next pipe or a crash. A leg is flown
//! again, under the game's own physics, at a pipe on screen. It is drawn higher or lower by the
//! difference between the two gaps, and so clears or hits that pipe as it did its own. It is left out
//! if that would bring it out of a pipe's side, or change whether it meets the ground.
//!
//! Nothing here changes the table, or what the trainer does next.

use fledgling_core::game::classic::{Classic, Flight, lip};
use fledgling_core::game::{Action, Frames, Game, Listed, Outcome, Pipe, Pixels, Play, Rng};
use heapless::Vec;

use crate::screen::{Scene, Speck, SpeckKind};

/// The most legs that are kept.
const BIRDS: usize = Scene::SPECKS;
/// Frames of a replay for each frame on screen. At two, the swarm overtakes the main bird.
const SPEED: i16 = 2;
/// The most that a leg from the start is lifted, since all birds start at one height.
const MOST_SHIFT: Pixels = Pixels::whole(30);
/// How far outside the gap before it a leg may seem to start. Gaps are drawn this much larger.
const SLACK: Pixels = Pixels::whole(8);
/// Frames for which a crash stays in view.
const WRECK_FRAMES: u8 = 10;
/// Until it is this many frames old or a newer one takes its place, a leg is shown again and again.
const FRESH_FRAMES: u8 = 240;
/// The legs that a frame tries to find a place for. It starts only one, so that they fly apart.
const TRIES: usize = 12;
/// Legs from the start are much alike, so they take off this many frames apart.
const OPENING_PAUSE: u8 = 5;
/// The longest leg is the one from the start.
const FLAP_BYTES: usize = Flight::opening(Classic::MIDDLE_GAP).frames_left as usize / 8 + 1;

/// Part of one practice flight.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Flight,
    /// A bit for each value of `frames_left` at which the bird flapped.
    flaps: [u8; FLAP_BYTES],
    /// Whether it got as far as its pipe. If not, its gap made no difference.
    met_pipe: bool,
    /// Whether it ended on the ground.
    grounded: bool,
    /// The height at which it flew into its pipe's face, if it did. Most other pipes would do as well.
    face: Option<Pixels>,
    /// The lowest place that it came to.
    lowest: Pixels,
}

impl Leg {
    /// A pipe on screen that it can be flown at, and how far it has to be moved for that.
    fn place(&self, main: &Play<Rng>, pipes: &[Pipe]) -> Option<(Pipe, Pixels)> {
        let (world, from) = (main.game.world, self.from);
        let is_opening = self.is_opening(main);
        let at_first_pipe = main.flown < u64::from(Flight::opening(from.gap).frames_left);
        (0..pipes.len()).rev().find_map(|index| {
            let (pipe, before) = (pipes[index], index.checked_sub(1).map(|index| pipes[index]));
            let shift = lip(pipe.gap) - lip(from.gap);
            let hits_face = self.face.is_some_and(|y| !world.safe_heights(pipe.gap).contains(&y));
            let is_unmoved = is_opening && (!self.met_pipe || hits_face);
            let shift = if is_unmoved { Pixels::ZERO } else { shift };
            let starts_well = match before {
                Some(before) if !is_opening => {
                    let safe = world.safe_heights(before.gap);
                    (*safe.start() - SLACK..=*safe.end() + SLACK).contains(&(from.bird.y + shift))
                }
                Some(_) => false,
                None => at_first_pipe && (!is_opening || shift >= -MOST_SHIFT),
            };
            let ends_well = if self.grounded {
                (-SLACK..=SLACK).contains(&shift)
            } else {
                self.lowest + shift < world.floor()
            };
            let in_view = pipe.x - from.pipe_x() < i32::from(Scene::AHEAD / 4 * 3);
            (in_view && starts_well && ends_well).then_some((pipe, shift))
        })
    }

    fn is_opening(&self, main: &Play<Rng>) -> bool {
        self.from.frames_left > main.game.world.spacing()
    }

    /// Flies its last decision again, to see what it hit.
    fn end_with_crash(&mut self, game: &Classic, mut flight: Flight) {
        let mut frames_left = flight.frames_left;
        while !game.step(&mut flight, self.action(frames_left), &mut Listed(&[])).died
            && flight.frames_left < frames_left
        {
            frames_left = flight.frames_left;
        }
        self.met_pipe |= flight.frames_left <= game.world.danger();
        self.face = (flight.frames_left == game.world.danger()).then_some(flight.bird.y);
        self.lowest = self.lowest.max(flight.bird.y);
        self.grounded = flight.bird.y >= game.world.floor();
    }

    fn flap(&mut self, frames_left: Frames) {
        self.flaps[usize::from(frames_left / 8)] |= 1 << (frames_left % 8);
    }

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
    /// Starts the replay, if the screen has a place for it, and says whether it had.
    fn launch(&mut self, main: &Play<Rng>, pipes: &[Pipe]) -> bool {
        let Some((pipe, shift)) = self.leg.place(main, pipes) else { return false };
        (self.flight, self.shift, self.state) = (self.leg.from, shift, State::Flying);
        self.ahead = (pipe.x - self.flight.pipe_x()) as i16;
        while self.state == State::Flying && self.ahead < -Scene::BEHIND {
            self.fly(&main.game);
        }
        self.state == State::Flying
    }

    fn fly(&mut self, game: &Classic) {
        let frames_left = self.flight.frames_left;
        self.ahead += 1;
        if game.step(&mut self.flight, self.leg.action(frames_left), &mut Listed(&[])).died {
            self.state = State::Wrecked(WRECK_FRAMES);
        } else if self.flight.frames_left > frames_left {
            self.state = State::Waiting;
        }
    }
}

#[derive(Debug, Default)]
pub struct Swarm {
    ghosts: Vec<Ghost, BIRDS>,
    recording: Option<Leg>,
    /// The latest whole leg, until a frame has found it a place.
    latest: Option<Leg>,
    /// The ghost whose turn it is to be shown again.
    turn: usize,
    /// Frames until another may take off.
    pause: u8,
}

impl Swarm {
    /// Takes a decision of practice, with its outcome as `end` if it was the last of its episode.
    #[inline]
    pub fn record(&mut self, game: &Classic, from: Flight, action: Action, end: Option<Outcome>) {
        let is_over = |leg: &mut Leg| leg.met_pipe && from.frames_left > game.world.danger();
        if let Some(leg) = self.recording.take_if(is_over) {
            self.latest = Some(Leg { lowest: leg.lowest.max(from.bird.y), ..leg });
        }
        let new = || Leg {
            from,
            flaps: [0; _],
            met_pipe: false,
            grounded: false,
            face: None,
            lowest: from.bird.y,
        };
        let leg = self.recording.get_or_insert_with(new);
        leg.lowest = leg.lowest.max(from.bird.y);
        leg.met_pipe |= from.frames_left <= game.world.danger();
        if action == Action::Flap {
            leg.flap(from.frames_left);
        }
        if let Some(outcome) = end {
            // A flight that was cut short at its limit of pipes has no end to show.
            if outcome.died {
                leg.end_with_crash(game, from);
                self.latest = Some(*leg);
            }
            self.recording = None;
        }
    }

    /// Plays one frame, after the main bird has moved by `scrolled`.
    pub fn frame(&mut self, main: &Play<Rng>, pipes: &[Pipe], scrolled: i16) {
        for ghost in self.ghosts.iter_mut().filter(|ghost| ghost.state != State::Waiting) {
            ghost.ahead -= scrolled;
            if let State::Wrecked(left) = ghost.state {
                ghost.state = left.checked_sub(1).map_or(State::Waiting, State::Wrecked);
            }
            for _ in 0..SPEED {
                if ghost.state == State::Flying {
                    ghost.fly(&main.game);
                }
            }
            if ghost.ahead > Scene::AHEAD {
                ghost.state = State::Waiting;
            }
        }
        self.ghosts.iter_mut().for_each(|ghost| ghost.age = ghost.age.saturating_add(1));
        if let Some(leg) = self.latest.take() {
            self.admit(leg);
        }
        self.pause = self.pause.saturating_sub(1);
        for _ in 0..if self.pause == 0 { TRIES } else { 0 } {
            self.turn = if self.turn + 1 < BIRDS { self.turn + 1 } else { 0 };
            let Some(ghost) = self.ghosts.get_mut(self.turn) else { continue };
            if ghost.state == State::Waiting
                && ghost.age < FRESH_FRAMES
                && ghost.launch(main, pipes)
            {
                self.pause = if ghost.leg.is_opening(main) { OPENING_PAUSE } else { 1 };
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
        let (flight, state) = (leg.from, State::Waiting);
        let new = Ghost { leg, flight, ahead: 0, shift: Pixels::ZERO, state, age: 0 };
        if let Err(new) = self.ghosts.push(new) {
            let waiting = self.ghosts.iter_mut().filter(|ghost| ghost.state == State::Waiting);
            if let Some(old) = waiting.max_by_key(|ghost| ghost.age) {
                *old = new;
            }
        }
    }
}
