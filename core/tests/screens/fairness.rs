//! What is drawn agrees with what kills. The game's own physics says which birds die.

use fledgling_core::game::classic::{Bird, Flight, Pixels, Speed};
use fledgling_core::game::{Action, Gap, Pipe};
use fledgling_core::screen::{GameView, Scene, View};

use crate::{Lit, lit, samples};

/// Speeds that bring out each pose of the wing.
const SPEEDS: [Speed; 3] = [Speed::lit("-2"), Speed::ZERO, Speed::lit("2")];
/// The ground's first row.
const GROUND: usize = 60;

fn picture(bird: Bird, pipe: Option<Pipe>) -> Lit {
    let scene = Scene { bird, pipes: pipe.into_iter().collect() };
    let mut lit = lit(&View::Game(GameView { scene, ..samples::game() }));
    lit.retain(|&(x, _)| x < 80);
    lit
}

fn bird_pixels(y: Pixels, speed: Speed) -> Lit {
    picture(Bird { y, speed }, None).into_iter().filter(|&(_, y)| y < GROUND).collect()
}

/// The pixels of a pipe, taken where it is clear of the bird and moved back to `x`.
fn pipe_pixels(x: i32, gap: Gap) -> Lit {
    // Pipes 80 apart are drawn 25 apart.
    let far = picture(Bird::START, Some(Pipe { x: x + 80, gap }));
    far.into_iter().filter(|&(x, y)| x >= 25 && y < GROUND).map(|(x, y)| (x - 25, y)).collect()
}

fn touching(bird: &Lit, pipe: &Lit, dark_between: usize) -> bool {
    let near = |at: usize| at.saturating_sub(dark_between + 1)..=at + dark_between + 1;
    bird.iter().any(|&(x, y)| near(x).any(|x| near(y).any(|y| pipe.contains(&(x, y)))))
}

#[test]
fn a_safe_bird_never_overlaps_a_pipe_and_a_dead_one_touches_it() {
    // Every whole height in view, and the least step to either side: the edges of every gap.
    let heights = (16..195).map(Pixels::from_num);
    let heights = heights.flat_map(|y| [y - Pixels::DELTA, y, y + Pixels::DELTA]);
    let birds: Vec<_> = heights.map(|y| (y, SPEEDS.map(|speed| bird_pixels(y, speed)))).collect();
    for gap in (1..=105).map(Gap) {
        for left in (0..=36).step_by(3) {
            let flight = |y| Flight { bird: Bird { y, speed: Speed::ZERO }, left: left + 1, gap };
            let pipe = pipe_pixels(14 + i32::from(left), gap);
            for (y, poses) in &birds {
                let died = flight(*y).step(Action::Glide).died;
                let fair = |bird: &Lit| {
                    if died { touching(bird, &pipe, 1) } else { bird.is_disjoint(&pipe) }
                };
                assert!(poses.iter().all(fair), "{gap:?}, {left} left, y {y}, died: {died}");
            }
        }
    }
}

#[test]
fn a_bird_that_dies_on_the_floor_stands_on_the_ground() {
    for y in [195, 210] {
        let bird = bird_pixels(Pixels::from_num(y), Speed::ZERO);
        assert_eq!(bird.iter().map(|&(_, y)| y).max(), Some(GROUND - 1));
    }
}

#[test]
fn the_bird_shows_at_any_height() {
    for y in (-100..195).map(Pixels::from_num).chain([Pixels::MIN, Pixels::MAX]) {
        assert!(bird_pixels(y, Speed::ZERO).len() >= 12, "{y}");
    }
}

#[test]
fn no_pixel_of_a_scrolling_field_stays_lit_away_from_the_bird() {
    let frames = (14..94).map(|x| picture(Bird::START, Some(Pipe { x, gap: Gap(53) })));
    let always = frames.reduce(|a, b| &a & &b).unwrap();
    assert_eq!(always, bird_pixels(Bird::START.y, Bird::START.speed));
}
