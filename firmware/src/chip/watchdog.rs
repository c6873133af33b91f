//! Restarts a board that has hung or panicked, and tells the next run which it was.
//!
//! The boot ROM also restarts through the watchdog's timer, after a UF2 is dropped, so the reason
//! for a reset is not enough. As in the Pico SDK, a mark in scratch register 4 says that the timer
//! was ours: the ROM overwrites that register, and a loss of power clears it. Since
//! version 0.30, probe-rs resets both chips in a way that should clear it too.

use core::panic::PanicInfo;

use defmt::error;
use embassy_rp::peripherals::WATCHDOG;
use embassy_rp::watchdog::{self, ResetReason};
use embassy_rp::{Peri, pac};
use embassy_time::Duration;
use fledgling_device::Restart;

use super::quirks;

/// Well over the slowest erase of a flash sector, which is 400 ms.
const PERIOD: Duration = Duration::from_secs(2);
/// Until the first picture, before which a save may have to be moved: that is four erases.
const FIRST_PERIOD: Duration = Duration::from_secs(4);
const RUNNING: u32 = u32::from_be_bytes(*b"FLY!");
/// With this mark, register 0 has the panic's line, and 1 to 3 the end of its file's name.
const PANICKED: u32 = u32::from_be_bytes(*b"OUCH");

pub struct Watchdog(watchdog::Watchdog);

impl Watchdog {
    /// Starts it, and says whether it ended the last run.
    pub fn start(peripheral: Peri<'static, WATCHDOG>) -> (Self, Option<Restart>) {
        let mut watchdog = watchdog::Watchdog::new(peripheral);
        let timed_out = watchdog.reset_reason() == Some(ResetReason::TimedOut);
        let [line, name @ .., mark] =
            core::array::from_fn::<_, 5, _>(|at| watchdog.get_scratch(at));
        let file = core::array::from_fn(|at| name[at / 4].to_le_bytes()[at % 4]);
        let restart = match mark {
            RUNNING if timed_out => Some(Restart::Hang),
            PANICKED if timed_out => Some(Restart::Panic { file, line }),
            _ => None,
        };
        watchdog.set_scratch(4, RUNNING);
        watchdog.pause_on_debug(true);
        watchdog.start(FIRST_PERIOD);
        quirks::choose_watchdog_resets();
        (Self(watchdog), restart)
    }

    pub fn feed(&mut self) {
        self.0.feed(PERIOD);
    }
}

/// Says where, and leaves the rest to the watchdog. The last save is still in flash.
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    if let Some(place) = info.location() {
        let path = place.file().as_bytes();
        let stem = path.strip_suffix(b".rs").unwrap_or(path);
        let mut end = stem.iter().skip(stem.len().saturating_sub(12)).copied();
        let registers = pac::WATCHDOG;
        registers.scratch0().write_value(place.line());
        for register in [registers.scratch1(), registers.scratch2(), registers.scratch3()] {
            register.write_value(u32::from_le_bytes([0; 4].map(|zero| end.next().unwrap_or(zero))));
        }
        registers.scratch4().write_value(PANICKED);
        error!("panic at {=str}:{=u32}", place.file(), place.line());
    }
    loop {
        cortex_m::asm::wfe();
    }
}
