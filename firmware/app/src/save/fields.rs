//! Reading numbers off the front of some bytes, and all that can be wrong with them.

/// Why some bytes cannot be read as a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// There are none.
    #[error("it is empty")]
    Empty,
    /// They do not begin with [`MAGIC`](super::MAGIC).
    #[error("it is not a Fledgling brain")]
    NotABrain,
    /// They end too soon.
    #[error("it is truncated")]
    Truncated,
    /// They go on after the save ends.
    #[error("it has extra bytes after the brain")]
    Overlong,
    /// They are not the ones that were written.
    #[error("it is corrupt: the checksum does not match")]
    Corrupt,
    /// A later release wrote them.
    #[error("it is in format version {0}, which needs a newer Fledgling than this one")]
    Newer(u32),
    /// They are intact, but no release writes this value.
    #[error("it is corrupt: its {0} is not valid")]
    Invalid(&'static str),
}

/// The fields that are still to be read.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl Fields<'_> {
    pub(super) fn take<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let (field, rest) = self.0.split_first_chunk().ok_or(FormatError::Truncated)?;
        self.0 = rest;
        Ok(*field)
    }

    pub(super) fn u8(&mut self) -> Result<u8, FormatError> {
        self.take().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16, FormatError> {
        self.take().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16, FormatError> {
        self.take().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, FormatError> {
        self.take().map(u32::from_le_bytes)
    }

    pub(super) fn u64(&mut self) -> Result<u64, FormatError> {
        self.take().map(u64::from_le_bytes)
    }
}
