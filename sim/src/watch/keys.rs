//! The keyboard, as the window and the terminal both report it.

/// Something that a person did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The button went down.
    Press,
    /// The button came up.
    Release,
    /// A whole hold of the button, for keyboards that report no release.
    Hold,
    /// Pause, or go on.
    Pause,
    /// Fast-forward, or stop doing so.
    Fast,
    /// Leave.
    Quit,
}

/// A key's name, and what it does in at most 15 characters.
pub type Legend = (&'static str, &'static str);

/// The keys that work in every show.
pub const COMMON: [Legend; 3] = [("P", "pause"), ("F", "fast-forward"), ("Q", "quit")];
