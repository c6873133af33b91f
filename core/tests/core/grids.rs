//! The grids over the classic game, in every kind of world.

use fledgling_core::game::classic::{Classic, Flight};
use fledgling_core::game::{Action, Game, Listed, Rng, World};
use fledgling_core::grid::{ClassicGrid, Funnel, Grid, HABIT_ROWS, PaperGrid, Shape};

use crate::common::{below, game};

/// The corners of the allowed ranges, and some worlds between them.
fn worlds() -> impl Iterator<Item = Classic> {
    let corner = |index: usize| {
        std::array::from_fn(|setting| {
            let range = &World::RANGES[setting];
            *[range.start(), range.end()][index >> setting & 1]
        })
    };
    let mut rng = Rng::new(1);
    let random = move |_| World::RANGES.map(|range| range.start() + rng.below(range.len() as u16));
    (0..16).map(corner).chain((0..24).map(random)).map(game)
}

fn grids() -> impl Iterator<Item = ClassicGrid> {
    let of_world = |game: Classic| {
        let finest = Funnel::new(game, Shape { period: 1, bands: 24 });
        [
            ClassicGrid::funnel(game),
            ClassicGrid::Funnel(finest),
            ClassicGrid::Paper(PaperGrid::new(game)),
        ]
    };
    worlds().flat_map(of_world)
}

/// States in which birds that flap at random come to decide. They are let off any pipe that they hit.
fn decisions(grid: &ClassicGrid) -> Vec<Flight> {
    let (mut rng, mut states, game) = (Rng::new(1), Vec::new(), grid.game());
    for _ in 0..40 {
        let (mut flight, one_in) = (game.start(&mut rng), 1 + rng.below(12));
        for _ in 0..700 {
            let decides = grid.decides(&flight);
            states.extend(decides.then_some(flight));
            let action =
                if decides && rng.below(one_in) == 0 { Action::Flap } else { Action::Glide };
            if game.step(&mut flight, action, &mut rng).died {
                flight.bird.y = *game.world.safe_heights(flight.gap).start();
                if flight.frames_left == 0 {
                    break;
                }
            }
        }
    }
    states
}

fn holds<T: PartialOrd>((least, most): (Option<T>, Option<T>), value: T) -> bool {
    least.is_none_or(|least| least <= value) && most.is_none_or(|most| value <= most)
}

#[test]
fn a_bird_is_within_the_bounds_of_its_own_cell_and_of_no_neighbour() {
    for grid in grids() {
        for flight in decisions(&grid) {
            let is_in = |cell: usize| {
                let bounds = grid.bounds(cell);
                holds(bounds.frames_left, flight.frames_left)
                    && holds(bounds.clearance, flight.clearance())
                    && holds(bounds.speed, grid.game().world.speed(flight.bird.since_flap))
                    && holds(bounds.gap, flight.gap)
                    && holds(bounds.y, flight.bird.y)
            };
            let cell = grid.cell(&flight);
            assert!(cell < grid.cells() && is_in(cell), "{flight:?} {:?}", grid.game());
            assert!(grid.habit_row(cell).is_none_or(|row| row < HABIT_ROWS));
            assert_eq!(grid.cell_and_row(&flight), (cell, grid.habit_row(cell)));
            let neighbours = [cell.wrapping_sub(1), cell + 1];
            assert!(!neighbours.into_iter().filter(|&it| it < grid.cells()).any(is_in));
        }
    }
}

#[test]
fn acting_is_the_same_as_stepping_to_the_next_decision() {
    for grid in grids() {
        for (flight, action) in
            decisions(&grid).into_iter().zip([Action::Glide, Action::Flap].into_iter().cycle())
        {
            let (mut acted, mut stepped, course) = (flight, flight, &mut Listed(&[]));
            let mut died = grid.game().step(&mut stepped, action, course).died;
            while !died && !grid.decides(&stepped) {
                died = grid.game().step(&mut stepped, Action::Glide, course).died;
            }
            assert_eq!((grid.act(&mut acted, action, course).died, acted), (died, stepped));
        }
    }
}

#[test]
fn a_cells_birds_land_in_one_cell_or_in_two_as_they_stop_lagging() {
    let (mut rng, mut compared) = (Rng::new(1), [0; 2]);
    for game in worlds() {
        let funnel = Funnel::new(game, Shape::first(game.world));
        for _ in 0..2000 {
            let action = [Action::Glide, Action::Flap][below(&mut rng, 2)];
            let flock = funnel.flock(below(&mut rng, funnel.pipe_cells()));
            let ([mut low, mut high], before) = (flock.ends, flock.ends[0]);
            let died =
                [&mut low, &mut high].map(|it| funnel.act(it, action, &mut Listed(&[])).died);
            if died != [false; 2] || low.frames_left > before.frames_left {
                continue;
            }
            let lags = before.bird.since_flap % funnel.period() > 0;
            let to_fastest = funnel.flock(funnel.cell(&low)).or_faster;
            let spread = funnel.cell(&high) - funnel.cell(&low);
            assert!(
                spread <= usize::from(lags && action == Action::Flap || to_fastest),
                "{before:?}"
            );
            compared[spread] += 1;
        }
    }
    assert!(compared[0] > 20_000 && compared[1] > 1000, "{compared:?}");
}

#[test]
fn in_every_world_the_first_grid_is_small_and_the_finer_ones_end_at_every_frame() {
    for game in worlds() {
        let shapes: Vec<_> = std::iter::successors(Some(Shape::first(game.world)), |it| {
            Shape::finer_than(it.cells(game.world), game.world)
        })
        .collect();
        assert!(shapes.iter().all(|shape| shape.suits(game.world)));
        assert!(matches!(shapes.last(), Some(Shape { period: 1, .. })), "{game:?}");
        let Shape { period, bands } = shapes[0];
        let is_coarsest = !Shape { period: period + 1, bands }.suits(game.world);
        assert_eq!(Funnel::new(game, shapes[0]).cells(), shapes[0].cells(game.world));
        assert!(Funnel::new(game, shapes[0]).cells() / 4 <= 6 * 1024 || is_coarsest, "{game:?}");
    }
}

#[test]
fn a_setting_just_outside_its_range_is_refused_with_that_range() {
    let ranges = ["0.03125 to 0.5", "1 to 4", "16 to 68", "50 to 200"];
    let outside = [[7, 129], [255, 1025], [15, 69], [49, 201]];
    for (setting, range) in ranges.into_iter().enumerate() {
        for value in outside[setting] {
            let mut settings = World::CLASSIC.settings();
            settings[setting] = value;
            assert!(World::new(settings).unwrap_err().to_string().contains(range));
        }
    }
}
