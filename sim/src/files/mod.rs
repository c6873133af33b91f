//! Everything that is read from or written to a file. Each error names its file.
//!
//! The `files` feature has whole brains. What only the command line needs comes with `desktop`.

#[cfg(feature = "desktop")]
mod beside;
mod brain;
#[cfg(feature = "desktop")]
mod brain_file;
mod destination;
mod draft;
mod input;
mod lock;
mod merit;
mod numbers;
#[cfg(feature = "desktop")]
mod output;
mod protect;
#[cfg(feature = "desktop")]
mod table;

pub use brain::{Source, read_brain, write_brain, write_uf2};
#[cfg(feature = "desktop")]
pub use brain_file::BrainFile;
pub use numbers::read_course;
pub use protect::Protected;
#[cfg(feature = "desktop")]
pub(crate) use {
    brain::refuse_uf2_name,
    destination::Destination,
    numbers::read_actions,
    output::Output,
    protect::{Content, Replaces},
    table::write_table,
};
