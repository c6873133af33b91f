//! The chip's USB socket as a serial port, which no host needs a driver for.

use embassy_futures::join::join;
use embassy_rp::peripherals::USB;
use embassy_usb::class::cdc_acm::{CdcAcmClass, CdcAcmError, Receiver, State};
use embassy_usb::{Builder, Config, UsbVersion};
use embedded_io_async::{ErrorType, Read};
use fledgling_device::{Hub, serial};

use super::toggle::ResetsToggles;

type Driver<'a> = embassy_rp::usb::Driver<'a, USB>;

/// Objective Development gives this pair to any serial port that uses the host's own driver. Its
/// terms ("USB-IDs-for-free.txt" in V-USB) allow a serial number only if that starts with a domain
/// or an e-mail address of one's own, so we give none.
const VENDOR: u16 = 0x16C0;
const PRODUCT: u16 = 0x27DD;
/// The largest that a full-speed device may use.
const PACKET_BYTES: u16 = 64;

pub async fn serve_usb(hub: &Hub, driver: Driver<'static>) -> ! {
    let mut config = Config::new(VENDOR, PRODUCT);
    config.product = Some("Fledgling");
    config.bcd_usb = UsbVersion::Two;
    let driver = ResetsToggles(driver);
    let mut descriptors = [0; 96];
    let mut bos = [0; 16];
    let mut control = [0; 64];
    let mut state = State::new();
    let mut builder =
        Builder::new(driver, config, &mut descriptors, &mut bos, &mut [], &mut control);
    let (output, input) = CdcAcmClass::new(&mut builder, &mut state, PACKET_BYTES).split();
    let mut device = builder.build();
    join(device.run(), serial::serve(hub, Input(input), output)).await.0
}

/// Until a host has configured us, embassy-rp's reads return at once, again and again, with
/// whatever was in the endpoint's memory. These wait for a host first.
struct Input<'a>(Receiver<'a, ResetsToggles<Driver<'a>>>);

impl ErrorType for Input<'_> {
    type Error = CdcAcmError;
}

impl Read for Input<'_> {
    async fn read(&mut self, bytes: &mut [u8]) -> Result<usize, CdcAcmError> {
        self.0.wait_connection().await;
        self.0.read_packet(bytes).await.map_err(|_| CdcAcmError::NotConnected)
    }
}
