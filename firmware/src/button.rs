//! The button's raw edges, each with its time. The app debounces them.
//!
//! No interrupt runs during a flash erase, and a whole press can fit inside one. The pin latches
//! edges but not levels, so this waits for edges, and reports such a press as soon as it can.

use embassy_futures::select::{Either, select};
use embassy_rp::gpio::Input;
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;
use embassy_time::{Duration, Instant, Timer};
use embedded_hal::digital::InputPin;
use embedded_hal_async::digital::Wait;
use fledgling_core::app::Edge;

/// An edge between reading the pin and starting to wait is missed. Reading it again catches that.
const RECHECK: Duration = Duration::from_millis(4);

/// If a chattering switch fills this, the task waits, and then goes on from the pin's level.
static EDGES: Channel<CriticalSectionRawMutex, Edge, 64> = Channel::new();

/// The edges that have come so far.
pub fn edges() -> impl Iterator<Item = Edge> {
    (0..EDGES.len()).map_while(|_| EDGES.try_receive().ok())
}

#[embassy_executor::task]
pub async fn task(pin: Input<'static>) {
    let Err(never) = watch(pin).await;
    match never {}
}

async fn watch<P: InputPin + Wait>(mut pin: P) -> Result<core::convert::Infallible, P::Error> {
    let mut down = false;
    loop {
        if pin.is_low()? == down {
            match select(pin.wait_for_any_edge(), Timer::after(RECHECK)).await {
                Either::First(edge) => edge?,
                Either::Second(()) => continue,
            }
        }
        down = !down;
        EDGES.send(Edge { at: Instant::now().as_millis(), down }).await;
    }
}
