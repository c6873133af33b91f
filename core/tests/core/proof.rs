//! The proof of cells, against a plain search of exact states that has its own physics.

use std::collections::HashSet;

use fledgling_core::game::classic::{Bird, Classic, Flight};
use fledgling_core::game::{Action, Game, Gap, Listed, NAMED_WORLDS, Pixels, Play, Rng};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Learner, Q, Record};
use fledgling_core::proof::{CellSearch, SearchStep};
use fledgling_core::train::{Stage, Trainer};

use crate::common::{
    CLASSIC, FIXED_GAP, OwnedBrain, PATIENCE, below, cells_close, game, ours, run,
};

/// A height in 1/256 px, and the frames since a flap.
type State = (i32, u16);

/// Worlds whose exact states are few: classic; heavy; one where the period leaves odd frames; and
/// one where birds dive as far as the floor allows.
fn small_worlds() -> [Classic; 5] {
    [CLASSIC, FIXED_GAP, game([80, 896, 45, 80]), game([64, 768, 45, 87]), game([32, 768, 60, 96])]
}

/// The cells in which the table's bird can come to decide, or `None` if some course kills it.
fn plain_search(grid: &ClassicGrid, brain: &OwnedBrain) -> Option<Vec<usize>> {
    let [gravity, flap, height, spacing] = grid.game().world.settings().map(i32::from);
    let at = |frames_left| Flight { frames_left, ..Flight::opening(Gap(1)) };
    let decides: Vec<_> = (0..=284).map(|left| grid.decides(&at(left))).collect();
    let mut reached = vec![false; grid.cells()];
    let mut fly = |(mut y, mut since_flap): State, mut x: i32, gap: i32| {
        while x > 14 {
            let bird = Bird { y: Pixels::from_bits(y), since_flap };
            let seen = Flight { bird, frames_left: x as u16 - 14, gap: Gap(gap as u16) };
            if decides[usize::from(seen.frames_left)] {
                let cell = grid.cell(&seen);
                reached[cell] = true;
                if brain.decide(grid, &seen) == Action::Flap {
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

/// Makes the bird do this in a cell, and expect to live.
fn insist(brain: &mut OwnedBrain, cell: usize, action: Action) {
    brain.table.set(cell, Action::Flap, -Q::from(action != Action::Flap));
    brain.table.set(cell, Action::Glide, -Q::from(action != Action::Glide));
}

#[test]
fn a_proved_table_survives_the_plain_search_and_a_spoiled_one_that_dies_is_caught() {
    let mut rng = Rng::new(1);
    for game in small_worlds() {
        let trainer = proved(game);
        let (grid, brain) = (trainer.grid(), trainer.brain());
        let reached = plain_search(grid, brain).expect("a proved bird died");
        // Where a table prefers to flap, it has learned that gliding fails.
        let flaps: Vec<_> = reached
            .into_iter()
            .filter(|&it| brain.table.preference(it) == Some(Action::Flap))
            .collect();
        let mut fatal = 0;
        for _ in 0..4 {
            let mut brain = brain.clone();
            insist(&mut brain, flaps[below(&mut rng, flaps.len())], Action::Glide);
            let dies = plain_search(grid, &brain).is_none();
            assert!(!dies || !cells_close(grid, &brain), "{game:?}: a mortal bird was proved");
            fatal += usize::from(dies);
        }
        assert!(fatal > 0, "{game:?}");
    }
}

#[test]
fn the_plain_search_agrees_on_several_seeds_of_each_named_world() {
    for (name, world) in NAMED_WORLDS {
        for seed in 1..=3 {
            let trainer = run(Classic::new(world), ours(seed), PATIENCE);
            assert_eq!(trainer.stage(), Stage::Proved);
            assert!(plain_search(trainer.grid(), trainer.brain()).is_some(), "{name} {seed}");
        }
    }
}

/// There, the odd frames after one pipe come nearest to the next.
#[test]
fn the_plain_search_agrees_where_the_pipes_are_closest() {
    for spacing in 50..=56 {
        let trainer = proved(game([128, 1024, 68, spacing]));
        assert!(plain_search(trainer.grid(), trainer.brain()).is_some(), "{spacing}");
    }
}

/// A flock is flown under the highest gap of its band, where it is farthest from the floor.
#[test]
fn a_dive_that_meets_the_floor_only_under_the_lowest_gaps_of_a_band_is_a_weak_spot() {
    let mut caught = 0;
    for game in small_worlds().into_iter().filter(|game| !game.fixed_gap) {
        let trainer = proved(game);
        let ClassicGrid::Funnel(funnel) = trainer.grid() else { panic!() };
        // Each takes a search, so this looks at a sample.
        for cell in (0..funnel.pipe_cells()).step_by(5) {
            let flock = funnel.flock(cell);
            let [under_highest, _] = flock.ends;
            let mut under_lowest = under_highest;
            under_lowest.bird.y = under_highest.bird.y + flock.depth;
            under_lowest.gap = Gap(under_highest.gap.0 - flock.depth.floor() as u16);
            let dies = |mut flight| funnel.act(&mut flight, Action::Glide, &mut Listed(&[])).died;
            let is_falling = game.world.fall(under_lowest.bird.since_flap) > Pixels::ZERO;
            if flock.or_faster || !is_falling || dies(under_highest) || !dies(under_lowest) {
                continue;
            }

            let mut brain = trainer.brain().clone();
            insist(&mut brain, cell, Action::Glide);
            let mut search = CellSearch::new(vec![0; funnel.cells()]);
            search.restart(funnel);
            while let SearchStep::Flew(probe) = search.step(funnel, &brain) {
                if probe.from == under_highest {
                    let failure = probe.failure.expect("the search missed the floor");
                    assert_eq!((failure.cell, failure.next), (cell, None));
                    caught += 1;
                }
                if probe.failure.is_some() {
                    break;
                }
            }
        }
    }
    assert!(caught > 5, "{caught}");
}

#[test]
fn a_half_trained_table_is_not_proved() {
    for decisions in [0, 3_000, 30_000, 100_000] {
        let trainer = run(CLASSIC, Record::blank(Learner::Fledgling, 1), decisions);
        assert_eq!(plain_search(trainer.grid(), trainer.brain()), None);
        assert!(!cells_close(trainer.grid(), trainer.brain()));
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
        let trainer = run(game, Record::blank(Learner::Fledgling, seed), 500_000);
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
