//! A person at the button: it is fair, it is quick, and it costs the bird nothing.

use std::collections::HashSet;

use fledgling_app::app::{Event, Mode};
use fledgling_app::screen::{GameView, Hint, Hud, Pilot, ResultView, View};
use fledgling_core::game::classic::{Classic, Flight};
use fledgling_core::game::{Action, Frames, Game, Listed, NAMED_WORLDS, Pixels, Rng, World};

use crate::board::{Board, SECOND, TAP};

/// Pictures between two presses of a quick finger: six presses a second.
const QUICKEST: u32 = 5;
/// A pipe's left edge when it can no longer kill.
const CLEARED: i32 = 14;

/// What a person can read off the screen.
fn flight(game: &GameView) -> Flight {
    let pipe = game.scene.pipes.iter().find(|pipe| pipe.x > CLEARED).unwrap();
    Flight { bird: game.scene.bird, frames_left: (pipe.x - CLEARED) as u16, gap: pipe.gap }
}

/// Whether to press before each picture, last first, so as to clear the pipe after `action`.
fn way_through(
    world: World,
    mut flight: Flight,
    action: Action,
    rested: u32,
    tried: &mut HashSet<(Pixels, Frames, Frames)>,
) -> Option<Vec<Action>> {
    for action in [action, Action::Glide] {
        let before = flight.frames_left;
        if Classic::new(world).step(&mut flight, action, &mut Listed(&[])).died {
            return None;
        } else if flight.frames_left > before {
            return Some(Vec::new());
        }
    }
    let rested = if action == Action::Flap { 1 } else { rested + 1 };
    tried.insert((flight.bird.y, flight.bird.since_flap, flight.frames_left)).then_some(())?;
    let choices = [Action::Glide, Action::Flap];
    choices[..if rested < QUICKEST { 1 } else { 2 }].iter().find_map(|&next| {
        let mut way = way_through(world, flight, next, rested, tried)?;
        way.push(next);
        Some(way)
    })
}

fn result(board: &Board) -> Option<ResultView> {
    if let View::Result(result) = board.app.picture().view { Some(result) } else { None }
}

#[test]
fn a_press_hands_over_a_paused_copy_with_no_score() {
    let mut board = Board::proved(0);
    board.run_until(20 * SECOND, |board| board.game().score > 0);
    let bird = board.game();
    board.press();
    let copy = board.game();
    assert_eq!((copy.pilot, copy.score, copy.hint), (Pilot::You, 0, Some(Hint::Flap)));
    assert_eq!((&copy.hud, copy.scene.specks.len()), (&Hud::Score, 0));
    let gaps = |game: &GameView| game.scene.pipes.iter().map(|pipe| pipe.gap).collect::<Vec<_>>();
    assert_eq!(gaps(&copy), gaps(&bird));
    board.run(4 * SECOND);
    assert_eq!((board.app.mode(), board.game().scene), (Mode::Ready, copy.scene));
}

#[test]
fn taking_over_at_any_moment_leaves_a_way_through_the_next_pipe() {
    let (mut from_crashes, mut from_pipes) = (0, 0);
    for moment in 0..300 {
        let world = NAMED_WORLDS[moment as usize % NAMED_WORLDS.len()].1;
        let mut board = Board::staying(world, moment % 7);
        board.run(moment * 133);
        let bird = board.game();
        from_crashes += u32::from(bird.crash.is_some());
        from_pipes += u32::from(bird.crash.is_none() && flight(&bird).frames_left < 36);
        board.tap();
        let way = way_through(world, flight(&board.game()), Action::Flap, 0, &mut HashSet::new());
        board.press();
        for &action in way.expect("the player is doomed").iter().rev() {
            if action == Action::Flap { board.press() } else { board.tick() }
        }
        assert_eq!((board.app.mode(), board.game().score), (Mode::Flying, 1), "at {moment}");
    }
    assert!(from_crashes > 10 && from_pipes > 10, "{from_crashes} and {from_pipes}");
}

/// The score of someone who aims above the lower lip, and whose presses land 100 ± 33 ms later.
fn persons_score(world: World, seed: u64) -> u32 {
    let (mut board, mut rng) = (Board::staying(world, seed), Rng::new(seed));
    board.run(seed * 97);
    board.tap();
    board.press();
    let mut ready_at = board.now + 100;
    while board.app.mode() == Mode::Flying && board.game().score < 20 {
        let flight = flight(&board.game());
        let foreseen = flight.clearance() - world.speed(flight.bird.since_flap).over(6);
        // They leave as much room under a hop as over it, and a little more.
        let aim = Pixels::whole((world.gap_height() - world.hop()).floor() * 5 / 8);
        if foreseen < aim && board.now >= ready_at {
            let delay = 67 + u64::from(rng.below(67));
            board.switch([delay, delay + TAP]);
            ready_at = board.now + delay.max(100) + TAP;
        }
        board.tick();
    }
    board.game().score
}

#[test]
fn a_person_with_unsteady_timing_clears_pipes_in_every_named_world() {
    for (name, world) in NAMED_WORLDS {
        let mut scores: Vec<_> = (0..100).map(|seed| persons_score(world, seed)).collect();
        scores.sort_unstable();
        println!("{name}: {} at the 5th percentile, and {} at the median", scores[5], scores[50]);
        assert!(scores[5] >= 1 && scores[50] >= 2, "{name}: {scores:?}");
    }
}

#[test]
fn every_press_shows_as_a_flap_in_the_very_next_picture() {
    for offset in 1..=33 {
        let mut board = Board::blank(0);
        board.tap();
        for _ in 0..2 {
            let before = board.game().scene.bird;
            board.switch([offset, offset + TAP]);
            board.tick();
            let after = board.game().scene.bird;
            // Two frames: 2.5 px, and 2.5 px less one frame's gravity.
            assert_eq!(before.y - after.y, Pixels::from_bits(640 + 605));
            board.run(500);
        }
    }
}

#[test]
fn five_idle_seconds_after_the_crash_the_bird_carries_on_exactly_where_it_was() {
    let proved = Board::proved(1);
    let [mut board, mut undisturbed] = [(); 2].map(|()| proved.resumed(0));
    board.run(7 * SECOND);
    undisturbed.run(7 * SECOND);
    board.fly(4);
    let idle = board.run_until(6 * SECOND, |board| board.app.mode() == Mode::Watching);
    assert!((5000..5100).contains(&idle), "{idle}");
    for _ in 0..300 {
        let (game, expected) = (board.game(), undisturbed.game());
        assert_eq!((game.scene, game.score), (expected.scene, expected.score));
        board.tick();
        undisturbed.tick();
    }
    assert_eq!(board.modes(), [Mode::Ready, Mode::Flying, Mode::Crashed, Mode::Watching]);
}

#[test]
fn a_copy_that_is_never_flown_is_given_back() {
    let mut board = Board::blank(0);
    board.press();
    let idle = board.run_until(6 * SECOND, |board| board.app.mode() == Mode::Watching);
    assert!(idle >= 4900, "{idle}");
}

#[test]
fn the_result_sets_the_players_scores_beside_the_birds_which_they_never_change() {
    let mut board = Board::blank(2);
    board.fly(2);
    board.run(SECOND);
    let first = ResultView { score: 1, best: 1, bird_best: 0, record: true, hold: None };
    assert_eq!(result(&board), Some(first));
    assert!(board.events.iter().any(|&(_, event)| event == Event::PlayerCrashed { score: 1 }));

    board.fly(1);
    board.run(SECOND);
    assert_eq!(result(&board).map(|result| (result.best, result.record)), Some((1, false)));
    board.run_until(6 * SECOND, |board| board.app.mode() == Mode::Watching);
    assert_eq!((board.game().best, board.crashes().count()), (0, 0));
}

#[test]
fn a_late_flap_does_not_skip_the_result_and_a_press_there_goes_again() {
    let mut board = Board::blank(0);
    board.fly(2);
    board.tap();
    assert!(board.game().crash.is_some());
    board.run_until(SECOND, |board| result(board).is_some());
    board.tap();
    assert_eq!((board.app.mode(), board.game().score, board.game().best), (Mode::Ready, 0, 1));
}
