//! All that a bird has learned, and what it does with it.

use super::{Claim, Habit, Learner, Q, Record, Table};
use crate::game::Action;
use crate::grid::Grid;

/// What is learned, saved and flown.
#[derive(Clone, Debug)]
pub struct Brain<B> {
    /// How it was learned.
    pub record: Record,
    /// Two values for each cell of a grid.
    pub table: Table<B>,
    /// What to do where those two tie.
    pub habit: Habit,
}

impl<B: AsRef<[u8]>> Brain<B> {
    /// A brain with a blank habit, whose table has `cells` cells in `memory` as that stands.
    ///
    /// # Panics
    ///
    /// If the table does not fit, as for [`Table::new`].
    pub fn new(record: Record, memory: B, cells: usize) -> Self {
        Self { record, table: Table::new(memory, record.width(), cells), habit: Habit::default() }
    }

    /// What the bird does in a cell: the action with the greater value, or else its habit.
    #[inline]
    pub fn choose(&self, grid: &impl Grid, cell: usize) -> Action {
        self.table.preference(cell).unwrap_or_else(|| self.habit.action(grid.habit_row(cell)))
    }

    /// What it [chooses](Self::choose) in the cell of a bird that is about to decide.
    #[inline]
    pub fn decide<G: Grid>(&self, grid: &G, state: &G::State) -> Action {
        let (cell, row) = grid.cell_and_row(state);
        self.table.preference(cell).unwrap_or_else(|| self.habit.action(row))
    }

    /// What the bird does in this frame, which is to glide unless it is time to decide.
    pub fn pilot<G: Grid>(&self, grid: &G, state: &G::State) -> Action {
        if grid.decides(state) { self.decide(grid, state) } else { Action::Glide }
    }
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Brain<B> {
    /// A brain that does as `policy` says in each cell. That action is worth 1 and the other 0, so a
    /// search that condemns the one leaves the other to be tried.
    ///
    /// # Panics
    ///
    /// If `memory` is too small for so many cells at [`Width::Pair`](super::Width::Pair).
    pub fn from_policy(memory: B, cells: usize, mut policy: impl FnMut(usize) -> Action) -> Self {
        let record = Record { claim: Claim::Unproved, ..Record::blank(Learner::Policy, 0) };
        let mut brain = Self::new(record, memory, cells);
        brain.table.reset(record.width(), cells);
        for cell in 0..cells {
            brain.table.set(cell, policy(cell), Q::ONE);
        }
        brain
    }

    /// Forgets all that has been learned, and goes on under `record` with a table of so many cells.
    ///
    /// # Panics
    ///
    /// If the memory is too small for that table.
    pub fn forget(&mut self, record: Record, cells: usize) {
        self.record =
            Record { blank_at: record.decisions, streak: 0, claim: Claim::Practising, ..record };
        self.table.reset(record.width(), cells);
        self.habit.forget();
    }
}
