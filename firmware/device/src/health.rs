//! Everything that can be wrong with a board, in words for the log and for the terminal.

use core::fmt::{self, Display, Formatter};

use fledgling_app::save::{PartitionError, SaveError};

use crate::panel::PanelStatus;

/// Why the watchdog ended the run before this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    /// The program stopped, and did not say why.
    Hang,
    /// The program panicked.
    Panic {
        /// The end of the source file's path, without `.rs`, padded with zeros. It is this short
        /// so that it fits in the few registers that outlast a reset.
        file: [u8; 12],
        /// The line in that file.
        line: u32,
    },
}

impl Display for Restart {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "restarted by the watchdog")?;
        let Self::Panic { file, line } = self else { return Ok(()) };
        write!(out, ", after a panic in ")?;
        let mut letters = file.iter().filter(|byte| byte.is_ascii_graphic());
        letters.try_for_each(|&byte| fmt::Write::write_char(out, byte.into()))?;
        write!(out, ".rs, line {line}")
    }
}

/// What is wrong with the saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SaveFault {
    #[error("not saving: {0}")]
    Partition(PartitionError),
    #[error("not saved: {0}")]
    Failed(SaveError),
    #[error("leaving {0} saves alone: this firmware cannot read them")]
    Refused(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Health {
    pub panel: PanelStatus,
    pub saves: Option<SaveFault>,
    pub restart: Option<Restart>,
}

impl Health {
    pub const WELL: Self = Self { panel: PanelStatus::Unknown, saves: None, restart: None };
}

/// Logs a fault in the words that the terminal shows.
#[cfg_attr(not(feature = "defmt"), expect(unused_variables))]
pub(crate) fn warn(fault: &dyn Display) {
    #[cfg(feature = "defmt")]
    defmt::warn!("{}", defmt::Display2Format(fault));
}
