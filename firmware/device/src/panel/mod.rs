//! A 128 × 64 OLED panel on I2C, which may be absent, miswired or unplugged at any moment.

mod changes;
mod driver;
mod link;
mod protocol;
mod wire;

use driver::{Driver, Trouble};
use link::Link;
pub use protocol::Controller;

use crate::bus::Bus;
use crate::health::{PanelFault, PanelStatus};
use crate::hub::Hub;
use crate::{clock, log};

/// Finds the panel and sends it every picture, for ever.
///
/// It asks the panel which controller it has, unless `controller` says. A module that cannot be
/// read is otherwise taken for an SSD1306.
pub async fn drive(hub: &Hub, mut bus: impl Bus, controller: Option<Controller>) -> ! {
    let mut link = Link::default();
    let mut driver = Driver::new(controller);
    loop {
        let mut i2c = bus.connect().await;
        loop {
            hub.drawn.wait().await;
            hub.with(|state| driver.load(&state.frame));
            let now = clock::now();
            let sent = match &mut i2c {
                Some(i2c) => driver.send(i2c, link.address()).await,
                None => Err(Trouble::OutOfReach(PanelFault::BusStuck)),
            };
            match sent {
                Ok(found) => announce(hub, link.report(now, Ok(found))),
                Err(Trouble::ReadFailed) => break,
                Err(Trouble::OutOfReach(fault)) => {
                    announce(hub, link.report(now, Err(fault)));
                    driver.lost_touch();
                    break;
                }
            }
        }
    }
}

fn announce(hub: &Hub, news: Option<PanelStatus>) {
    let Some(status) = news else { return };
    hub.with(|state| state.health.panel = status);
    match status {
        PanelStatus::Lost(_) => log::warn(&status),
        _ => log::note(&status),
    }
}
