//! What only the RP2350 needs. Its boot ROM sets the flash up, so it has no loader.
//!
//! Erratum E9 defeats its pins' pull-downs, so the wiring uses only pull-ups.

use embassy_rp::{Peripherals, pac};

/// Starts the clocks, at 150 MHz, and makes an overflow of the stack a fault.
pub fn init() -> Peripherals {
    // On this chip it only sets the processor's stack limit, which cannot fail.
    let _ = embassy_rp::install_core0_stack_guard();
    embassy_rp::init(Default::default())
}

/// Has the watchdog reset everything but the oscillators, as the Pico SDK does. embassy-rp 0.10
/// uses the RP2040's bits, which on this chip include both oscillators.
pub fn choose_watchdog_resets() {
    const EVERYTHING: u32 = 0x01FF_FFFF;
    pac::PSM.wdsel().write(|resets| {
        resets.0 = EVERYTHING;
        resets.set_rosc(false);
        resets.set_xosc(false);
    });
}
