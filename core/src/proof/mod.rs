//! The proof: an exhaustive search of where a fixed table can take the bird.
//!
//! What happens at a pipe depends only on its gap, and on the bird's height and speed as it left
//! the pipe before: its *exit*. [`Search`] flies the start of the game against every gap, then each
//! exit that this finds against every gap, and so on. There are only a few thousand exits. If they
//! run out before any flight ends in a death, no course of any length can kill the bird.

mod crossing;
mod exits;
mod search;
mod workspace;

pub use exits::Exit;
pub use search::{Fatal, Finding, Search};
pub use workspace::{FullWorkspace, Workspace};
