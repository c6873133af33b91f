//! What the learning curve and the brain map say.

use fledgling_app::screen::{BrainView, Intent};
use fledgling_core::game::Pixels;
use fledgling_core::learn::Learner;

use crate::board::{Board, MINUTE, SECOND};

/// The row of the map just under this height above the lowest safe point.
fn row(clearance: i32) -> usize {
    ((BrainView::TOP - Pixels::whole(clearance)).floor() / BrainView::ROW_HEIGHT.floor()) as usize
}

#[test]
fn the_curve_shows_test_flights_from_nothing_to_full_marks_and_stops_at_the_proof() {
    let mut board = Board::blank(11);
    let time = board.run_until(2 * MINUTE, |board| {
        board.record().claim == fledgling_core::learn::Claim::Proved
    });
    board.run(30 * SECOND);
    let (view, record) = (board.app.curve(), board.record());
    assert_eq!((view.proved, view.seed, view.crashes), (true, 11, record.deaths));
    // The title takes three seconds, in which nothing is learned.
    assert_eq!(u64::from(view.curve.seconds()), time / SECOND - 3);
    let points = view.curve.points();
    assert_eq!((points[0], points.last()), (0, Some(&250)));
    // When practice ends the bird is still poor, however many flights the search then makes.
    assert!(points[..25].iter().all(|&pipes| pipes < 50) && points[24] > 0, "{points:?}");
}

#[test]
fn the_curve_and_its_time_survive_a_power_cut_and_go_on() {
    let proved = Board::proved(2);
    assert_eq!(proved.resumed(0).app.curve(), proved.app.curve());

    let mut board = Board::blank(2);
    board.run(25 * SECOND);
    let (before, mut resumed) = (board.saved().unwrap().app_data.curve, board.resumed(0));
    resumed.run(10 * SECOND);
    let after = resumed.app.curve().curve;
    assert_eq!((before.seconds(), after.seconds()), (17, 29));
    assert!(after.points().starts_with(before.points()));
}

#[test]
fn the_curve_of_an_endless_run_keeps_its_beginning() {
    let mut board = Board::blank(0);
    board.start_over(Learner::Paper);
    board.run(10 * MINUTE);
    let view = board.app.curve();
    assert!(view.curve.seconds() == 597 && view.curve.points().len() >= 32 && !view.proved);
    assert_eq!(view.curve.points()[0], 0);
}

#[test]
fn the_map_starts_blank_and_ends_with_flaps_between_gliding_and_doom() {
    let blank = Board::blank(0).app.brain_map();
    assert!(blank.columns.as_flattened().iter().all(|&choice| choice == Intent::Glide));

    // 19 frames from the pipe, going down from the middle of the gap.
    let map = Board::proved(0).app.brain_map();
    let mut downward = map.columns[map.columns.len() * 25 / 80][row(20)..row(-60)].to_vec();
    downward.dedup();
    assert!(
        matches!(downward[..], [Intent::Glide, .., Intent::Flap, Intent::Doomed]),
        "{downward:?}"
    );
}

#[test]
fn the_map_shows_nothing_inside_the_pipes() {
    let map = Board::proved(1).app.brain_map();
    for column in &map.columns[map.columns.len() * 45 / 80..] {
        let mut inside = column[..row(44)].iter().chain(&column[row(0)..]);
        assert!(inside.all(|&choice| choice == Intent::Glide));
    }
}

#[test]
fn a_bird_flies_across_the_open_map() {
    let mut board = Board::proved(0);
    board.hold();
    board.choose("Brain");
    let before = board.app.brain_map().frames_left;
    board.tick();
    assert_ne!(board.app.brain_map().frames_left, before);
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
