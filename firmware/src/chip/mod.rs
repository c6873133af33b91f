//! What an RP2040 or an RP2350 needs, whichever board it is on.

mod bus;
#[cfg_attr(chip = "rp2040", path = "rp2040.rs")]
#[cfg_attr(chip = "rp2350", path = "rp2350.rs")]
mod quirks;
mod seed;
mod toggle;
mod usb;
mod watchdog;

use embassy_executor::{InterruptExecutor, SendSpawner};
use embassy_rp::interrupt;
use embassy_rp::interrupt::{InterruptExt, Priority};

pub use bus::Bus;
pub use quirks::init;
pub use seed::draw_seed;
pub use usb::serve_usb;
pub use watchdog::Watchdog;

static TASKS: InterruptExecutor = InterruptExecutor::new();

/// Starts an executor whose tasks run in an interrupt, and so can cut in on the training.
pub fn start_tasks() -> SendSpawner {
    // The timer, I2C and USB interrupts stay at P0, above the tasks. embassy-rp puts the pins' at
    // P3 too, so an edge waits, latched, until the tasks have nothing to do.
    interrupt::SWI_IRQ_0.set_priority(Priority::P3);
    TASKS.start(interrupt::SWI_IRQ_0)
}

#[interrupt]
unsafe fn SWI_IRQ_0() {
    // SAFETY: this is the interrupt that the executor was started on, and only it calls this.
    unsafe { TASKS.on_interrupt() }
}
