//! A plain search of the exact states that a table's bird can reach, in any game.
//!
//! A game's only chance is in the gaps that it draws. Between two draws a bird that follows a
//! table has just one flight, so the search keeps a state only where the game is about to draw. It
//! flies each such state on with every gap, breadth first. If the states run out before any flight
//! ends in a death, no course of any length can kill the bird.
//!
//! It knows nothing of cells or physics, which makes it a check on the proof in `core`. It needs
//! an allocator, and nothing else from the standard library.

use fledgling_core::game::{Course, Game, Gap, Gaps};
use fledgling_core::grid::Grid;
use fledgling_core::learn::Brain;
use foldhash::fast::FixedState;
use indexmap::IndexMap;

/// A search is undecided once it has found this many states, which take about 250 MB.
const MOST_STATES: usize = 4_000_000;
/// So it is if a flight lasts this many frames without drawing a gap.
const LONGEST_FLIGHT: u32 = 1 << 20;

/// What a search concluded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No course of any length can kill the bird.
    Proved,
    /// This course kills it.
    Fatal(Vec<Gap>),
    /// The search met its limit first.
    Undecided,
}

/// A state whose next frame draws a gap, and how a bird first got there.
#[derive(Debug)]
struct Fork<S> {
    state: S,
    /// The number of the state before it.
    parent: u32,
    /// Where the gaps that led from there to here end, in [`ExactSearch::gaps`].
    gaps_end: u32,
}

/// How a flight from one draw toward the next ended.
enum FlightEnd<S> {
    /// In a death, after drawing this many placeholders.
    Died(usize),
    /// At a frame that draws: the state before it, and the state after it with a placeholder.
    Draws(S, S),
    /// It did not.
    Endless,
}

/// A search that its caller advances a state at a time. State 0 is the start of the game, and the
/// forks follow in the order found.
#[derive(Debug)]
pub struct ExactSearch<'a, G: Grid> {
    grid: &'a G,
    /// Forks are told apart by where a placeholder takes them. By then the game has forgotten the
    /// pipe that is over, so birds that leave different gaps in the same way count once.
    forks: IndexMap<G::State, Fork<G::State>, FixedState>,
    gaps: Vec<Gap>,
    done: usize,
}

impl<'a, G: Grid> ExactSearch<'a, G> {
    /// A search that has flown nothing yet.
    pub fn new(grid: &'a G) -> Self {
        Self { grid, forks: IndexMap::default(), gaps: Vec::new(), done: 0 }
    }

    /// The states found so far.
    pub fn states(&self) -> usize {
        self.forks.len() + 1
    }

    /// How many of those have been flown on.
    pub fn states_done(&self) -> usize {
        self.done
    }

    /// Flies the next state on with every gap, or until one kills the bird.
    ///
    /// Gives `None` if the bird lives to the next draw, whatever the gap. The search can go on past a
    /// fatal course to find more, and its closing [`Verdict::Proved`] then speaks only of the rest.
    pub fn advance(&mut self, brain: &Brain<impl AsRef<[u8]>>) -> Option<Verdict> {
        let (from, mut choices) = (self.done, Odometer::default());
        if from == self.states() {
            return Some(Verdict::Proved);
        }
        loop {
            match self.fly(brain, from, &mut choices) {
                FlightEnd::Draws(_, after) if self.forks.contains_key(&after) => {}
                FlightEnd::Draws(state, after) if self.states() < MOST_STATES => {
                    self.gaps.extend(choices.gaps());
                    let (parent, gaps_end) = (from as u32, self.gaps.len() as u32);
                    self.forks.insert(after, Fork { state, parent, gaps_end });
                }
                FlightEnd::Draws(..) | FlightEnd::Endless => return Some(Verdict::Undecided),
                FlightEnd::Died(placeholders) => {
                    self.done += 1;
                    return Some(Verdict::Fatal(self.course(from, &choices, placeholders)));
                }
            }
            if !choices.turn() {
                self.done += 1;
                return None;
            }
        }
    }

    /// The courses of at most `length` gaps that end in the placeholder, and kill the bird from a
    /// state that is still waiting.
    pub fn fatal_with_placeholder(
        &self,
        brain: &Brain<impl AsRef<[u8]>>,
        length: usize,
    ) -> impl Iterator<Item = Vec<Gap>> {
        let near = move |&from: &usize| self.course(from, &Odometer::default(), 0).len() < length;
        (self.done..self.states()).take_while(near).filter_map(move |from| {
            let mut choices = Odometer::default();
            let FlightEnd::Died(placeholders) = self.fly(brain, from, &mut choices) else {
                return None;
            };
            Some(self.course(from, &choices, placeholders))
        })
    }

    /// Plays the frame that draws `choices`, and flies on to the next one that draws anything.
    fn fly(
        &self,
        brain: &Brain<impl AsRef<[u8]>>,
        from: usize,
        choices: &mut Odometer,
    ) -> FlightEnd<G::State> {
        let (grid, game) = (self.grid, self.grid.game());
        let mut state = match self.fork(from) {
            None => game.start(choices),
            Some(&Fork { mut state, .. }) => {
                let action = brain.pilot(grid, &state);
                if game.step(&mut state, action, choices).died {
                    return FlightEnd::Died(0);
                }
                state
            }
        };
        for _ in 0..LONGEST_FLIGHT {
            let (before, mut drawn) = (state, Placeholders(0));
            if game.step(&mut state, brain.pilot(grid, &before), &mut drawn).died {
                return FlightEnd::Died(drawn.0);
            } else if drawn.0 > 0 {
                return FlightEnd::Draws(before, state);
            }
        }
        FlightEnd::Endless
    }

    /// The gaps from the start of the game to state `from`, and those drawn after it.
    fn course(&self, mut from: usize, choices: &Odometer, placeholders: usize) -> Vec<Gap> {
        let mut course = Vec::new();
        while let Some(fork) = self.fork(from) {
            let gaps_start = self.fork(from - 1).map_or(0, |before| before.gaps_end);
            course.extend(self.gaps[gaps_start as usize..fork.gaps_end as usize].iter().rev());
            from = fork.parent as usize;
        }
        course.reverse();
        course.extend(choices.gaps());
        course.resize(course.len() + placeholders, self.grid.game().gaps().first);
        course
    }

    fn fork(&self, state: usize) -> Option<&Fork<G::State>> {
        state.checked_sub(1).map(|index| &self.forks[index])
    }
}

/// An empty course, which counts how often it is asked.
struct Placeholders(usize);

impl Course for Placeholders {
    fn next_gap(&mut self, _: Gaps) -> Option<Gap> {
        self.0 += 1;
        None
    }
}

/// Every way to answer one frame's draws, in turn, like an odometer with a wheel for each draw.
#[derive(Default)]
struct Odometer {
    wheels: Vec<(Gaps, u16)>,
    drawn: usize,
}

impl Odometer {
    fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.wheels.iter().map(|&(gaps, index)| gaps.nth(index))
    }

    /// Moves to the next way, if there is one.
    fn turn(&mut self) -> bool {
        self.drawn = 0;
        while let Some((gaps, index)) = self.wheels.pop() {
            if index + 1 < gaps.count {
                self.wheels.push((gaps, index + 1));
                return true;
            }
        }
        false
    }
}

impl Course for Odometer {
    fn next_gap(&mut self, gaps: Gaps) -> Option<Gap> {
        if self.drawn == self.wheels.len() {
            self.wheels.push((gaps, 0));
        }
        self.drawn += 1;
        Some(gaps.nth(self.wheels[self.drawn - 1].1))
    }
}
