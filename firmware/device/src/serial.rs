//! The board in a terminal, at the other end of any serial port.
//!
//! Each picture is drawn whole, from the top left and without clearing. So a terminal can join at
//! any moment, nothing flickers, and we need not know whether a host is there: one that is absent
//! or slow holds up only this task, and gets the newest picture when it next reads.

use core::fmt::{Display, Write as _};

use embassy_futures::join::join;
use embassy_futures::yield_now;
use embassy_time::Timer;
use embedded_io_async::{Read, Write};
use fledgling_app::app::Command;
use fledgling_app::screen::Framebuffer;
use heapless::String;

use crate::clock;
use crate::hub::Hub;
use crate::keys::OWN_KEY;

const TO_TOP_LEFT: &str = "\x1b[H";
const END_LINE: &str = "\x1b[K\r\n";
const CLEAR_BELOW: &str = "\x1b[J";
/// The wait after a read that failed, in milliseconds.
const RETRY: u64 = 100;
/// The keys on the first of their two lines.
const KEYS_ON_A_LINE: usize = 5;

/// Room for the widest row of the picture, at three bytes a character, and its end.
type Line = String<{ 3 * Framebuffer::WIDTH + END_LINE.len() }>;

/// Shows the game, its words and any fault on `output`, and takes keys from `input`, for ever.
pub async fn serve(hub: &Hub, input: impl Read, output: impl Write) -> ! {
    join(listen(hub, input), draw(hub, output)).await.0
}

async fn listen(hub: &Hub, mut input: impl Read) -> ! {
    // A whole USB packet.
    let mut bytes = [0; 64];
    loop {
        match input.read(&mut bytes).await {
            Ok(count @ 1..) => {
                let now = clock::now();
                hub.with(|state| state.keys.receive(now, &bytes[..count]));
                // A host that floods us gets no more of the processor than this allows.
                Timer::after_micros(250).await;
            }
            _ => Timer::after_millis(RETRY).await,
        }
    }
}

async fn draw(hub: &Hub, output: impl Write) -> ! {
    let mut terminal = Terminal { output, line: Line::new() };
    loop {
        // If the host has gone, the next picture tries again.
        let _ = terminal.draw_next(hub).await;
    }
}

struct Terminal<W> {
    output: W,
    line: Line,
}

impl<W: Write> Terminal<W> {
    /// In braille or in small blocks, the picture and the words fit in 80 × 24.
    async fn draw_next(&mut self, hub: &Hub) -> Result<(), W::Error> {
        let caption = hub.next_caption().await;
        let mut frame = Framebuffer::new();
        let glyphs = hub.with(|state| {
            frame.clone_from(&state.frame);
            state.keys.glyphs()
        });
        self.output.write_all(TO_TOP_LEFT.as_bytes()).await?;
        for row in 0..glyphs.size().1 {
            glyphs.line(&frame, row).for_each(|glyph| _ = self.line.push(glyph));
            self.end_line().await?;
        }

        let now = clock::now();
        let (health, advice) = hub.with(|state| (state.health, state.keys.advice(now)));
        self.add(&caption);
        self.end_line().await?;
        let (first, second) = Command::KEYS.split_at(KEYS_ON_A_LINE);
        self.add_keys(first);
        self.end_line().await?;
        if let Some(advice) = advice {
            self.add(&advice);
        } else {
            self.add_keys(second);
            self.add_keys(&[OWN_KEY]);
        }
        self.end_line().await?;

        let lines: [Option<&dyn Display>; _] = [
            Some(&health.panel),
            health.saves.as_ref().map(|fault| fault as _),
            health.restart.as_ref().map(|restart| restart as _),
        ];
        for words in lines.into_iter().flatten() {
            self.add(words);
            self.end_line().await?;
        }
        self.output.write_all(CLEAR_BELOW.as_bytes()).await?;
        self.output.flush().await
    }

    fn add(&mut self, words: &dyn Display) {
        // The longest is a caption, which fits.
        let _ = write!(self.line, "{words}");
    }

    fn add_keys(&mut self, keys: &[(&str, &str)]) {
        for (key, effect) in keys {
            self.add(&format_args!("{key}: {effect}   "));
        }
    }

    async fn end_line(&mut self) -> Result<(), W::Error> {
        self.line.truncate(self.line.trim_end_matches(' ').len());
        let _ = self.line.push_str(END_LINE);
        let written = self.output.write_all(self.line.as_bytes()).await;
        self.line.clear();
        // Even a port that is always ready must not keep the panel and the button waiting.
        yield_now().await;
        written
    }
}
