//! What a table is kept in.

/// Bytes that the caller has chosen: a slice of a `static` on a board, or a `Vec` on a desktop.
pub trait Memory: AsRef<[u8]> + AsMut<[u8]> {}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Memory for B {}
