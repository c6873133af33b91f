//! Keeping a brain: one format for files and for flash, and slots that outlast a power cut.

mod app_data;
mod curve;
mod fields;
mod format;
mod header;
mod old;
mod preamble;
mod scores;
mod slots;

pub use app_data::{AppData, Plan};
pub use curve::Curve;
pub use fields::FormatError;
pub use format::{HEADER_BYTES, MOST_TABLE_BYTES, read};
pub use header::{GameId, GridId, Header};
pub use preamble::{BROUGHT, MAGIC, Preamble, checksum};
pub use scores::{Bests, Scores, WorldScore};
pub use slots::{PartitionError, Progress, SLOT_BYTES, SLOTS, SaveError, Slots};
