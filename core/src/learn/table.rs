//! The Q-table: two values for each cell, in bytes that it borrows or owns.
//!
//! The bytes are little-endian and unaligned, so they are saved and loaded just as they stand.

use core::ops::RangeInclusive;

use super::value::Q;
use crate::game::Action;

/// How a table stores each value. A cell's glide value comes first, then its flap value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// One bit, from the low end of each byte: clear for 0 and set for −1.
    Bit,
    /// Two bits, likewise, for −1, 0 or 1: room for a preference as well.
    Pair,
    /// A whole [`Q`].
    Word,
    /// A whole [`Q`], then a 32-bit count of visits.
    Counted,
}

impl Width {
    /// The size of one value.
    pub const fn bits(self) -> usize {
        match self {
            Self::Bit => 1,
            Self::Pair => 2,
            Self::Word => 32,
            Self::Counted => 64,
        }
    }

    /// The size of a table with this many cells.
    pub const fn bytes_for(self, cells: usize) -> usize {
        (2 * cells * self.bits()).div_ceil(8)
    }

    /// Whether a table with this many cells fits in so many bytes.
    pub const fn fits(self, cells: usize, bytes: usize) -> bool {
        2 * cells as u64 * self.bits() as u64 <= 8 * bytes as u64
    }
}

/// Visits are counted up to here, where a step is already too small to move a value.
const MOST_VISITS: i32 = i32::MAX - 1;

/// A Q-table over the start of `B`, which is `&mut [u8]` on the board and `Vec<u8>` on the desktop.
#[derive(Clone, Debug)]
pub struct Table<B> {
    memory: B,
    width: Width,
    cells: usize,
}

impl<B: AsRef<[u8]>> Table<B> {
    /// Takes `memory` as it stands. Zeroed memory is a blank table.
    ///
    /// # Panics
    ///
    /// If `memory` is smaller than [`Width::bytes_for`] asks.
    pub fn new(memory: B, width: Width, cells: usize) -> Self {
        assert!(memory.as_ref().len() >= width.bytes_for(cells), "the table does not fit");
        Self { memory, width, cells }
    }

    /// How its values are stored.
    pub fn width(&self) -> Width {
        self.width
    }

    /// How many cells it has.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The stored values.
    pub fn bytes(&self) -> &[u8] {
        &self.memory.as_ref()[..self.width.bytes_for(self.cells)]
    }

    /// Q(cell, action).
    #[inline]
    pub fn value(&self, cell: usize, action: Action) -> Q {
        self.values(cell)[action as usize]
    }

    /// The greater of a cell's two values.
    #[inline]
    pub fn best(&self, cell: usize) -> Q {
        let [glide, flap] = self.values(cell);
        glide.max(flap)
    }

    /// The action with the greater value, unless they tie.
    #[inline]
    pub fn preference(&self, cell: usize) -> Option<Action> {
        let [glide, flap] = self.values(cell);
        (glide != flap).then_some(if flap > glide { Action::Flap } else { Action::Glide })
    }

    /// Whether both of a cell's values are negative: whatever the bird does there, it expects to die.
    #[inline]
    pub fn is_doomed(&self, cell: usize) -> bool {
        self.best(cell).is_negative()
    }

    /// The first of these cells that [is doomed](Self::is_doomed).
    #[inline]
    pub fn first_doomed(&self, cells: RangeInclusive<usize>) -> Option<usize> {
        let mut cell = *cells.start();
        while cell <= *cells.end() {
            // The search asks about thousands at a time, so pass over whole bytes of hopeful ones.
            let bits = self.bits_from(cell);
            if self.width == Width::Bit && bits & bits >> 1 & 0b0101_0101 == 0 {
                cell = (cell / 4 + 1) * 4;
            } else if self.is_doomed(cell) {
                return Some(cell);
            } else {
                cell += 1;
            }
        }
        None
    }

    /// Whether its memory could hold a table of this width with so many cells.
    pub fn has_room_for(&self, width: Width, cells: usize) -> bool {
        width.fits(cells, self.memory.as_ref().len())
    }

    /// How often an action has been tried in a cell, if this table counts that.
    pub fn visits(&self, cell: usize, action: Action) -> Option<i32> {
        (self.width == Width::Counted)
            .then(|| self.word(self.offset(cell, action) + size_of::<Q>()).clamp(0, MOST_VISITS))
    }

    /// At a bit a value, the rest of a byte from this cell on.
    #[inline]
    fn bits_from(&self, cell: usize) -> u8 {
        self.memory.as_ref()[cell / 4] >> (cell % 4 * 2)
    }

    /// A cell's values for gliding and for flapping. Every decision reads several.
    #[inline(always)]
    fn values(&self, cell: usize) -> [Q; 2] {
        let bit = |bits: u8| Q::from((bits << 7).cast_signed() >> 7);
        let pair = |bits: u8| Q::from((bits << 6).cast_signed() >> 6);
        let word = |action| Q::from_bits(self.word(self.offset(cell, action)));
        match self.width {
            Width::Bit => {
                let bits = self.bits_from(cell);
                [bit(bits), bit(bits >> 1)]
            }
            Width::Pair => {
                let bits = self.memory.as_ref()[cell / 2] >> (cell % 2 * 4);
                [pair(bits), pair(bits >> 2)]
            }
            Width::Word | Width::Counted => [word(Action::Glide), word(Action::Flap)],
        }
    }

    #[inline]
    fn offset(&self, cell: usize, action: Action) -> usize {
        (2 * cell + action as usize) * (self.width.bits() / 8)
    }

    #[inline]
    fn word(&self, offset: usize) -> i32 {
        let mut bytes = [0; 4];
        bytes.copy_from_slice(&self.memory.as_ref()[offset..offset + 4]);
        i32::from_le_bytes(bytes)
    }
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Table<B> {
    /// Sets Q(cell, action), to the nearest value below that its width can hold.
    #[inline]
    pub fn set(&mut self, cell: usize, action: Action, value: Q) {
        match self.width {
            Width::Bit => self.set_packed(cell, action, 1, value.to_num::<i32>().clamp(-1, 0)),
            Width::Pair => self.set_packed(cell, action, 2, value.to_num::<i32>().clamp(-1, 1)),
            Width::Word | Width::Counted => {
                self.set_word(self.offset(cell, action), value.to_bits());
            }
        }
    }

    /// Counts a visit and returns the new count: always 0, in a table that keeps no counts.
    #[inline]
    pub(super) fn visit(&mut self, cell: usize, action: Action) -> i32 {
        let Some(before) = self.visits(cell, action) else { return 0 };
        let visits = (before + 1).min(MOST_VISITS);
        self.set_word(self.offset(cell, action) + size_of::<Q>(), visits);
        visits
    }

    /// Makes this a blank table of the given shape, in the same memory.
    ///
    /// # Panics
    ///
    /// If the memory is smaller than [`Width::bytes_for`] asks.
    pub fn reset(&mut self, width: Width, cells: usize) {
        self.memory.as_mut()[..width.bytes_for(cells)].fill(0);
        self.width = width;
        self.cells = cells;
    }

    #[inline]
    fn set_packed(&mut self, cell: usize, action: Action, bits: usize, value: i32) {
        let position = (2 * cell + action as usize) * bits;
        let mask = u8::MAX >> (8 - bits) << (position % 8);
        let byte = &mut self.memory.as_mut()[position / 8];
        *byte = *byte & !mask | (value as u8) << (position % 8) & mask;
    }

    #[inline]
    fn set_word(&mut self, offset: usize, word: i32) {
        self.memory.as_mut()[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_a_value_disturbs_no_other() {
        for width in [Width::Bit, Width::Pair, Width::Word, Width::Counted] {
            let mut table = Table::new(vec![0; width.bytes_for(7)], width, 7);
            table.set(5, Action::Glide, Q::NEG_ONE);
            assert_eq!(table.value(5, Action::Glide), -1);
            let preferences: Vec<_> = (0..7).map(|cell| table.preference(cell)).collect();
            assert_eq!(preferences, [None, None, None, None, None, Some(Action::Flap), None]);
            assert!((0..7).all(|cell| table.best(cell) == 0));
        }
    }

    #[test]
    fn visits_stop_short_of_overflowing() {
        let mut table = Table::new([0; 16], Width::Counted, 1);
        table.set_word(4, i32::MAX - 2);
        let counts = [(); 3].map(|()| table.visit(0, Action::Glide));
        assert_eq!(counts, [i32::MAX - 1; 3]);
    }
}
