//! What the learning curve and the brain map say.

use fledgling_core::game::classic::Pixels;
use fledgling_core::learn::Learner;
use fledgling_core::screen::{BrainView, Choice};

use crate::board::{Board, MINUTE, SECOND};

/// The row of the map just under this height above the lowest safe point.
fn row(clearance: i32) -> usize {
    ((BrainView::TOP - Pixels::from_num(clearance)) / BrainView::ROW_HEIGHT).to_num()
}

#[test]
fn the_curve_rises_from_nothing_and_stops_at_the_proof() {
    let mut board = Board::proved(11);
    let seconds = board.now / SECOND;
    board.run(MINUTE);
    let (curve, record) = (board.app.curve(), board.record());
    assert_eq!((curve.proved, curve.seed, curve.seconds), (true, 11, seconds));
    assert_eq!((curve.lives, curve.pipes), (record.deaths, record.pipes));
    assert!(curve.points[0] == 0 && *curve.points.last().unwrap() >= 100, "{:?}", curve.points);
}

#[test]
fn the_curve_of_an_endless_run_keeps_its_beginning() {
    let mut board = Board::blank(0);
    board.start_over(Learner::Paper);
    board.rate = 3000;
    board.run(10 * MINUTE);
    let curve = board.app.curve();
    assert!(curve.seconds == 600 && curve.points.len() >= 32 && !curve.proved, "{curve:?}");
    assert_eq!(curve.points[0], 0);
}

#[test]
fn the_map_starts_blank_and_ends_with_flaps_between_gliding_and_doom() {
    let blank = Board::blank(0).app.brain_map();
    assert!(blank.columns.as_flattened().iter().all(|&choice| choice == Choice::Glide));

    // 19 frames from the pipe, going down from the middle of the gap.
    let map = Board::proved(0).app.brain_map();
    let mut downward = map.columns[map.columns.len() * 25 / 80][row(20)..row(-60)].to_vec();
    downward.dedup();
    assert!(
        matches!(downward[..], [Choice::Glide, .., Choice::Flap, Choice::Doomed]),
        "{downward:?}"
    );
}

#[test]
fn the_map_shows_nothing_inside_the_pipes() {
    let map = Board::proved(1).app.brain_map();
    for column in &map.columns[map.columns.len() * 45 / 80..] {
        let mut inside = column[..row(44)].iter().chain(&column[row(0)..]);
        assert!(inside.all(|&choice| choice == Choice::Glide));
    }
}

#[test]
fn a_bird_flies_across_the_open_map() {
    let mut board = Board::proved(0);
    board.hold();
    board.choose("Brain");
    let before = board.app.brain_map().left;
    board.tick();
    assert_ne!(board.app.brain_map().left, before);
}

#[test]
fn the_picture_visits_every_drift_within_ten_minutes() {
    let mut board = Board::blank(0);
    let mut drifts = std::collections::HashSet::new();
    for minute in 0..10 {
        board.picture_at(minute * MINUTE);
        let drift = board.app.picture().drift;
        drifts.insert((drift.x, drift.y));
    }
    assert_eq!(drifts, (0..9).map(|place| (place / 3, place % 3)).collect());
}
