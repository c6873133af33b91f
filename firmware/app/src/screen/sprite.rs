//! Small bitmaps, written as text art and packed while compiling.

/// A bitmap of up to 8 × 8.
#[derive(Clone, Copy)]
pub struct Sprite {
    columns: [u8; 8],
    width: u8,
}

impl Sprite {
    /// Reads `N` sprites that stand side by side with a space between. `#` is lit and `.` is dark.
    pub const fn sheet<const N: usize>(rows: &[&str]) -> [Self; N] {
        let mut sprites = [Self { columns: [0; 8], width: 0 }; N];
        let mut y = 0;
        while y < rows.len() {
            let (mut row, mut index, mut x) = (rows[y].as_bytes(), 0, 0);
            while let [cell, rest @ ..] = row {
                if *cell == b' ' {
                    index += 1;
                    x = 0;
                } else {
                    sprites[index].columns[x] |= ((*cell == b'#') as u8) << y;
                    x += 1;
                    sprites[index].width = x as u8;
                }
                row = rest;
            }
            assert!(index + 1 == N, "a row of the sheet has too few sprites");
            y += 1;
        }
        sprites
    }

    /// Reads one sprite.
    pub const fn new(rows: &[&str]) -> Self {
        Self::sheet::<1>(rows)[0]
    }

    /// Pixels across.
    pub const fn width(&self) -> i32 {
        self.width as i32
    }

    /// The columns from the left, each with its top pixel in bit 0.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..usize::from(self.width)]
    }
}
