//! What a learner needs of a grid.

use core::hash::Hash;

use crate::game::{Action, Course, Game, Outcome};

/// The most rows that a grid can group its cells into: see [`Grid::habit_row`].
pub const HABIT_ROWS: usize = 32;

/// A game, cut into numbered cells.
pub trait Grid {
    /// The game that it is laid over.
    type Game: Game<State = Self::State>;
    /// That game's state.
    type State: Copy + Eq + Hash;

    /// The game's rules.
    fn game(&self) -> &Self::Game;

    /// How many cells there are.
    fn cells(&self) -> usize;

    /// Whether the bird chooses its action in this state. In all others it glides.
    ///
    /// A bird must live to make its first decision, and can score only once between two.
    fn decides(&self, state: &Self::State) -> bool;

    /// The cell of a living bird that is about to decide.
    fn cell(&self, state: &Self::State) -> usize;

    /// The row of the [`Habit`](crate::learn::Habit) that this cell shares with others like it, if
    /// it has one. That is below [`HABIT_ROWS`].
    fn habit_row(&self, _cell: usize) -> Option<usize> {
        None
    }

    /// A bird's cell and that cell's habit row, which a grid may find more quickly together.
    #[inline]
    fn cell_and_row(&self, state: &Self::State) -> (usize, Option<usize>) {
        let cell = self.cell(state);
        (cell, self.habit_row(cell))
    }

    /// Starts a game and glides to its first decision.
    fn begin(&self, course: &mut impl Course) -> Self::State {
        let mut state = self.game().start(course);
        if !self.decides(&state) {
            self.act(&mut state, Action::Glide, course);
        }
        state
    }

    /// Takes an action, then glides until the next decision or a death.
    #[inline]
    fn act(&self, state: &mut Self::State, action: Action, course: &mut impl Course) -> Outcome {
        let mut outcome = self.game().step(state, action, course);
        while !outcome.died && !self.decides(state) {
            let frame = self.game().step(state, Action::Glide, course);
            outcome = Outcome { scored: outcome.scored || frame.scored, died: frame.died };
        }
        outcome
    }
}
