//! Stand-ins for a chip's drivers. A real board gets these from its HAL.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::future::pending;

use embedded_hal::digital::{self, InputPin, OutputPin};
use embedded_hal::i2c::{self, ErrorKind, NoAcknowledgeSource, Operation};
use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::I2c;
use embedded_storage::nor_flash::{self, NorFlash, NorFlashErrorKind, ReadNorFlash};
use fledgling_device::bus::Bus;

/// The board borrows these, so they outlast a power cut and can be looked at meanwhile.
#[derive(Default)]
pub struct Parts {
    pub flash: Flash,
    pub led: Pin,
    pub button: Pin,
    pub panel: Panel,
    pub terminal: Terminal,
    pub buzzer: Pin,
    pub lcd: Lcd,
}

/// Shaped like the flash inside many small microcontrollers. It refuses what such a chip would.
pub struct Flash(RefCell<Vec<u8>>);

const ERASED: u8 = 0xFF;

impl Default for Flash {
    fn default() -> Self {
        Self(vec![ERASED; 256 * 1024].into())
    }
}

impl nor_flash::ErrorType for &Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for &Flash {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.0.borrow()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.borrow().len()
    }
}

impl NorFlash for &Flash {
    const WRITE_SIZE: usize = 8;
    const ERASE_SIZE: usize = 2048;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        self.0.borrow_mut()[from as usize..to as usize].fill(ERASED);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        let place = &mut self.0.borrow_mut()[offset as usize..][..bytes.len()];
        if place.iter().any(|&byte| byte != ERASED) {
            return Err(NorFlashErrorKind::Other);
        }
        place.copy_from_slice(bytes);
        Ok(())
    }
}

/// A pin with a pull-up.
#[derive(Default)]
pub struct Pin {
    is_low: Cell<bool>,
    pulses: Cell<u32>,
}

impl Pin {
    pub fn press(&self) {
        self.is_low.set(true);
    }

    pub fn is_high(&self) -> bool {
        !self.is_low.get()
    }

    /// How often it has been driven from low to high.
    pub fn pulses(&self) -> u32 {
        self.pulses.get()
    }
}

impl digital::ErrorType for &Pin {
    type Error = Infallible;
}

impl OutputPin for &Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.is_low.set(true);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.pulses.update(|pulses| pulses + u32::from(self.is_low.get()));
        self.is_low.set(false);
        Ok(())
    }
}

impl InputPin for &Pin {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!self.is_low.get())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(self.is_low.get())
    }
}

/// It has no interrupt. The button's task also reads its pin every few milliseconds.
impl Wait for &Pin {
    async fn wait_for_high(&mut self) -> Result<(), Infallible> {
        pending().await
    }

    async fn wait_for_low(&mut self) -> Result<(), Infallible> {
        pending().await
    }

    async fn wait_for_rising_edge(&mut self) -> Result<(), Infallible> {
        pending().await
    }

    async fn wait_for_falling_edge(&mut self) -> Result<(), Infallible> {
        pending().await
    }

    async fn wait_for_any_edge(&mut self) -> Result<(), Infallible> {
        pending().await
    }
}

/// The least of an SSD1306: it can be switched on, says whether it is, and notices lit pixels.
#[derive(Default)]
pub struct Panel {
    on: Cell<bool>,
    has_pixels: Cell<bool>,
}

impl Panel {
    pub fn is_showing_a_picture(&self) -> bool {
        self.on.get() && self.has_pixels.get()
    }
}

impl Bus for &Panel {
    async fn connect(&mut self) -> Option<impl I2c> {
        Some(*self)
    }
}

impl i2c::ErrorType for &Panel {
    type Error = ErrorKind;
}

impl I2c for &Panel {
    async fn transaction(
        &mut self,
        address: u8,
        steps: &mut [Operation<'_>],
    ) -> Result<(), ErrorKind> {
        if address != 0x3C {
            return Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Address));
        }
        for step in steps {
            match step {
                Operation::Write([0x00, .., last]) => self.on.set(*last == 0xAF),
                Operation::Write([0x80, _, 0x80, _, 0x80, _, 0x40, pixels @ ..])
                    if self.on.get() =>
                {
                    self.has_pixels.update(|had| had || pixels.iter().any(|&byte| byte != 0));
                }
                Operation::Write(_) => {}
                Operation::Read(bytes) => bytes.fill(if self.on.get() { 0x03 } else { 0x43 }),
            }
        }
        Ok(())
    }
}

/// A display of another kind, such as an ST7565 on SPI, whose driver takes a whole frame.
#[derive(Default)]
pub struct Lcd {
    has_pixels: Cell<bool>,
}

impl Lcd {
    pub fn show(&self, pages: &[[u8; 128]; 8]) {
        self.has_pixels.set(*pages != [[0; 128]; 8]);
    }

    pub fn is_showing_a_picture(&self) -> bool {
        self.has_pixels.get()
    }
}

/// A serial port with a terminal at its other end, at which nobody types.
#[derive(Default)]
pub struct Terminal {
    arriving: RefCell<Vec<u8>>,
    shown: RefCell<String>,
}

impl Terminal {
    /// The last whole picture, with its words.
    pub fn text(&self) -> String {
        self.shown.borrow().clone()
    }

    pub fn clear(&self) {
        self.arriving.take();
        self.shown.take();
    }
}

impl embedded_io_async::ErrorType for &Terminal {
    type Error = Infallible;
}

impl embedded_io_async::Read for &Terminal {
    async fn read(&mut self, _: &mut [u8]) -> Result<usize, Infallible> {
        pending().await
    }
}

impl embedded_io_async::Write for &Terminal {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.arriving.borrow_mut().extend(bytes);
        Ok(bytes.len())
    }

    async fn flush(&mut self) -> Result<(), Infallible> {
        let text = String::from_utf8(self.arriving.take()).expect("it is UTF-8");
        let escapes = ["\x1b[H", "\x1b[K\r", "\x1b[J"];
        self.shown.replace(escapes.iter().fold(text, |text, escape| text.replace(escape, "")));
        Ok(())
    }
}
