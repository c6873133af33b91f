//! The time, as the app counts it, and the beat of the pictures.

use embassy_time::{Instant, TICK_HZ};
use fledgling_app::app::{Millis, PICTURE_RATE};

pub fn now() -> Millis {
    Instant::now().as_millis()
}

/// Pictures keep to a fixed beat. Any missed during an erase are skipped, not sent in a burst.
pub fn next_picture() -> Instant {
    let rate = u64::from(PICTURE_RATE);
    let picture = Instant::now().as_ticks() * rate / TICK_HZ + 1;
    Instant::from_ticks((picture * TICK_HZ).div_ceil(rate))
}
