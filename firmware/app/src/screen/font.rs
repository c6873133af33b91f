//! Small capitals, five pixels high. Each is only as wide as it needs to be to read clearly.

use super::sprite::Sprite;

/// The dark columns after a glyph.
pub const SPACING: i32 = 1;

#[rustfmt::skip]
static LETTERS: [[Sprite; 13]; 2] = [
    Sprite::sheet(&[
        ".#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...#",
        "#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.##",
        "### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.#",
        "#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...#",
        "#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...#",
    ]),
    Sprite::sheet(&[
        "#..# .##. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###",
        "##.# #..# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#",
        "#.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.",
        "#..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..",
        "#..# .##. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###",
    ]),
];

#[rustfmt::skip]
static DIGITS: [Sprite; 10] = Sprite::sheet(&[
    "### .#. ### ### #.# ### ### ### ### ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "#.# .#. ### .## ### ### ### ..# ### ###",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..#",
    "### ### ### ### ..# ### ### .#. ### ###",
]);

/// The characters of [`MARKS`].
const MARK_ORDER: [u8; 9] = *b" .,:'!-/?";

#[rustfmt::skip]
static MARKS: [Sprite; MARK_ORDER.len()] = Sprite::sheet(&[
    ".. . .. . # # .. .# ##.",
    ".. . .. # # # .. .# ..#",
    ".. . .. . . # ## #. .#.",
    ".. . .# # . . .. #. ...",
    ".. # #. . . # .. #. .#.",
]);

/// The glyphs of `text`, with a question mark for each byte that has none.
pub fn glyphs(text: &str) -> impl Iterator<Item = &'static Sprite> {
    text.bytes().map(glyph)
}

/// The width of `text`, from its first column to its last.
pub fn width(text: &str) -> i32 {
    glyphs(text).map(|glyph| glyph.width() + SPACING).sum::<i32>() - SPACING
}

fn glyph(byte: u8) -> &'static Sprite {
    match byte.to_ascii_uppercase() {
        letter @ b'A'..=b'Z' => &LETTERS.as_flattened()[usize::from(letter - b'A')],
        digit @ b'0'..=b'9' => &DIGITS[usize::from(digit - b'0')],
        mark => &MARKS[MARK_ORDER.iter().position(|&m| m == mark).unwrap_or(MARKS.len() - 1)],
    }
}
