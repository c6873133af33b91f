//! The I2C bus, from any state that it may have been left in.
//!
//! A reset in mid-transfer can leave the panel holding SDA low for ever. Up to nine clocks and a
//! STOP free it (the I2C specification, NXP UM10204, under "Bus clear").

use embassy_rp::Peri;
use embassy_rp::gpio::{Level, OutputOpenDrain};
use embassy_rp::i2c::{Async, Config, I2c, Instance, InterruptHandler, SclPin, SdaPin};
use embassy_rp::interrupt::typelevel::Binding;
use embassy_time::Timer;

/// The panel's rated speed, at which a frame takes 26 ms.
const FREQUENCY: u32 = 400_000;
/// Half of a clock pulse at the standard 100 kHz, in microseconds.
const HALF_PULSE: u64 = 5;

pub struct Bus<I: Instance + 'static, Sda: SdaPin<I> + 'static, Scl: SclPin<I> + 'static> {
    pub i2c: Peri<'static, I>,
    pub sda: Peri<'static, Sda>,
    pub scl: Peri<'static, Scl>,
}

impl<I: Instance, Sda: SdaPin<I>, Scl: SclPin<I>> Bus<I, Sda, Scl> {
    /// Frees the bus and gives a new driver for it, unless a line stays low.
    ///
    /// Call it again after any error. A timeout leaves the controller busy, and a refused address
    /// can leave a STOP flagged, which the old driver would take for the end of its next transfer.
    pub async fn connect(
        &mut self,
        interrupts: impl Binding<I::Interrupt, InterruptHandler<I>>,
    ) -> Option<I2c<'_, I, Async>> {
        if !self.free().await {
            return None;
        }
        let mut config = Config::default();
        config.frequency = FREQUENCY;
        let (scl, sda) = (self.scl.reborrow(), self.sda.reborrow());
        Some(I2c::new_async(self.i2c.reborrow(), scl, sda, interrupts, config))
    }

    async fn free(&mut self) -> bool {
        let mut sda = OutputOpenDrain::new(self.sda.reborrow(), Level::High);
        let mut scl = OutputOpenDrain::new(self.scl.reborrow(), Level::High);
        sda.set_pullup(true);
        scl.set_pullup(true);
        for _ in 0..9 {
            set(&mut scl, Level::Low).await;
            set(&mut scl, Level::High).await;
        }
        // A STOP is SDA rising while SCL is high.
        set(&mut scl, Level::Low).await;
        set(&mut sda, Level::Low).await;
        set(&mut scl, Level::High).await;
        set(&mut sda, Level::High).await;
        sda.is_high() && scl.is_high()
    }
}

async fn set(line: &mut OutputOpenDrain<'_>, level: Level) {
    line.set_level(level);
    Timer::after_micros(HALF_PULSE).await;
}
