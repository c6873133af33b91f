//! The proof: a set of cells that the bird starts in, never leaves, and cannot die in.
//!
//! Birds with the same speed that take the same action stay the same distance apart. So if the
//! lowest and the highest bird of a cell both survive a decision, all of its birds do, and they
//! land between those two. At the end of a pipe they can land wherever any next gap puts them.
//!
//! [`CellSearch`] flies the start of the game, and marks every cell that a flight lands in. It sweeps
//! over the marked cells again and again, flying each. A flight *fails* if a bird dies, leaves the
//! grid or lands in a doomed cell. When a whole sweep has no failure and marks nothing new, every
//! hopeful marked cell leads only to others: by induction, no course can kill the bird.
//!
//! The search only reads the table. [`train`](crate::train) learns from its failures.

mod check;
mod landing;
mod marks;
mod search;

pub use check::check;
pub use search::{CellSearch, Probe, Proof, SearchStep, Sweep};
