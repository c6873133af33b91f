//! Finding the menu, walking it, and starting over.

use fledgling_core::app::{Event, Mode, Page};
use fledgling_core::learn::Learner;
use fledgling_core::screen::{Hint, Pilot, View};

use crate::board::{Board, MINUTE, SECOND};

const MAIN: Mode = Mode::Menu(Page::Main);

#[test]
fn both_hints_show_within_the_first_seconds() {
    let mut board = Board::blank(0);
    for hint in [Hint::TakeOver, Hint::Menu, Hint::TakeOver] {
        board.run_until(4 * SECOND, |board| board.game().hint == Some(hint));
    }
}

#[test]
fn a_hold_takes_a_second_and_shows_its_progress_but_a_tap_shows_none() {
    let mut board = Board::blank(0);
    board.switch([0, 2 * SECOND]);
    board.run(100);
    assert_eq!(board.game().hold, None);
    board.run(400);
    assert_eq!(board.game().hold, Some(50));
    assert_eq!(board.run_until(SECOND, |board| board.app.mode() == MAIN), 500);
    assert_eq!(board.list().hold, None);
}

#[test]
fn taps_go_round_the_list() {
    let mut board = Board::blank(0);
    board.hold();
    for expected in [1, 2, 3, 0, 1] {
        board.tap();
        assert_eq!(board.list().selected, expected);
    }
}

#[test]
fn the_curve_and_the_brain_open_and_a_press_goes_back_to_their_item() {
    let mut board = Board::blank(0);
    board.hold();
    board.choose("Learning curve");
    assert!(matches!(board.app.picture().view, View::Curve(_)));
    board.tap();
    assert_eq!((board.app.mode(), board.list().selected), (MAIN, 0));
    board.choose("Brain");
    assert!(matches!(board.app.picture().view, View::Brain(_)));
    board.hold();
    assert_eq!((board.app.mode(), board.list().selected), (MAIN, 1));
    board.choose("Start over");
    board.choose("Back");
    assert_eq!(board.app.mode(), MAIN);
    board.choose("Back");
    assert_eq!(board.app.mode(), Mode::Watching);
}

#[test]
fn every_idle_page_closes_itself_and_the_bird_has_lost_nothing() {
    let lists = 5 * SECOND..20 * SECOND;
    let pages = MINUTE..2 * MINUTE;
    for (path, stays) in [
        (&[][..], &lists),
        (&["Learning curve"], &pages),
        (&["Brain"], &pages),
        (&["Start over"], &lists),
        (&["Start over", "Our learner"], &lists),
    ] {
        let mut board = Board::blank(6);
        board.run(8 * SECOND);
        let (parked, crashes) = (board.game(), board.crashes().count());
        board.hold();
        path.iter().for_each(|item| board.choose(item));
        let idle = board.run_until(stays.end, |board| board.app.mode() == Mode::Watching);
        assert!(stays.contains(&idle), "{path:?} closed after {idle} ms");
        let game = board.game();
        assert_eq!((game.scene, game.score, game.best), (parked.scene, parked.score, parked.best));
        assert_eq!((board.crashes().count(), board.record().seed), (crashes, 6));
    }
}

#[test]
fn a_press_that_turns_into_a_hold_discards_its_copy() {
    let mut board = Board::blank(0);
    board.hold();
    board.choose("Back");
    assert_eq!(board.modes(), [Mode::Ready, MAIN, Mode::Watching]);
    assert_eq!(board.game().pilot, Pilot::Bird);
}

#[test]
fn a_hold_is_only_a_flap_in_your_own_flight_but_opens_the_menu_after_it() {
    let mut board = Board::blank(0);
    board.tap();
    board.switch([1, 3 * SECOND]);
    board.run(3100);
    assert_eq!(board.modes(), [Mode::Ready, Mode::Flying, Mode::Crashed]);
    board.hold();
    assert_eq!(board.app.mode(), MAIN);
}

#[test]
fn starting_over_gives_a_blank_bird_a_new_seed_and_keeps_only_the_players_best() {
    for (learner, pilot) in [(Learner::Fledgling, Pilot::Bird), (Learner::Paper, Pilot::Paper)] {
        let mut board = Board::proved(8);
        board.fly(2);
        board.start_over(learner);
        let (record, game) = (board.record(), board.game());
        assert!(record.learner == learner && record.seed != 8 && record.decisions < 100);
        assert_eq!((game.pilot, game.score, game.best), (pilot, 0, 0));
        let began = Event::Began { learner, seed: record.seed, decisions: 0 };
        assert!(board.events.iter().any(|&(_, event)| event == began));

        board.events.clear();
        board.run(20 * SECOND);
        assert!(board.crashes().count() >= 2, "it should be clumsy again");
        board.tap();
        assert_eq!(board.game().best, 1);
    }
}

#[test]
fn saying_no_or_only_ever_holding_forgets_nothing() {
    let mut board = Board::proved(8);
    let brain = board.app.brain().clone();
    for learner in [Learner::Fledgling, Learner::Paper] {
        board.ask_to_start_over(learner);
        assert!(board.list().warning.is_some());
        board.choose("No, keep it");
        assert_eq!(board.app.mode(), Mode::Watching);
    }
    board.ask_to_start_over(Learner::Paper);
    (0..10).for_each(|_| board.hold());
    crate::common::assert_same(board.app.brain(), &brain);
}
