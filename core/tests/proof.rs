//! The proof of cells, against a plain search of exact states that has its own physics.

mod common;

use std::collections::HashSet;

use common::{CLASSIC, FIXED_GAP, PATIENCE, below, cells_close, game, run};
use fledgling_core::game::classic::{Bird, Classic, Flight};
use fledgling_core::game::{Action, Game, Gap, Listed, Pixels, Play, Rng};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Learner, Q, Record, Table};
use fledgling_core::train::{Stage, Trainer};

type Values = Table<Vec<u8>>;
/// A height in 1/256 px, and the frames since a flap.
type State = (i32, u16);

/// Worlds whose exact states are few: classic; heavy; one where the period leaves odd frames; and
/// one where birds dive as far as the floor allows.
fn small_worlds() -> [Classic; 5] {
    [CLASSIC, FIXED_GAP, game([80, 896, 45, 80]), game([64, 768, 45, 87]), game([32, 768, 60, 96])]
}

/// The cells in which the table's bird can come to decide, or `None` if some course kills it.
fn plain_search(grid: &ClassicGrid, table: &Values) -> Option<Vec<usize>> {
    let [gravity, flap, height, spacing] = grid.game().world.settings().map(i32::from);
    let mut reached = vec![false; grid.cells()];
    let mut fly = |(mut y, mut since_flap): State, mut x: i32, gap: i32| {
        while x > 14 {
            let bird = Bird { y: Pixels::from_bits(y), since_flap };
            let seen = Flight { bird, frames_left: x as u16 - 14, gap: Gap(gap as u16) };
            if grid.decides(&seen) {
                let cell = grid.cell(&seen);
                reached[cell] = true;
                if table.value(cell, Action::Flap) > table.value(cell, Action::Glide) {
                    since_flap = 0;
                }
            }
            (y, since_flap, x) =
                (y + gravity * i32::from(since_flap) - flap, since_flap + 1, x - 1);
            let in_gap = (174 - gap - height) * 256 <= y && y <= (174 - gap) * 256;
            if y >= 195 * 256 || (x <= 50 && !in_gap) {
                return None;
            }
        }
        Some((y, since_flap))
    };
    let (mut exits, mut waiting) = (HashSet::new(), vec![((128 * 256, 0), 298)]);
    while let Some((state, x)) = waiting.pop() {
        for gap in if grid.game().fixed_gap { 53..=53 } else { 1..=105 } {
            let exit = fly(state, x, gap)?;
            if exits.insert(exit) {
                waiting.push((exit, 14 + spacing));
            }
        }
    }
    Some((0..grid.cells()).filter(|&cell| reached[cell]).collect())
}

fn proved(game: Classic) -> Trainer<Vec<u8>> {
    let trainer = run(game, Record::blank(Learner::Fledgling, 1), PATIENCE);
    assert_eq!(trainer.stage(), Stage::Proved, "{game:?}");
    trainer
}

/// Makes the table choose the other action in a cell, and expect to live.
fn spoil(table: &mut Values, cell: usize) {
    let flapped = table.greedy(cell) == Action::Flap;
    table.set(cell, Action::Flap, -Q::from(flapped));
    table.set(cell, Action::Glide, -Q::from(!flapped));
}

#[test]
fn a_proved_table_survives_the_plain_search_and_a_spoiled_one_that_dies_is_caught() {
    let mut rng = Rng::new(1);
    for game in small_worlds() {
        let trainer = proved(game);
        let (grid, table) = (trainer.grid(), &trainer.brain().table);
        let reached = plain_search(grid, table).expect("a proved bird died");
        // Where a table flaps, it has learned that gliding fails.
        let flaps: Vec<_> =
            reached.into_iter().filter(|&it| table.greedy(it) == Action::Flap).collect();
        let mut fatal = 0;
        for _ in 0..4 {
            let mut table = table.clone();
            spoil(&mut table, flaps[below(&mut rng, flaps.len())]);
            let dies = plain_search(grid, &table).is_none();
            assert!(!dies || !cells_close(grid, &table), "{game:?}: a mortal bird was proved");
            fatal += usize::from(dies);
        }
        assert!(fatal > 0, "{game:?}");
    }
}

#[test]
fn a_half_trained_table_is_not_proved() {
    for decisions in [0, 3_000, 30_000, 31_000] {
        let trainer = run(CLASSIC, Record::blank(Learner::Fledgling, 1), decisions);
        assert_eq!(plain_search(trainer.grid(), &trainer.brain().table), None);
        assert!(!cells_close(trainer.grid(), &trainer.brain().table));
    }
}

#[test]
fn in_random_worlds_no_harsh_course_kills_a_proved_bird() {
    let (mut rng, mut flown) = (Rng::new(2), 0);
    for seed in 0..60 {
        let game = game([
            8 + rng.below(121),
            256 + rng.below(769),
            30 + rng.below(39),
            70 + rng.below(131),
        ]);
        let trainer = run(game, Record::blank(Learner::Fledgling, seed), 200_000);
        if trainer.stage() != Stage::Proved {
            continue;
        }
        let course: Vec<_> =
            (0..2000).map(|_| Gap([1, 105, 1 + rng.below(105)][below(&mut rng, 3)])).collect();
        let mut play = Play::new(game, Listed(&course));
        while (play.score as usize) < course.len() {
            let action = trainer.brain().pilot(trainer.grid(), &play.flight);
            assert!(!play.step(action).died, "{game:?}");
        }
        flown += 1;
    }
    assert!(flown > 35, "{flown}");
}

#[test]
fn any_bird_that_the_proof_says_it_covers_lives() {
    let mut rng = Rng::new(3);
    for game in small_worlds().into_iter().filter(|game| !game.fixed_gap) {
        let (trainer, mut covered) = (proved(game), 0);
        for _ in 0..20_000 {
            let y = Pixels::from_bits(below(&mut rng, 195 << 8) as i32);
            let bird = Bird { y, since_flap: 1 + rng.below(60) };
            let frames_left = 1 + rng.below(game.world.spacing());
            let mut flight = Flight { bird, frames_left, gap: Gap(1 + rng.below(105)) };
            let flapped_at = y - game.world.fall(bird.since_flap);
            let in_pipe = frames_left <= 36 && !game.world.safe_heights(flight.gap).contains(&y);
            if in_pipe || flapped_at >= Pixels::whole(195) || !trainer.proof_covers(&flight) {
                continue;
            }
            covered += 1;
            for _ in 0..400 {
                let action = trainer.brain().pilot(trainer.grid(), &flight);
                assert!(!game.step(&mut flight, action, &mut rng).died, "{game:?}");
            }
        }
        assert!(covered > 20, "{game:?}: {covered}");
    }
}
