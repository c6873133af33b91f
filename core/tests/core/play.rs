//! Learning by play alone: how far it gets, and that it is only play.

use std::collections::HashSet;

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Action, NAMED_WORLDS, World};
use fledgling_core::grid::Grid;
use fledgling_core::learn::{Brain, Claim, Habit, Record, Rule, Table, TableId, Then, Width};
use fledgling_core::train::{Stage, TrainStep};

use crate::common::{CLASSIC, PATIENCE, game, on_a_board, ours, pipes_a_life, play_out, run};

fn median_of_20_seeds(figure: impl Fn(u64) -> u64) -> u64 {
    let mut figures: Vec<_> = (1..=20).map(figure).collect();
    figures.sort();
    figures[9]
}

fn after_100_000_decisions(game: Classic, record: Record) -> u64 {
    let mut trainer = on_a_board(game, record).without_search();
    trainer.run_until(100_000);
    pipes_a_life(&trainer, 10_000)
}

#[test]
fn after_100_000_decisions_classic_flies_1000_pipes_a_life_and_every_named_world_400() {
    for (name, world) in NAMED_WORLDS {
        let pipes =
            median_of_20_seeds(|seed| after_100_000_decisions(Classic::new(world), ours(seed)));
        assert!(pipes >= if world == World::CLASSIC { 1000 } else { 400 }, "{name}: {pipes}");
    }
}

#[test]
fn every_named_world_flies_1000_pipes_a_life_before_the_search_begins() {
    for (name, world) in NAMED_WORLDS {
        let pipes = median_of_20_seeds(|seed| {
            let mut trainer = on_a_board(Classic::new(world), ours(seed));
            play_out(&mut trainer);
            assert_eq!(trainer.brain().record.mended, 0);
            pipes_a_life(&trainer, 5000)
        });
        assert!(pipes >= 1000, "{name}: {pipes}");
    }
}

#[test]
fn over_the_possible_listed_worlds_the_median_after_100_000_decisions_is_2000() {
    let listed = include_str!("../../../tests/cases/worlds.csv").lines();
    let mut pipes: Vec<_> = listed
        .filter(|line| line.contains(",possible"))
        .map(|line| {
            let mut settings = line.split(',').map(|field| field.parse().unwrap());
            let game = game(std::array::from_fn(|_| settings.next().unwrap()));
            let mut trainer = run(game, ours(1), 0).without_search();
            trainer.run_until(100_000);
            pipes_a_life(&trainer, 10_000)
        })
        .collect();
    pipes.sort();
    assert!(pipes.len() == 128 && pipes[63] >= 2000, "{pipes:?}");
}

#[test]
fn play_leaves_the_search_under_a_third_of_classics_8412_weak_spots() {
    let mended =
        median_of_20_seeds(|seed| run(CLASSIC, ours(seed), PATIENCE).brain().record.mended);
    assert!(mended <= 8412 / 3, "{mended}");
}

#[test]
fn the_habit_and_the_retries_each_make_the_bird_fly_several_times_as_far() {
    let flies = |habit, retry| {
        let rule = Rule { habit, retry, ..ours(0).rule };
        median_of_20_seeds(|seed| after_100_000_decisions(CLASSIC, Record { rule, ..ours(seed) }))
    };
    assert!(flies(true, true) > 4 * flies(true, false).max(flies(false, true)));
}

#[test]
fn practice_ends_sooner_in_a_world_that_is_learned_sooner() {
    let [heavy, classic] = [game([80, 896, 45, 80]), CLASSIC]
        .map(|game| run(game, ours(1), PATIENCE).brain().record.practice_decisions);
    assert!(2 * heavy < classic, "{heavy} {classic}");
}

#[test]
fn the_bird_decides_only_where_it_has_flown_to_and_learns_only_from_what_it_did() {
    let mut trainer = on_a_board(CLASSIC, ours(1));
    let grid = trainer.grid().clone();
    let mut made = HashSet::new();
    let mut retries = 0;
    for count in 1..=30_000 {
        let mut course = trainer.practice().course().clone();
        let mut lessons = Vec::new();
        let step = trainer.step_with(|lesson| lessons.push(*lesson));
        let TrainStep::Practised(decision) = step else { panic!("{step:?}") };
        assert_eq!(trainer.brain().record.decisions, count, "a retried decision counts too");

        let mut reached = decision.from;
        assert_eq!(grid.act(&mut reached, decision.action, &mut course), decision.outcome);
        let next = (!decision.outcome.died).then(|| grid.cell(&reached));
        made.insert((decision.from, decision.action as u8, next));
        for lesson in lessons.iter().filter(|lesson| lesson.table == TableId::Fine) {
            let experience = lesson.update.experience;
            assert_eq!(experience.cell, grid.cell(&lesson.state));
            assert!(made.contains(&(lesson.state, experience.action as u8, experience.next)));
        }

        let now = *trainer.practice().state();
        match decision.then {
            Then::Onward => assert_eq!(now, reached),
            Then::Retry => {
                assert_eq!(
                    now,
                    lessons.iter().rfind(|it| it.table == TableId::Fine).unwrap().state
                );
                retries += 1;
            }
            Then::Restart => assert_eq!(now.bird, grid.begin(&mut course).bird),
        }
    }
    assert!(retries > 300, "{retries}");
}

#[test]
fn a_retry_meets_the_same_pipes_and_does_the_other_thing() {
    let mut trainer = on_a_board(CLASSIC, ours(1));
    let mut latest = std::collections::HashMap::new();
    let mut retries = 0;
    let mut is_retry = false;
    for _ in 0..20_000 {
        let next_roll = trainer.practice().course().clone().roll();
        let TrainStep::Practised(decision) = trainer.step() else { panic!() };
        let before = latest.insert(decision.from, (next_roll, decision.action));
        if is_retry {
            let (roll, action) = before.unwrap();
            assert!(roll == next_roll && action != decision.action);
            retries += 1;
        }
        is_retry = decision.then == Then::Retry;
    }
    assert!(retries > 300, "{retries}");
}

#[test]
fn the_lessons_of_a_whole_run_account_for_every_value() {
    let mut trainer = on_a_board(CLASSIC, ours(1));
    let mut fine = trainer.brain().table.clone();
    let mut habit = Table::new(Habit::default().bytes().to_vec(), Width::Word, 32);
    while trainer.is_short_of(PATIENCE) {
        trainer.step_with(|lesson| {
            let table = if lesson.table == TableId::Fine { &mut fine } else { &mut habit };
            assert_eq!(lesson.rule.update(table, &lesson.update.experience), lesson.update);
        });
    }
    let Brain { table, habit: learned, .. } = trainer.brain();
    assert!(table.bytes() == fine.bytes() && learned.bytes() == habit.bytes());
}

#[test]
fn a_blank_bird_only_glides() {
    let trainer = on_a_board(CLASSIC, ours(1));
    let mut cells = 0..trainer.grid().cells();
    assert!(cells.all(|cell| trainer.brain().choose(trainer.grid(), cell) == Action::Glide));
}

#[test]
fn without_the_search_a_run_only_plays_and_still_leaves_a_grid_that_is_too_coarse() {
    for (game, moves) in [(CLASSIC, false), (game([26, 640, 41, 80]), true)] {
        let mut trainer = run(game, ours(1), 0).without_search();
        trainer.run_until(600_000);
        let record = trainer.brain().record;
        assert_eq!((trainer.stage(), record.claim), (Stage::Practising, Claim::Practising));
        assert_eq!([record.practice_decisions, record.mended], [600_000, 0]);
        assert_eq!(record.blank_at > 0, moves);
    }
}
