//! From a blank table to a proof, as one run that is advanced in slices.
//!
//! ```text
//!   blank ──▶ Practising ──▶ Searching ──▶ Proved         A saved brain is first Checking, and
//!               ▲    │           │                        goes on from wherever that leaves it.
//!               │    ▼           ▼
//!               │  the start of the game is doomed
//!               │    │           │
//!       a finer grid ◀           ▶ none fits ──▶ Relearning ──▶ Unproved
//! ```
//!
//! The table depends only on the world, the seed, the rule and the number of decisions, never on how
//! the run is sliced. So, with room for the same grids, the board, which trains between pictures, and the desktop agree bit for bit.

mod best;
mod stage;
mod trainer;

pub use stage::{Obstacle, Stage, TrainStep};
pub use trainer::{Trainer, first_grid, marks_bytes};
