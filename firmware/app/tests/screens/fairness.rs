//! What is drawn agrees with what kills. The game's own physics says which birds die.

use fledgling_app::screen::{GameView, Scene, View};
use fledgling_core::game::classic::{Bird, Classic, Flight};
use fledgling_core::game::{Action, Game, Gap, Listed, Pipe, Pixels, World};

use crate::samples::POSES;
use crate::{Lit, lit, samples};

const START: Bird = Flight::opening(Gap(1)).bird;
/// The ground's first row.
const GROUND: usize = 60;

fn picture(scene: Scene) -> Lit {
    let mut lit = lit(&View::Game(GameView { scene, ..samples::game() }));
    lit.retain(|&(x, _)| x < 80);
    lit
}

fn scene(world: World, bird: Bird, pipe: Option<Pipe>) -> Scene {
    Scene { world, bird, flown: 0, pipes: pipe.into_iter().collect(), specks: [].into() }
}

fn bird_pixels(world: World, y: Pixels, since_flap: u16) -> Lit {
    let lit = picture(scene(world, Bird { y, since_flap }, None));
    lit.into_iter().filter(|&(_, y)| y < GROUND).collect()
}

/// The pixels of a pipe, taken where it is clear of the bird and moved back to `x`.
fn pipe_pixels(world: World, x: i32, gap: Gap) -> Lit {
    // Pipes 80 apart are drawn 25 apart.
    let far = picture(scene(world, START, Some(Pipe { x: x + 80, gap })));
    far.into_iter().filter(|&(x, y)| x >= 25 && y < GROUND).map(|(x, y)| (x - 25, y)).collect()
}

fn with_gap(gap: u16) -> World {
    World::new([35, 640, gap, 80]).unwrap()
}

fn touching(bird: &Lit, pipe: &Lit, dark_between: usize) -> bool {
    let near = |at: usize| at.saturating_sub(dark_between + 1)..=at + dark_between + 1;
    bird.iter().any(|&(x, y)| near(x).any(|x| near(y).any(|y| pipe.contains(&(x, y)))))
}

/// Checks every whole height in view, and the least step to either side: the edges of every gap.
fn assert_fair(world: World, gaps: impl Iterator<Item = u16>) {
    let top = world.safe_heights(Gap(105)).start().floor() - 10;
    let heights = (top..195).map(Pixels::whole);
    let heights = heights.flat_map(|y| [y - Pixels::DELTA, y, y + Pixels::DELTA]);
    let birds: Vec<_> = heights.map(|y| (y, POSES.map(|it| bird_pixels(world, y, it)))).collect();
    for gap in gaps.map(Gap) {
        for left in (0..=36).step_by(3) {
            let pipe = pipe_pixels(world, 14 + i32::from(left), gap);
            for (y, poses) in &birds {
                // A flap brings it to just that height.
                let bird = Bird { y: *y + world.flap().over(1), since_flap: 0 };
                let mut flight = Flight { bird, frames_left: left + 1, gap };
                let died =
                    Classic::new(world).step(&mut flight, Action::Flap, &mut Listed(&[])).died;
                let fair = |bird: &Lit| {
                    if died { touching(bird, &pipe, 1) } else { bird.is_disjoint(&pipe) }
                };
                assert!(poses.iter().all(fair), "{world:?}, {gap:?}, {left} left, {y:?}: {died}");
            }
        }
    }
}

#[test]
fn a_safe_bird_never_overlaps_a_pipe_and_a_dead_one_touches_it() {
    assert_fair(World::CLASSIC, 1..=105);
    for height in [16, 42, 47, 55, 60, 68] {
        assert_fair(with_gap(height), (1..=105).step_by(13));
    }
}

#[test]
fn the_highest_gap_of_any_world_has_a_lip_in_view() {
    for world in (16..=68).map(with_gap) {
        assert!(pipe_pixels(world, 50, Gap(105)).iter().filter(|&&(_, y)| y <= 2).count() >= 8);
    }
}

#[test]
fn a_bird_that_dies_on_the_floor_stands_on_the_ground() {
    for (world, y) in [(World::CLASSIC, 195), (World::CLASSIC, 210), (with_gap(68), 195)] {
        let bird = bird_pixels(world, Pixels::whole(y), POSES[1]);
        assert_eq!(bird.iter().map(|&(_, y)| y).max(), Some(GROUND - 1));
    }
}

#[test]
fn the_bird_shows_at_any_height() {
    for y in (-100..195).map(Pixels::whole).chain([i32::MIN, i32::MAX].map(Pixels::from_bits)) {
        assert!(bird_pixels(World::CLASSIC, y, POSES[1]).len() >= 12, "{y:?}");
    }
}

#[test]
fn no_pixel_of_a_scrolling_field_stays_lit_away_from_the_bird() {
    let pipe = |flown| Some(Pipe { x: 93 - flown as i32, gap: Gap(53) });
    let frames =
        (0..80).map(|flown| picture(Scene { flown, ..scene(World::CLASSIC, START, pipe(flown)) }));
    let always = frames.reduce(|a, b| &a & &b).unwrap();
    assert_eq!(always, bird_pixels(World::CLASSIC, START.y, START.since_flap));
}
