//! A second, tiny Q-table, which breaks the fine table's ties.
//!
//! The fine table knows only what has been fatal. Wherever nothing has, its two values tie, and a bird
//! that always glided there would sink to the edge of death and have to find all of that edge, cell by
//! cell. The habit lumps thousands of cells into each of its rows and learns their mean by ordinary
//! Q-learning, so what it learns in one place helps in all the others.

use super::rule::{Experience, Rule, StepSize, Target, Update};
use super::table::{Table, Width};
use super::value::Fraction;
use crate::game::Action;
use crate::grid::HABIT_ROWS;

/// The size of a [`Habit`].
pub const HABIT_BYTES: usize = Width::Word.bytes_for(HABIT_ROWS);

/// A row stands for so many states that one outcome should count for little…
const FIRST_STEP: Fraction = Fraction::lit("0.1");
/// …and for half as much after this many decisions, a third after twice as many, and so on. A habit
/// that never settled would keep taking the bird to places that the fine table has not learned.
const SETTLING: u32 = 3000;
/// A row says nothing of speed or time, so it can be blamed only for what happens soon.
const DISCOUNT: Fraction = Fraction::lit("0.8");

/// What a bird does where its table has no preference. A blank one glides.
#[derive(Clone, Debug)]
pub struct Habit(Table<[u8; HABIT_BYTES]>);

impl Default for Habit {
    fn default() -> Self {
        Self::from_bytes([0; _])
    }
}

impl Habit {
    /// The habit that [`bytes`](Self::bytes) came from.
    pub fn from_bytes(bytes: [u8; HABIT_BYTES]) -> Self {
        Self(Table::new(bytes, Width::Word, HABIT_ROWS))
    }

    /// Its values, as they are saved.
    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// Its values, with a cell for each row.
    pub fn table(&self) -> &Table<[u8; HABIT_BYTES]> {
        &self.0
    }

    /// The action with the greater value in a row. On a tie, or with no row, it glides.
    #[inline]
    pub(super) fn action(&self, row: Option<usize>) -> Action {
        row.and_then(|row| self.0.preference(row)).unwrap_or(Action::Glide)
    }

    /// Makes it blank.
    pub fn forget(&mut self) {
        self.0.reset(Width::Word, HABIT_ROWS);
    }

    #[inline]
    pub(super) fn learn(&mut self, rule: &Rule, experience: &Experience) -> Update {
        rule.update(&mut self.0, experience)
    }
}

impl Rule {
    /// The rule of a blank habit: ordinary Q-learning with these rewards, and a share of this step
    /// size and discount. So whatever a user sets, both tables follow.
    pub fn for_habit(&self) -> Self {
        let discount = self.discount * DISCOUNT;
        Self { step: self.habit_step(0), discount, target: Target::Best, ..*self }.rescaled()
    }

    /// The step size of a habit that is this many decisions old.
    pub fn habit_step(&self, age: u64) -> StepSize {
        let first = match self.step {
            StepSize::Constant(size) | StepSize::WorstCase(size) => size * FIRST_STEP,
            StepSize::Visits => FIRST_STEP,
        };
        let age = u32::try_from(age).unwrap_or(u32::MAX);
        let step = (u32::from(first.to_bits()) * SETTLING).div_ceil(age.saturating_add(SETTLING));
        StepSize::Constant(Fraction::from_bits(step as u16))
    }
}
