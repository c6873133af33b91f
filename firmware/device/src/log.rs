//! What goes to a debug probe. Without the `defmt` feature, nothing does.

#![cfg_attr(not(feature = "defmt"), expect(unused_variables))]

use core::fmt::Display;

use fledgling_app::app::Event;

pub fn event(event: &Event) {
    #[cfg(feature = "defmt")]
    defmt::info!("{}", event);
}

pub fn note(words: &dyn Display) {
    #[cfg(feature = "defmt")]
    defmt::info!("{}", defmt::Display2Format(words));
}

/// Logs a fault in the words that the terminal shows.
pub fn warn(fault: &dyn Display) {
    #[cfg(feature = "defmt")]
    defmt::warn!("{}", defmt::Display2Format(fault));
}
