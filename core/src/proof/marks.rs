//! A set of cells, as a bit for each.

use core::ops::RangeInclusive;

#[derive(Debug)]
pub(super) struct Marks<B>(pub B);

impl<B: AsRef<[u8]> + AsMut<[u8]>> Marks<B> {
    /// Empties the set, as far as this many cells.
    pub fn clear(&mut self, cells: usize) {
        self.0.as_mut()[..cells.div_ceil(8)].fill(0);
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0.as_ref()[cell / 8] >> (cell % 8) & 1 == 1
    }

    /// Adds these cells, and gives the lowest of them that is new.
    #[inline]
    pub fn insert(&mut self, cells: RangeInclusive<usize>) -> Option<usize> {
        let mut cell = *cells.start();
        let end = cells.end() + 1;
        let mut new = None;
        while cell < end {
            let count = (8 - cell % 8).min(end - cell);
            let byte = &mut self.0.as_mut()[cell / 8];
            let bits = u8::MAX >> (8 - count) << (cell % 8);
            if bits & !*byte != 0 {
                new = new.or(Some(cell / 8 * 8 + (bits & !*byte).trailing_zeros() as usize));
                *byte |= bits;
            }
            cell += count;
        }
        new
    }

    /// The highest marked cell that is below `end`.
    #[inline]
    pub fn before(&self, mut end: usize) -> Option<usize> {
        while let Some(last) = end.checked_sub(1) {
            match self.0.as_ref()[last / 8] << (7 - last % 8) {
                0 => end = last / 8 * 8,
                bits => return Some(last - bits.leading_zeros() as usize),
            }
        }
        None
    }
}
