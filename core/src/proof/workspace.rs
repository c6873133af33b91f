//! All the memory that a search needs, in one piece that the board can keep in a `static`.

use super::crossing::Crossings;
use super::exits::{Exit, POINTS, Seen};

/// The memory of a [`Search`](super::Search), with room for as many exits as `E` holds.
///
/// A `&mut Workspace<[Exit; N]>` coerces to the `&mut Workspace` that a search takes.
#[derive(Debug)]
pub struct Workspace<E: ?Sized = [Exit]> {
    pub(super) crossings: Crossings,
    pub(super) seen: Seen,
    pub(super) exits: E,
}

/// A workspace with room for every exit that there can be.
pub type FullWorkspace = Workspace<[Exit; POINTS]>;

impl<const N: usize> Workspace<[Exit; N]> {
    /// A new workspace. It is all zeros, so a `static` one takes no flash.
    pub const EMPTY: Self =
        Self { crossings: Crossings::ZEROED, seen: [0; _], exits: [Exit::ZEROED; N] };
}
