//! Sets a panel up, sends it what has changed, and notices when it has lost its settings.
//!
//! A loose supply wire can reset a panel between two frames. It then accepts every byte, but stays
//! dark. Sending the settings again and again would cure that, but an SH1106 is reported to blink
//! at them (ThingPulse/esp8266-oled-ssd1306, issue 208). So we ask the panel whether it is off.

use core::mem;

use embedded_hal_async::i2c::I2c;
use fledgling_app::screen::Framebuffer;

use super::changes::Changes;
use super::link::Panel;
use super::protocol::{
    COMMANDS, Controller, IS_OFF, ONE, PIXELS, SWITCH_OFF, SWITCH_ON, at, settings_then,
};

/// Frames between two checks that the panel is still lit: about a second.
const CHECK_EVERY: u8 = 32;
/// After this many refusals in a row, a module is taken to be one that cannot be read. The first could be a
/// plug going in.
const MOST_REFUSALS: u8 = 2;
/// Columns, and the bytes to leave in them, that only an SH1106 can give back. An SSD1306's memory
/// cannot be read over I2C, and a lookalike whose memory can has no column 130. The idea of reading
/// the memory is from Keir Fraser's FlashFloppy.
const MARKS: [(u8, u8); 2] = [(2, 0xA5), (130, 0x5A)];

/// Why a frame was not shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    NoAnswer,
    /// It took a write, but not the read that followed.
    ReadRefused,
}

pub struct Driver {
    /// The controller, if we were told.
    given: Option<Controller>,
    /// The panel, once it has been set up.
    panel: Option<Panel>,
    refusals: u8,
    frame: Framebuffer,
    unsent: Changes,
    /// Counts frames. The panel is checked when it comes round.
    turn: u8,
}

impl Driver {
    pub const fn new(given: Option<Controller>) -> Self {
        let frame = Framebuffer::new();
        Self { given, panel: None, refusals: 0, frame, unsent: Changes::ALL, turn: 0 }
    }

    /// Takes the next frame to send.
    pub fn load(&mut self, frame: &Framebuffer) {
        self.unsent.add_differences(&self.frame, frame);
        self.frame.clone_from(frame);
    }

    /// A transfer has failed, so the panel may have lost anything, or be another one.
    pub fn lost_touch(&mut self) {
        // One that can say whether it is still lit is asked, with the next frame.
        self.panel = self.panel.filter(|panel| panel.readable);
        (self.refusals, self.unsent, self.turn) = (0, Changes::ALL, 0);
    }

    /// Shows the frame, and says on what.
    pub async fn send(&mut self, i2c: &mut impl I2c, address: u8) -> Result<Panel, Trouble> {
        let mut wire = Wire { i2c, address };
        let result = self.try_send(&mut wire).await;
        if result == Err(Trouble::ReadRefused) {
            (self.panel, self.refusals) = (None, self.refusals + 1);
        }
        result
    }

    async fn try_send(&mut self, wire: &mut Wire<'_, impl I2c>) -> Result<Panel, Trouble> {
        let next = (self.turn + 1) % CHECK_EVERY;
        let turn = mem::replace(&mut self.turn, next);
        if let (Some(panel), 0) = (self.panel, turn) {
            self.check(wire, panel).await?;
        }
        let Some(panel) = self.panel else { return self.set_up(wire).await };
        // Noise on the bus can spoil a byte unnoticed, so each page is also sent whole in its turn.
        self.unsent.add_page(usize::from(turn) % Framebuffer::PAGES);
        self.paint(wire, panel.controller).await?;
        Ok(panel)
    }

    /// Forgets the panel if it has to be set up again.
    async fn check(&mut self, wire: &mut Wire<'_, impl I2c>, panel: Panel) -> Result<(), Trouble> {
        if panel.readable {
            if wire.is_off().await? || wire.address != panel.address {
                self.panel = None;
            }
        } else if panel.controller == Controller::Ssd1306 {
            // It cannot be asked, but this controller does not blink.
            wire.write(&settings_then(SWITCH_ON)).await?;
        }
        Ok(())
    }

    async fn set_up(&mut self, wire: &mut Wire<'_, impl I2c>) -> Result<Panel, Trouble> {
        // It stays dark until it has a picture, since its memory starts as noise.
        wire.write(&settings_then(SWITCH_OFF)).await?;
        let may_read = self.refusals < MOST_REFUSALS;
        let said_off = may_read && wire.is_off().await?;
        let controller = match self.given {
            Some(controller) => controller,
            None if may_read && wire.keeps_marks().await? => Controller::Sh1106,
            None => Controller::Ssd1306,
        };
        self.unsent = Changes::ALL;
        self.paint(wire, controller).await?;
        // In one transfer, so that a dip in its supply cannot leave it lit but without settings.
        wire.write(&settings_then(SWITCH_ON)).await?;
        // Some modules accept a read and give a constant, so the answer must be seen to change.
        let readable = said_off && !wire.is_off().await?;
        if readable {
            self.refusals = 0;
        }
        self.turn = 1;
        Ok(*self.panel.insert(Panel { address: wire.address, controller, readable }))
    }

    async fn paint(
        &mut self,
        wire: &mut Wire<'_, impl I2c>,
        controller: Controller,
    ) -> Result<(), Trouble> {
        while let Some((page, columns)) = self.unsent.take_run() {
            let column = controller.first_column() + columns.start as u8;
            wire.write(&at(page as u8, column, PIXELS, &self.frame.pages()[page][columns])).await?;
        }
        Ok(())
    }
}

/// One address on the bus.
struct Wire<'a, I> {
    i2c: &'a mut I,
    address: u8,
}

impl<I: I2c> Wire<'_, I> {
    async fn write(&mut self, bytes: &[u8]) -> Result<(), Trouble> {
        self.i2c.write(self.address, bytes).await.map_err(|_| Trouble::NoAnswer)
    }

    /// Two transfers, not one with a repeated START, so that an error shows which was refused.
    async fn ask(&mut self, question: &[u8], answer: &mut [u8]) -> Result<(), Trouble> {
        self.write(question).await?;
        self.i2c.read(self.address, answer).await.map_err(|_| Trouble::ReadRefused)
    }

    async fn is_off(&mut self) -> Result<bool, Trouble> {
        let mut status = [0];
        self.ask(&[COMMANDS], &mut status).await?;
        Ok(status[0] & IS_OFF != 0)
    }

    async fn keeps_marks(&mut self) -> Result<bool, Trouble> {
        for (column, mark) in MARKS {
            self.write(&at(0, column, PIXELS, &[mark])).await?;
        }
        for (column, mark) in MARKS {
            // The first byte after a change of place is a dummy.
            let mut answer = [0; 2];
            self.ask(&at(0, column, ONE | PIXELS, &[]), &mut answer).await?;
            if answer[1] != mark {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
