//! The bytes that an SSD1306 and an SH1106 understand, from their datasheets.
//!
//! The SH1106 has page addressing only, so that is used for both.

use core::ops::RangeInclusive;

use fledgling_app::screen::Framebuffer;
use heapless::Vec;

/// The chip on the back of a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// On most 0.96-inch modules. Its successor, the SSD1315, counts as one.
    Ssd1306,
    /// On most 1.3-inch modules.
    Sh1106,
}

impl Controller {
    /// An SH1106 has 132 columns, of which the middle 128 are on the glass.
    pub(super) const fn first_column(self) -> u8 {
        match self {
            Self::Ssd1306 => 0,
            Self::Sh1106 => 2,
        }
    }

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Ssd1306 => "SSD1306",
            Self::Sh1106 => "SH1106",
        }
    }
}

// A control byte says what follows it. The last one also says what a read will give: the status
// after commands, and memory after pixels.
pub const COMMANDS: u8 = 0x00;
pub const PIXELS: u8 = 0x40;
/// Added to either, it says that another control byte comes after one byte.
pub const ONE: u8 = 0x80;

pub const SWITCH_OFF: u8 = 0xAE;
pub const SWITCH_ON: u8 = 0xAF;
/// The bit of the status that is set while the panel is off, as it is after any loss of power.
/// The other bits differ from batch to batch.
pub const IS_OFF: u8 = 0x40;
/// What most SSD1306s and SSD1315s say while they are off. An SH1106's low three bits are zeros.
pub const OFF_AND_NO_SH1106: RangeInclusive<u8> = 0x41..=0x47;
/// Some SSD1315 modules have no resistor to set their current, and are dim without this. An SSD1306
/// ignores it, but an SH1106 would stop its DC-DC converter and go dark.
pub const USE_OWN_CURRENT_REFERENCE: [u8; 2] = [0xAD, 0x30];

/// An SH1106 lacks the last three. It takes their arguments for columns, which does no harm.
#[rustfmt::skip]
const SETTINGS: [u8; 24] = [
    0xD5, 0x80, // The usual clock.
    0xA8, 0x3F, // 64 rows,
    0xD3, 0x00, // with no offset,
    0x40,       // starting from the first,
    0xDA, 0x12, // wired to alternate sides.
    0xA1,       // Modules mount the glass mirrored from left to right,
    0xC8,       // and from top to bottom.
    0xD9, 0x21, // A short precharge,
    0x81, 0x5F, // a middling contrast
    0xDB, 0x40, // and the deselect level to go with them.
    0xA4,       // Show the memory,
    0xA6,       // with ones lit.
    0x8D, 0x14, // Start the charge pump.
    0x20, 0x02, // Address by page.
    0x2E,       // Do not scroll.
];

/// The bytes of one write. The longest is a place and a whole page.
pub type Transfer = Vec<u8, { 7 + Framebuffer::WIDTH }>;

/// Every setting that both controllers take, any `extra` ones, and then one more command.
pub fn settings_then(extra: &[u8], command: u8) -> Transfer {
    transfer(&[&[COMMANDS], &SETTINGS, extra, &[command]])
}

/// Goes to a place in the memory, and sends a control byte and the bytes that follow it.
pub fn at(page: u8, column: u8, control: u8, bytes: &[u8]) -> Transfer {
    const NEXT: u8 = ONE | COMMANDS;
    let place = [NEXT, 0xB0 | page, NEXT, column & 0x0F, NEXT, 0x10 | column >> 4];
    transfer(&[&place, &[control], bytes])
}

fn transfer(parts: &[&[u8]]) -> Transfer {
    let mut transfer = Transfer::new();
    for part in parts {
        assert!(transfer.extend_from_slice(part).is_ok());
    }
    transfer
}
