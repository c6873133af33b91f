//! Where to look for the panel, and what to tell a person about it.

use core::fmt::{self, Display, Formatter};

use fledgling_app::app::Millis;

use super::Controller;

/// Modules answer at one of these two.
const ADDRESSES: [u8; 2] = [0x3C, 0x3D];
/// Trouble is reported only once it has lasted this long. Some modules need 100 ms to wake up.
const PATIENCE: Millis = 250;
/// The time that the LED spends on, or off, within a burst of blinks.
const BLINK: Millis = 200;
/// A burst of blinks starts every this many of those.
const BURST: Millis = 10;

/// A panel that has been set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    pub address: u8,
    pub controller: Controller,
    /// Whether it can say that it is lit.
    pub readable: bool,
}

/// Why a frame did not reach the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PanelFault {
    /// Two blinks of the LED.
    #[error("nothing answers at 0x3C or 0x3D: check its power, SDA and SCL")]
    NoAnswer,
    /// Three blinks of the LED.
    #[error("SDA or SCL is held low: check for a short")]
    BusStuck,
}

/// What is known of the panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PanelStatus {
    /// It is too soon to say.
    #[default]
    Unknown,
    /// It takes its pictures.
    Found(Panel),
    /// It is out of reach, and is being looked for with every frame.
    Lost(PanelFault),
}

impl PanelStatus {
    /// Whether the LED is lit: steadily if all is well, and otherwise in bursts that name the fault.
    pub fn led(self, now: Millis) -> bool {
        let blinks = match self {
            Self::Unknown | Self::Found(_) => return true,
            Self::Lost(PanelFault::NoAnswer) => 2,
            Self::Lost(PanelFault::BusStuck) => 3,
        };
        let beat = now / BLINK % BURST;
        beat < 2 * blinks && beat.is_multiple_of(2)
    }
}

impl Display for PanelStatus {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => write!(out, "looking for a panel"),
            Self::Found(Panel { address, controller, readable }) => {
                let remark = if *readable { "" } else { ", which cannot be read" };
                write!(out, "panel at {address:#x}: {}{remark}", controller.name())
            }
            Self::Lost(fault) => write!(out, "no panel: {fault}"),
        }
    }
}

/// Decides where each frame goes, and when trouble has lasted long enough to report.
#[derive(Debug, Default)]
pub struct Link {
    status: PanelStatus,
    address: usize,
    failing_since: Option<Millis>,
}

impl Link {
    /// Where to send the next frame.
    pub fn address(&self) -> u8 {
        ADDRESSES[self.address]
    }

    /// Takes what came of the frame sent at `now`, and gives the panel's status if that changed it.
    pub fn report(
        &mut self,
        now: Millis,
        result: Result<Panel, PanelFault>,
    ) -> Option<PanelStatus> {
        let before = self.status;
        match result {
            Ok(panel) => (self.status, self.failing_since) = (PanelStatus::Found(panel), None),
            Err(fault) => {
                self.address = (self.address + 1) % ADDRESSES.len();
                let since = self.failing_since.get_or_insert(now);
                // A new fault has to last too, or a freed bus would be blamed for one wrong address.
                if self.status == PanelStatus::Lost(fault) {
                    *since = now;
                } else if now.saturating_sub(*since) >= PATIENCE {
                    self.status = PanelStatus::Lost(fault);
                }
            }
        }
        (self.status != before).then_some(self.status)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::ops::Range;
    use std::string::String;
    use std::vec::Vec;

    use super::*;

    const ABSENT: PanelStatus = PanelStatus::Lost(PanelFault::NoAnswer);
    const STUCK: PanelStatus = PanelStatus::Lost(PanelFault::BusStuck);

    fn ssd1306(address: u8) -> Panel {
        Panel { address, controller: Controller::Ssd1306, readable: true }
    }

    /// Sends a frame every 33 ms to a panel at an address, or a fault. Gives the news.
    fn send(
        link: &mut Link,
        time: Range<Millis>,
        panel: Result<u8, PanelFault>,
    ) -> Vec<PanelStatus> {
        let frame = |now| {
            let answer = |address| {
                (address == link.address()).then_some(ssd1306(address)).ok_or(PanelFault::NoAnswer)
            };
            link.report(now, panel.and_then(answer))
        };
        time.step_by(33).filter_map(frame).collect()
    }

    #[test]
    fn a_panel_is_found_at_either_address_within_two_frames_with_no_false_alarm() {
        for address in [0x3C, 0x3D] {
            let news = send(&mut Link::default(), 0..66, Ok(address));
            assert_eq!(news, [PanelStatus::Found(ssd1306(address))]);
        }
    }

    #[test]
    fn a_slow_start_or_a_glitch_is_not_reported() {
        let mut link = Link::default();
        assert_eq!(send(&mut link, 0..120, Err(PanelFault::NoAnswer)), []);
        assert_eq!(send(&mut link, 120..500, Ok(0x3D)), [PanelStatus::Found(ssd1306(0x3D))]);
        assert_eq!(send(&mut link, 500..501, Err(PanelFault::BusStuck)), []);
        assert_eq!(send(&mut link, 533..2000, Ok(0x3D)), []);
    }

    #[test]
    fn each_fault_is_reported_once_and_so_is_a_panel_that_returns() {
        let mut link = Link::default();
        send(&mut link, 0..100, Ok(0x3C));
        assert_eq!(send(&mut link, 100..500, Err(PanelFault::NoAnswer)), [ABSENT]);
        assert_eq!(send(&mut link, 500..5000, Err(PanelFault::BusStuck)), [STUCK]);
        assert_eq!(send(&mut link, 5000..5066, Ok(0x3D)), [PanelStatus::Found(ssd1306(0x3D))]);
    }

    #[test]
    fn a_clock_that_steps_back_raises_no_alarm() {
        let mut link = Link::default();
        assert_eq!([100, 99].map(|now| link.report(now, Err(PanelFault::NoAnswer))), [None; 2]);
    }

    #[test]
    fn the_led_is_steady_when_all_is_well_and_counts_out_each_fault() {
        let pattern = |status: PanelStatus| -> String {
            (0..20).map(|beat| if status.led(beat * 200 + 100) { '#' } else { '.' }).collect()
        };
        assert_eq!(pattern(PanelStatus::Unknown), "####################");
        assert_eq!(pattern(PanelStatus::Found(ssd1306(0x3C))), "####################");
        assert_eq!(pattern(ABSENT), "#.#.......#.#.......");
        assert_eq!(pattern(STUCK), "#.#.#.....#.#.#.....");
    }
}
