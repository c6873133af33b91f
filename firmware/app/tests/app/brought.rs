//! A brain from elsewhere stays its owner's, and the board's records stay the person's.

use fledgling_app::app::{Command, Event, Mode, Page, Recipe, Standing};
use fledgling_app::save::{AppData, Bests, Header, Plan, SLOT_BYTES, Scores, WorldScore, checksum};
use fledgling_app::screen::Sign;
use fledgling_core::game::Action;
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Brain, Learner, Record};

use crate::board::{Board, MINUTE, SECOND};
use crate::common::flash::Flash;
use crate::common::{CLASSIC, OwnedBrain, assert_same, game, resume, run, with_bests};

fn policy(action: impl FnMut(usize) -> Action) -> (Board, OwnedBrain) {
    let grid = ClassicGrid::funnel(CLASSIC);
    let brain = Brain::from_policy(vec![0; grid.cells()], grid.cells(), action);
    (Board::given(&resume(&grid, &brain)), brain)
}

/// A young bird's choices, as somebody's policy.
fn mortal_policy() -> (Board, OwnedBrain) {
    let young = run(CLASSIC, Record::blank(Learner::Fledgling, 1), 5000);
    policy(|cell| young.brain().choose(young.grid(), cell))
}

#[test]
fn a_friends_bird_changes_no_record_until_it_is_made_ones_own() {
    let mut board = Board::blank(1);
    board.fly(2);
    board.run_until(3 * MINUTE, |board| board.app.game() != CLASSIC);
    let (earned, custom) = (board.app.scores().clone(), game([36, 640, 41, 80]));
    let trained = run(custom, Record::blank(Learner::Fledgling, 1), u64::MAX);
    // As if it came from a board that was touring.
    let app_data = AppData { plan: Plan::Tour, ..with_bests(custom, 900, 77) };
    let header = Header::of(trained.grid(), trained.brain(), app_data);
    let mut board = Board::brought(board.flash, &header, trained.brain().table.bytes());
    board.run(5 * MINUTE);
    let mut board = board.resumed(0);
    assert_same(board.app.brain(), trained.brain());
    assert!(board.game().crown && board.app.plan() == Plan::Brought);
    assert_eq!(*board.app.scores(), earned);

    board.fly(2);
    let own = WorldScore { bests: Bests { bird: 0, human: 1 }, ..WorldScore::none(custom) };
    assert_eq!(board.app.score(), own);
    board.run(SECOND);
    assert!(board.app.asks_first());
    board.menu(&["Make it mine"]);
    assert!(!board.app.asks_first());
    board.run(15 * SECOND);
    assert!(board.app.score().crowned && board.app.score().bests.bird > 0);
    assert_same(board.app.brain(), trained.brain());
}

#[test]
fn a_blank_brain_that_is_brought_earns_its_crown_here() {
    let mut board = Board::given(&run(CLASSIC, Record::blank(Learner::Fledgling, 1), 0));
    board.run_until(2 * MINUTE, Board::is_crowned);
    assert!(board.app.score().crowned && board.app.plan() == Plan::Stay);
}

#[test]
fn earned_records_never_give_way_and_a_world_that_finds_no_room_still_has_its_score() {
    let mut board = Board::staying(game([36, 640, 41, 80]).world, 1);
    for gap in 0..Scores::WORLDS as u16 {
        let world = WorldScore::none(game([50, 640, 30 + gap, 80]));
        board.app.keep_score(WorldScore {
            crowned: true,
            bests: Bests { bird: 9, human: 200 },
            ..world
        });
    }
    let earned = board.app.scores().clone();
    board.run_until(MINUTE, |board| board.app.score().bests.bird > 0);
    assert_eq!(*board.app.scores(), earned);
    board.app.forget_score(game([50, 640, 30, 80]));
    board.run_until(MINUTE, Board::is_crowned);
    assert!(board.app.scores().of(board.app.game()).crowned);
}

#[test]
fn a_mortal_policy_is_flown_raced_and_attacked_as_it_is_and_never_crowned() {
    let (mut board, brain) = mortal_policy();
    board.skip_card();
    assert_eq!(
        (board.app.standing(), board.game().sign),
        (Standing::Unproved, Some(Sign::Unproved))
    );
    board.fly(2);
    board.run(SECOND);
    board.menu(&["Try to kill it"]);
    board.run(12 * MINUTE);
    assert!(!board.app.step(|_| {}) && board.crashes().count() > 0);
    assert!(board.times_of(Event::Crowned).is_empty() && !board.saves.is_empty());
    let mut board = board.resumed(1);
    board.run(2 * MINUTE);
    assert_same(board.app.brain(), &brain);
    assert_eq!(board.app.standing(), Standing::Unproved);
}

#[test]
fn a_policy_learns_on_only_when_asked_and_is_then_crowned() {
    let (mut board, _) = mortal_policy();
    board.skip_card();
    board.menu(&["Let it learn on", "No, keep it"]);
    assert_eq!(board.record().mended, 0);
    board.menu(&["Let it learn on", "Yes, learn on"]);
    board.run_until(MINUTE, Board::is_crowned);
    assert!(board.record().mended > 0 && board.record().learner == Learner::Policy);
    assert!(!board.app.can(Command::LearnOn));
}

#[test]
fn a_policy_that_cannot_die_is_crowned_with_its_table_untouched() {
    let proved = run(CLASSIC, Record::blank(Learner::Fledgling, 1), u64::MAX);
    let (mut board, brain) = policy(|cell| proved.brain().choose(proved.grid(), cell));
    board.run_until(5 * SECOND, Board::is_crowned);
    assert!(board.app.brain().table.bytes() == brain.table.bytes());
}

#[test]
fn no_command_replaces_a_policy_unasked_even_once_it_is_ones_own() {
    let (mut board, brain) = mortal_policy();
    board.skip_card();
    let recipe = Recipe::new(CLASSIC, Learner::Fledgling, 1);
    for _ in 0..2 {
        for command in [
            Command::LearnAgain,
            Command::LearnAs(Learner::Paper),
            Command::Learn(recipe),
            Command::NextWorld,
            Command::Tour,
            Command::Visit(game([36, 640, 41, 80])),
        ] {
            assert!(board.app.asks_first());
            board.app.command(command);
            assert_eq!(board.app.mode(), Mode::Menu(Page::Confirm), "{command:?}");
            board.run(15 * SECOND);
            assert_same(board.app.brain(), &brain);
        }
        board.app.command(Command::Adopt);
    }
    board.app.command(Command::LearnAgain);
    board.app.command(Command::ChooseItem(1));
    assert_eq!(
        (board.record().learner, board.app.standing()),
        (Learner::Fledgling, Standing::Blank)
    );
}

#[test]
fn a_policy_of_ones_own_outlasts_an_edit_of_its_named_world() {
    let (board, brain) = mortal_policy();
    let mut header = board.app.header();
    header.app_data.plan = Plan::Stay;
    header.app_data.name = checksum(b"heavy");
    let flash = Flash::erased();
    flash.load(
        SLOT_BYTES,
        &[&header.encode(1, brain.table.bytes())[..], brain.table.bytes()].concat(),
    );
    assert_same(Board::boot(flash, 0).app.brain(), &brain);
}
