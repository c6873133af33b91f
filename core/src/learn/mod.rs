//! Tabular reinforcement learning, by play alone.
//!
//! Start at [`Rule::update`], which is the Q-learning equation, and [`Learner::rule`], which has
//! every learner's settings. A [`Grid`](crate::grid::Grid) turns a game's state into a cell, and a
//! [`Table`] holds two values for each cell. An [`Episode`] is the loop of choosing, acting and
//! learning, and [`Practice`] flies one after another.

mod brain;
mod episode;
mod habit;
mod learner;
mod lesson;
mod practice;
mod record;
mod rule;
mod table;
mod value;

pub use brain::Brain;
pub use episode::Episode;
pub use habit::{HABIT_BYTES, Habit};
pub use learner::Learner;
pub use lesson::{Decision, Lesson, Life, TableId, Then};
pub use practice::Practice;
pub use record::{Claim, Record};
pub use rule::{Experience, Flaw, Rule, StepSize, Target, Update};
pub use table::{Table, Width};
pub use value::{Fraction, Q};
