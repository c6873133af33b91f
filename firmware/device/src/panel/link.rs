//! Where to look for the panel, and when to say that it is lost.

use fledgling_app::app::Millis;

use crate::health::{PanelFault, PanelStatus};

/// Modules answer at one of these two.
const ADDRESSES: [u8; 2] = [0x3C, 0x3D];
/// Trouble is reported only once it has lasted this long. Some modules need 100 ms to wake up.
const PATIENCE: Millis = 250;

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
        result: Result<PanelStatus, PanelFault>,
    ) -> Option<PanelStatus> {
        let before = self.status;
        match result {
            Ok(found) => {
                self.status = found;
                self.failing_since = None;
            }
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
    use std::vec::Vec;

    use super::*;

    const ABSENT: PanelStatus = PanelStatus::Lost(PanelFault::NoAnswer);
    const STUCK: PanelStatus = PanelStatus::Lost(PanelFault::BusStuck);

    fn ssd1306(address: u8) -> PanelStatus {
        PanelStatus::Found { address, controller: "SSD1306", readable: true }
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
            assert_eq!(news, [ssd1306(address)]);
        }
    }

    #[test]
    fn a_slow_start_or_a_glitch_is_not_reported() {
        let mut link = Link::default();
        assert_eq!(send(&mut link, 0..120, Err(PanelFault::NoAnswer)), []);
        assert_eq!(send(&mut link, 120..500, Ok(0x3D)), [ssd1306(0x3D)]);
        assert_eq!(send(&mut link, 500..501, Err(PanelFault::BusStuck)), []);
        assert_eq!(send(&mut link, 533..2000, Ok(0x3D)), []);
    }

    #[test]
    fn each_fault_is_reported_once_and_so_is_a_panel_that_returns() {
        let mut link = Link::default();
        send(&mut link, 0..100, Ok(0x3C));
        assert_eq!(send(&mut link, 100..500, Err(PanelFault::NoAnswer)), [ABSENT]);
        assert_eq!(send(&mut link, 500..5000, Err(PanelFault::BusStuck)), [STUCK]);
        assert_eq!(send(&mut link, 5000..5066, Ok(0x3D)), [ssd1306(0x3D)]);
    }

    #[test]
    fn a_clock_that_steps_back_raises_no_alarm() {
        let mut link = Link::default();
        assert_eq!([100, 99].map(|now| link.report(now, Err(PanelFault::NoAnswer))), [None; 2]);
    }
}
