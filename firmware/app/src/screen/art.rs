//! The artwork.

use super::sprite::Sprite;

/// The width of every bird.
pub const BIRD_WIDTH: i32 = 8;
/// The height of every bird.
pub const BIRD_HEIGHT: i32 = 6;

/// A bird with its wing up, level and down.
pub type Wingbeat = [Sprite; 3];

/// Our learner's bird.
#[rustfmt::skip]
pub const FLEDGLING: Wingbeat = Sprite::sheet(&[
    "#..###.. ...###.. ...###..",
    "##.#.#.. ...#.#.. ...#.#..",
    "######## ##.##### ..######",
    ".#####.. ######.. .#####..",
    ".#####.. .#####.. ######..",
    "..###... ..###... #..##...",
]);

/// The same in outline: a textbook learner's bird, or any that a person is racing.
#[rustfmt::skip]
pub const HOLLOW_BIRD: Wingbeat = Sprite::sheet(&[
    "#..###.. ...###.. ...###..",
    "##.#.#.. ...#.#.. ...#.#..",
    "#.##.### ####.### ..##.###",
    ".#...#.. #....#.. .#...#..",
    ".#...#.. .#...#.. #.#..#..",
    "..###... ..###... ##.##...",
]);

/// A bird at the moment of a crash, with a cross for an eye.
#[rustfmt::skip]
pub const STUNNED: Sprite = Sprite::new(&[
    "#.#####.",
    "###.#.##",
    ".###.###",
    "###.#.##",
    "#######.",
    ".#####..",
]);

/// A bird on its back, feet in the air.
#[rustfmt::skip]
pub const FALLEN: Sprite = Sprite::new(&[
    "##.##...",
    ".#..#...",
    "######..",
    "########",
    ".####.#.",
    "....###.",
]);

/// The crown that a proved bird wears.
#[rustfmt::skip]
pub const CROWN: Sprite = Sprite::new(&[
    "#.#.#",
    "#####",
]);

/// The same crown, large enough to stand beside text.
#[rustfmt::skip]
pub const LARGE_CROWN: Sprite = Sprite::new(&[
    "#..#..#",
    "##.#.##",
    "#######",
    ".......",
    "#######",
]);

/// Stands in for a bird that is above the screen.
#[rustfmt::skip]
pub const ARROW: Sprite = Sprite::new(&[
    "...#...",
    "..###..",
    ".#.#.#.",
    "#..#..#",
    "...#...",
    "...#...",
]);

/// A feather, rocking one way and the other.
#[rustfmt::skip]
pub const FEATHER: [Sprite; 2] = Sprite::sheet(&[
    "#.. ..#",
    ".## ##.",
]);

/// A practising bird, with its wings up and down.
#[rustfmt::skip]
pub const DISTANT_BIRD: [Sprite; 2] = Sprite::sheet(&[
    "#.# ...",
    ".#. ###",
]);

/// Where a practising bird crashed, or the search found a weak spot.
#[rustfmt::skip]
pub const CROSS: Sprite = Sprite::new(&[
    "#.#",
    ".#.",
    "#.#",
]);

/// A star, as it twinkles.
#[rustfmt::skip]
pub const STAR: [Sprite; 3] = Sprite::sheet(&[
    "..... ..... ..#..",
    "..... ..#.. ..#..",
    "..#.. .###. ##.##",
    "..... ..#.. ..#..",
    "..... ..... ..#..",
]);

/// Beside a gap that a person is placing.
#[rustfmt::skip]
pub const UP_AND_DOWN: Sprite = Sprite::new(&[
    "..#..",
    ".###.",
    "#####",
    ".....",
    "#####",
    ".###.",
    "..#..",
]);
