//! The button's raw edges, each with its time. The app debounces them.
//!
//! No interrupt runs during a flash erase, and a whole press can fit inside one. A pin latches
//! edges but not levels, so this waits for edges, and reports such a press as soon as it can.

use core::convert::Infallible;

use embassy_futures::select::{Either, select};
use embassy_time::{Duration, Timer};
use embedded_hal::digital::InputPin;
use embedded_hal_async::digital::Wait;
use fledgling_app::app::Edge;

use crate::clock;
use crate::hub::Hub;

/// An edge between reading the pin and starting to wait is missed. Reading it again catches that.
const RECHECK: Duration = Duration::from_millis(4);

/// Watches a pin that is low while the button is down.
///
/// # Errors
///
/// It ends only if the pin reports an error.
pub async fn watch<P: InputPin + Wait>(hub: &Hub, mut pin: P) -> Result<Infallible, P::Error> {
    let mut down = false;
    loop {
        if pin.is_low()? == down {
            match select(pin.wait_for_any_edge(), Timer::after(RECHECK)).await {
                Either::First(edge) => edge?,
                Either::Second(()) => continue,
            }
        }
        down = !down;
        hub.edges.send(Edge { at: clock::now(), down }).await;
    }
}
