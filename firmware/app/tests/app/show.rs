//! What a newcomer sees of the learning: the cards, the swarm and the search.

use fledgling_app::app::Event;
use fledgling_app::save::{AppData, Header};
use fledgling_app::screen::{Card, Hint, Hud, Knowledge, Scene, Speck, SpeckKind};
use fledgling_core::game::classic::Flight;
use fledgling_core::game::{NAMED_WORLDS, Pixels};
use fledgling_core::learn::{Learner, Record};
use fledgling_core::train::Stage;

use crate::board::{Board, MINUTE, SECOND};
use crate::common::flash::Flash;
use crate::common::{game, run};

/// The frames for which a speck is beside a pipe that can kill it, and whether it is in the gap.
fn at_pipe(scene: &Scene, speck: &Speck) -> Option<(i32, bool)> {
    let cleared = Flight { frames_left: 0, ..Flight::opening(scene.pipes[0].gap) }.pipe_x();
    scene.pipes.iter().find_map(|pipe| {
        let left = pipe.x - cleared - i32::from(speck.ahead);
        let is_safe = scene.world.safe_heights(pipe.gap).contains(&speck.y);
        (1..=scene.world.danger().into()).contains(&left).then_some((left, is_safe))
    })
}

#[test]
fn a_run_opens_with_a_bird_that_knows_nothing_and_its_proof_gets_one_card() {
    let mut board = Board::blank(1);
    board.run(2900);
    let title = board.card().unwrap();
    assert_eq!(
        (title.card, title.knowledge, title.stop),
        (Card::Title, Knowledge::Nothing, Some(0))
    );
    assert_eq!(board.record().decisions, 0);
    board.skip_card();

    board.run_until(2 * MINUTE, |board| board.card().is_some());
    let (card, record) = (board.card().unwrap(), board.record());
    assert!(record.claim == fledgling_core::learn::Claim::Proved && board.game().crown);
    assert_eq!((card.card, card.crashes, card.mended), (Card::Proof, record.deaths, record.mended));
    board.run(50 * SECOND);
    assert_eq!(board.times_of(Event::Crowned).len(), 1);
}

#[test]
fn the_swarm_never_flies_through_a_pipe_or_the_ground_and_gets_through_more_gaps_as_it_learns() {
    for (name, world) in NAMED_WORLDS {
        let mut board = Board::staying(world, 1);
        // Sightings at the far end of a gap, in the first quarter of the time and in the last.
        let mut through = [0; 2];
        while board.app.stage() == Stage::Practising {
            let scene = board.game().scene;
            for speck in scene.specks.iter().filter(|speck| speck.kind == SpeckKind::Bird) {
                assert!(speck.y < world.floor() + Pixels::whole(9), "{name}: {speck:?}");
                let Some((left, is_safe)) = at_pipe(&scene, speck) else { continue };
                assert!(is_safe, "{name}, at {} ms: {speck:?} in {scene:?}", board.now);
                through[0] += u32::from(left <= 4 && board.now < 10 * SECOND);
                through[1] += u32::from(left <= 4 && board.now >= 23 * SECOND);
            }
            board.tick();
        }
        assert!(through[1] >= 10 && through[1] > 3 * through[0], "{name}: {through:?}");
    }
}

#[test]
fn before_the_crown_the_learning_is_never_out_of_sight_for_long() {
    for (name, world) in NAMED_WORLDS {
        let (mut board, mut seen) = (Board::staying(world, 2), 3 * SECOND);
        while board.record().claim != fledgling_core::learn::Claim::Proved {
            seen = if board.game().scene.specks.len() >= 5 { board.now } else { seen };
            assert!(board.now < seen + 3 * SECOND, "{name}, at {} ms", board.now);
            board.tick();
        }
    }
}

#[test]
fn the_search_shows_the_weak_spots_that_it_has_really_mended_and_they_dwindle() {
    let mut board = Board::blank(1);
    let mut last = None;
    while board.record().claim != fledgling_core::learn::Claim::Proved {
        if let Hud::Searching(search) = board.game().hud {
            assert_eq!(search.mended, board.record().mended);
            let in_rounds: u32 = search.found.iter().sum();
            assert!(search.round > 4 || u64::from(in_rounds) == search.mended, "{search:?}");
            last = Some(search);
        }
        board.tick();
    }
    let found = last.unwrap().found;
    assert!(
        found.is_sorted_by(|before, after| before > after) && found.ends_with(&[0]),
        "{found:?}"
    );
}

#[test]
fn a_move_to_a_finer_grid_is_said_and_so_is_a_world_that_the_board_cannot_prove() {
    // With a gap of 23 no bird can live for ever.
    let blank = run(game([35, 640, 23, 80]), Record::blank(Learner::Fledgling, 1), 0);
    let header = Header::classic(blank.grid(), blank.brain().record, AppData::default());
    let mut board = Board::brought(Flash::erased(), &header, blank.brain().table.bytes());
    board.run_until(MINUTE, |board| board.record().blank_at > 0);
    board.run(SECOND);
    assert!(board.events.iter().any(|(_, event)| matches!(event, Event::Refined(_))));
    assert_eq!(board.game().hint, Some(Hint::Refined));

    board.run_until(MINUTE, |board| matches!(board.app.stage(), Stage::Unproved(_)));
    board.run(5 * MINUTE);
    for board in [board.resumed(0), board] {
        assert_eq!(board.game().hud, Hud::Unproved { leaving: None });
        assert!(!board.game().crown && !board.app.scores().of(board.app.game()).crowned);
    }
}

#[test]
fn a_blank_brain_for_a_world_with_no_name_is_crowned_through_a_finer_grid() {
    let blank = run(game([70, 768, 52, 60]), Record::blank(Learner::Fledgling, 1), 0);
    let header = Header::classic(blank.grid(), blank.brain().record, AppData::default());
    let mut board = Board::brought(Flash::erased(), &header, blank.brain().table.bytes());
    board.run_until(75 * SECOND, |board| board.game().crown);
    board.run(3 * SECOND);
    let saved = board.saved().unwrap();
    assert!(
        saved.record.claim == fledgling_core::learn::Claim::Proved
            && saved.record.blank_at > 0
            && saved.game == header.game
    );
}
