//! Thirty times a second: button, game, picture, save. Then training, until the next picture.

use core::ops::Range;

use embassy_time::{Instant, Timer};
use embedded_hal::digital::OutputPin;
use embedded_storage::nor_flash::NorFlash;
use fledgling_app::app::{App, MARKS_BYTES, Start, TABLE_BYTES};
use fledgling_app::save::Store;
use fledgling_app::screen::{Framebuffer, Picture};

use crate::health::{Restart, SaveFault};
use crate::hub::Hub;
use crate::{clock, log};

/// Decisions between two looks at the clock: under half a millisecond's worth.
const SLICE: u32 = 64;

/// The bird's table, and the room in which it is proved. It is too large for a small stack, so a
/// board keeps it in a `static`.
pub struct Memory {
    table: [u8; TABLE_BYTES],
    marks: [u8; MARKS_BYTES],
}

impl Memory {
    /// All zeros, so that a `static` of it takes no flash.
    pub const EMPTY: Self = Self { table: [0; _], marks: [0; _] };
}

/// What the main loop needs of a board.
pub struct Board<F, L, W> {
    /// The flash that keeps the saves.
    pub flash: F,
    /// The part of it that they may have, in its driver's own offsets.
    pub saves: Range<u32>,
    /// Lit when high. It is steady if all is well, and blinks if the panel is out of reach.
    pub led: L,
    /// Called before each picture. The longest wait between two calls is one erase of a sector.
    pub feed_watchdog: W,
    /// Any number that differs from one power-on to the next.
    pub seed: u64,
    /// Why the last run ended, if it was the watchdog's doing.
    pub restart: Option<Restart>,
}

impl<F: NorFlash, L: OutputPin, W: FnMut()> Board<F, L, W> {
    /// Resumes from the newest save, or starts a blank brain, and runs for ever. If the partition
    /// cannot hold saves, it says so and runs without them.
    pub async fn run(mut self, hub: &Hub, memory: &mut Memory) -> ! {
        self.restart.inspect(|restart| log::warn(restart));
        hub.with(|state| state.health.restart = self.restart);

        let Memory { table, marks } = memory;
        let open = || Store::open(self.flash, self.saves, table);
        let (mut slots, saved) = match apart(open) {
            Ok((slots, saved)) => (Ok(slots), saved),
            Err(error) => (Err(error), None),
        };
        let standing_fault = match &slots {
            Ok(slots) => (slots.refused() > 0).then(|| SaveFault::Refused(slots.refused())),
            Err(error) => Some(SaveFault::Partition(*error)),
        };
        report(hub, standing_fault);
        let start = saved.as_ref().map_or(Start::Tour, Start::Resume);
        let mut app = apart(|| App::new(start, self.seed, &mut table[..], &mut marks[..]));

        loop {
            (self.feed_watchdog)();
            hub.take_edges(clock::now()).for_each(|edge| app.button(edge));
            let now = clock::now();
            app.advance(now);

            apart(|| show(hub, &app.picture()));
            // There is nothing to tell of a broken LED with.
            let _ = self.led.set_state(hub.with(|state| state.health.panel).led(now).into());

            if let Ok(slots) = &mut slots {
                match apart(|| app.save(|header, table| slots.save(header, table))) {
                    Some(Ok(())) => {
                        log::note(&"saved");
                        hub.with(|state| state.health.saves = standing_fault);
                    }
                    Some(Err(error)) => report(hub, Some(SaveFault::Failed(error))),
                    None => {}
                }
            }
            while let Some(event) = app.next_event() {
                log::event(&event);
            }

            let due = clock::next_picture();
            while Instant::now() < due && app.train(SLICE) {}
            Timer::at(due).await;
        }
    }
}

/// Runs `step` in a stack frame of its own. Inlined, its large temporaries would keep their room
/// on the stack through every other step.
#[inline(never)]
fn apart<T>(step: impl FnOnce() -> T) -> T {
    step()
}

fn show(hub: &Hub, picture: &Picture) {
    let mut frame = Framebuffer::new();
    let Ok(()) = picture.draw(&mut frame);
    hub.show(&frame, &picture.view);
}

fn report(hub: &Hub, fault: Option<SaveFault>) {
    fault.inspect(|fault| log::warn(fault));
    hub.with(|state| state.health.saves = fault);
}
