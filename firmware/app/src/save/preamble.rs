//! How a save of any version begins: enough to tell whether it is intact, and which one counts.

use crc::{CRC_32_ISO_HDLC, Crc, Digest};

use super::fields::{Fields, FormatError};

/// How every save begins.
pub const MAGIC: [u8; 8] = *b"FLEDGLNG";
/// Where the bytes that the checksum covers begin.
pub(super) const CHECKED_FROM: usize = 12;
/// The sequence number of a brain that a person has brought to a board. Its own saves start at 1.
pub const BROUGHT: u64 = 0;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The CRC-32 of zip and PNG.
pub fn checksum(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

pub(super) fn digest() -> Digest<'static, u32> {
    CRC.digest()
}

/// The start of a save of any version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preamble {
    /// The checksum that the rest should have.
    pub checksum: u32,
    /// The format version.
    pub version: u32,
    /// The size of the whole save.
    pub length: u32,
    /// Its place among the saves of a board.
    pub sequence: u64,
}

impl Preamble {
    /// Its size.
    pub const BYTES: usize = 28;

    /// Reads the start of `bytes`, without checking the rest.
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.is_empty() {
            return Err(FormatError::Empty);
        }
        if bytes.iter().zip(MAGIC).any(|(&found, wanted)| found != wanted) {
            return Err(FormatError::NotABrain);
        }
        let mut fields = Fields(bytes.get(MAGIC.len()..).unwrap_or_default());
        let (checksum, version, length) = (fields.u32()?, fields.u32()?, fields.u32()?);
        Ok(Self { checksum, version, length, sequence: fields.u64()? })
    }

    /// Of several saves, the one that counts has the highest: a [`BROUGHT`] one, or else the newest.
    pub fn rank(&self) -> (bool, u64) {
        (self.sequence == BROUGHT, self.sequence)
    }

    /// Whether `bytes` start with the whole, undamaged save that this preamble describes.
    pub fn is_intact(&self, bytes: &[u8]) -> bool {
        let checked = bytes.get(CHECKED_FROM..self.length as usize);
        self.length as usize >= Self::BYTES && checked.map(checksum) == Some(self.checksum)
    }
}
