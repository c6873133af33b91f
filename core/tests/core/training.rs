//! Whole runs, from a blank table to a proof.

use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Action, NAMED_WORLDS, Rng};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Brain, Claim, Flaw, Fraction, Learner, Q, Record, Rule, StepSize};
use fledgling_core::train::{Obstacle, Stage, TrainStep, Trainer, first_grid};

use crate::common::{
    CLASSIC, FIXED_GAP, PATIENCE, assert_same, below, blank, blank_on, cells_close, game,
    on_a_board, ours, pipes_a_life, resume, run, with_memory,
};

/// A world whose first grid is too coarse.
fn hard() -> Classic {
    game([35, 640, 32, 80])
}

#[track_caller]
fn assert_proved(trainer: &Trainer<Vec<u8>>) {
    let record = trainer.brain().record;
    assert!(trainer.stage() == Stage::Proved && record.claim == Claim::Proved, "{record:?}");
    assert!(cells_close(trainer.grid(), trainer.brain()), "{record:?}");
}

#[test]
fn every_named_world_is_proved_in_a_boards_memory_on_a_hundred_seeds_of_a_hundred() {
    assert!(NAMED_WORLDS.len() >= 8);
    let prove = |name, world| {
        for seed in 0..100 {
            let mut trainer = on_a_board(Classic::new(world), ours(seed));
            trainer.run_until(PATIENCE);
            assert_eq!(trainer.stage(), Stage::Proved, "{name}, seed {seed}");
        }
    };
    // This is the longest test, and the others would wait for it.
    std::thread::scope(|scope| {
        for (name, world) in NAMED_WORLDS {
            scope.spawn(move || prove(name, world));
        }
    });
}

#[test]
fn classic_needs_under_8_kib() {
    assert!(run(CLASSIC, ours(1), PATIENCE).brain().table.bytes().len() <= 8192);
}

#[test]
fn any_slicing_stops_exactly_where_asked_and_gives_the_same_brain() {
    for (seed, game, longest) in [(1, CLASSIC, 1), (2, CLASSIC, 40), (3, hard(), 5_000)] {
        let (mut rng, mut trainer, mut until) = (Rng::new(seed), run(game, ours(seed), 0), 0);
        let Record { decisions: end, practice_decisions: played, .. } =
            run(game, ours(seed), PATIENCE).brain().record;
        for stop in [10_000, played, played + 1, end - 1, end, end + 1] {
            while until < stop {
                until = stop.min(until + 1 + below(&mut rng, longest) as u64);
                trainer.run_until(until);
                assert_eq!(trainer.brain().record.decisions, until.min(end));
            }
            assert_same(trainer.brain(), run(game, ours(seed), stop).brain());
        }
        assert_proved(&trainer);
    }
}

#[test]
fn a_run_that_is_resumed_in_short_pieces_reaches_its_proof() {
    for (game, piece) in [(CLASSIC, 1_000), (CLASSIC, 7_777), (hard(), 100_000)] {
        let mut trainer = run(game, ours(1), 0);
        for _ in 0..1000 {
            trainer = resume(trainer.grid(), trainer.brain());
            trainer.run_until(trainer.brain().record.decisions + piece);
            if trainer.stage() == Stage::Proved {
                break;
            }
        }
        assert_proved(&trainer);
    }
}

#[test]
fn a_true_proof_is_searched_again_and_then_stands_unchanged() {
    let before = run(CLASSIC, ours(1), PATIENCE);
    let mut after = resume(before.grid(), before.brain());
    assert_eq!(after.stage(), Stage::Checking);
    after.run_until(0);
    assert_eq!(after.stage(), Stage::Proved);
    assert_same(after.brain(), before.brain());
}

#[test]
fn a_false_claim_of_a_proof_is_withdrawn_and_the_learning_goes_on() {
    let played = run(CLASSIC, ours(1), PATIENCE).brain().record.practice_decisions;
    for decisions in [0, 5_000, played + 1000] {
        let young = run(CLASSIC, ours(1), decisions);
        let mut forged = young.brain().clone();
        forged.record.claim = Claim::Proved;
        let mut trainer = resume(young.grid(), &forged);
        trainer.run_until(decisions);
        assert_eq!(trainer.stage(), Stage::Searching);
        forged.record.claim = Claim::Searching;
        assert_same(trainer.brain(), &forged);
        trainer.run_until(PATIENCE);
        assert_proved(&trainer);
    }
}

#[test]
fn a_grid_that_is_too_coarse_gives_way_to_a_larger_one_and_says_so() {
    let (mut trainer, mut moves) = (run(hard(), ours(1), 0), 0);
    while trainer.is_short_of(PATIENCE) {
        let cells = trainer.grid().cells();
        let refined = matches!(trainer.step(), TrainStep::Refined(_));
        assert_eq!(refined, trainer.grid().cells() > cells);
        if refined {
            assert!(trainer.brain().table.bytes().iter().all(|&byte| byte == 0));
            assert_eq!(trainer.stage(), Stage::Practising);
            moves += 1;
        }
    }
    assert!(moves > 0);
    assert_proved(&trainer);
}

#[test]
fn a_world_that_needs_more_memory_or_is_impossible_ends_unproved_and_stays_so() {
    for gap in [25, 16] {
        let mut trainer = with_memory(game([35, 640, gap, 80]), ours(1), 16 << 10);
        trainer.run_until(PATIENCE);
        assert_eq!(trainer.stage(), Stage::Unproved(Obstacle::Grid));
        let mut again = resume(trainer.grid(), trainer.brain());
        again.run_until(PATIENCE);
        assert_eq!(again.stage(), Stage::Unproved(Obstacle::Kept));
        assert_same(again.brain(), trainer.brain());
    }
}

#[test]
fn a_run_that_ends_unproved_flies_about_as_well_as_the_best_bird_that_it_had() {
    // The first has its best bird in play, and the second in the search.
    for (game, bytes) in [(hard(), 16 << 10), (game([26, 640, 41, 80]), 60 << 10)] {
        let mut trainer = with_memory(game, ours(1), bytes);
        let mut best = 0;
        while matches!(trainer.stage(), Stage::Practising | Stage::Searching) {
            best = best.max(pipes_a_life(&trainer, 2000));
            trainer.run_until(trainer.brain().record.decisions + 20_000);
        }
        trainer.run_until(u64::MAX);
        let last = pipes_a_life(&trainer, 2000);
        assert_eq!(trainer.stage(), Stage::Unproved(Obstacle::Grid));
        assert!(best >= 10 && 2 * last >= best, "{last} after {best}");
    }
}

#[test]
fn a_policy_is_checked_and_left_alone_until_it_is_asked_to_learn_on() {
    let proved = run(CLASSIC, ours(1), PATIENCE);
    let young = run(CLASSIC, ours(1), 20_000);
    let grid = proved.grid();
    let copy = |teacher: &Trainer<Vec<u8>>| {
        let policy = |cell| teacher.brain().choose(grid, cell);
        let brain = Brain::from_policy(vec![0xFF; grid.cells()], grid.cells(), policy);
        assert!((0..grid.cells()).all(|cell| brain.choose(grid, cell) == policy(cell)));
        brain
    };

    let mut trainer = resume(grid, &copy(&proved));
    trainer.run_until(PATIENCE);
    assert_proved(&trainer);
    assert_eq!(trainer.brain().record.decisions, 0);

    let mortal = copy(&young);
    let mut boastful = mortal.clone();
    boastful.record.claim = Claim::Proved;
    for brain in [&mortal, &boastful] {
        trainer = resume(grid, brain);
        trainer.run_until(PATIENCE);
        assert_eq!(trainer.stage(), Stage::Unproved(Obstacle::Kept));
        assert_same(trainer.brain(), &mortal);
    }

    trainer.learn_on();
    trainer.run_until(PATIENCE);
    assert_proved(&trainer);
    let is_kept = |&cell: &usize| trainer.brain().choose(grid, cell) == mortal.choose(grid, cell);
    assert!((0..grid.cells()).filter(is_kept).count() > grid.cells() * 3 / 4);
}

#[test]
fn a_policy_that_cannot_be_mended_on_its_grid_is_not_left_blank() {
    let grid = ClassicGrid::funnel(game([35, 640, 34, 80]));
    let memory = vec![0; grid.cells().div_ceil(2)];
    let brain = Brain::from_policy(memory, grid.cells(), |_| Action::Glide);
    let mut trainer = Trainer::new(grid.clone(), brain, vec![0; grid.cells().div_ceil(8)]);
    trainer.learn_on();
    trainer.run_until(PATIENCE);
    assert_eq!(trainer.stage(), Stage::Unproved(Obstacle::Grid));
    assert!(pipes_a_life(&trainer, 1000) >= 2);
}

#[test]
fn starting_over_is_the_same_as_starting_blank() {
    let mut trainer = run(CLASSIC, Record::blank(Learner::Paper, 0), 0);
    let runs =
        [(hard(), ours(1)), (CLASSIC, ours(2)), (FIXED_GAP, Record::blank(Learner::Paper, 3))];
    for (game, record) in runs {
        trainer.run_until(150_000);
        trainer.start(game, record);
        trainer.run_until(100_000);
        assert_same(trainer.brain(), run(game, record, 100_000).brain());
    }
}

#[test]
fn a_table_that_wrongly_holds_actions_hopeless_recovers_by_itself() {
    let mut rng = Rng::new(1);
    for one_in in [1, 2, 20] {
        let mut brain = blank(Learner::Fledgling, 1);
        for cell in 0..brain.table.cells() {
            for action in [Action::Glide, Action::Flap] {
                brain.table.set(cell, action, -Q::from(rng.below(one_in) == 0));
            }
        }
        let mut trainer = resume(&ClassicGrid::funnel(CLASSIC), &brain);
        trainer.run_until(PATIENCE);
        assert_proved(&trainer);
    }
}

#[test]
fn any_rule_that_can_learn_ends_in_a_proof() {
    let fractions = [Fraction::DELTA, Fraction::lit("0.5"), Fraction::ONE];
    let mut rng = Rng::new(1);
    for (size, discount) in fractions.into_iter().flat_map(|size| fractions.map(|it| (size, it))) {
        let exploration = fractions[below(&mut rng, fractions.len())];
        let death = [-1, -10_000][below(&mut rng, 2)];
        let step = StepSize::WorstCase(size);
        let rule = Rule { step, discount, exploration, death, ..ours(1).rule };
        let game = [CLASSIC, FIXED_GAP][below(&mut rng, 2)];
        assert_proved(&run(game, Record { rule, ..ours(1) }, PATIENCE));
    }
}

#[test]
fn a_rule_that_cannot_learn_is_not_proved_and_knows_why() {
    let usual = ours(1).rule;
    for (rule, flaw) in [
        (Rule { step: StepSize::WorstCase(Fraction::ZERO), ..usual }, Flaw::NoStep),
        (Rule { death: 10_000, ..usual }, Flaw::HarmlessDeath),
        (Rule { death: 0, ..usual }, Flaw::HarmlessDeath),
        (Rule { discount: Fraction::ZERO, ..usual }, Flaw::NoForesight),
        (Rule { alive: 1, ..usual }, Flaw::DistractingLife),
    ] {
        let trainer = run(CLASSIC, Record { rule, ..ours(1) }, PATIENCE);
        assert_eq!((trainer.stage(), rule.flaw()), (Stage::Unproved(Obstacle::Rule), Some(flaw)));
        if flaw == Flaw::NoStep {
            let Brain { table, habit, .. } = trainer.brain();
            assert!(table.bytes().iter().chain(habit.bytes()).all(|&byte| byte == 0));
        }
    }
    assert_eq!(usual.flaw(), None);
}

#[test]
fn every_other_learner_practises_in_every_named_world_and_claims_nothing() {
    for (_, world) in NAMED_WORLDS {
        for learner in &Learner::ALL[1..] {
            let trainer = run(Classic::new(world), Record::blank(*learner, 1), 40_000);
            let record = trainer.brain().record;
            assert_eq!((trainer.stage(), record.decisions), (Stage::Practising, 40_000));
            assert!(record.deaths > 0 && record.claim == Claim::Practising);
        }
    }
}

#[test]
fn the_papers_learner_passes_the_papers_score_on_a_fixed_gap() {
    for seed in 0..3 {
        let record = run(FIXED_GAP, Record::blank(Learner::Paper, seed), 3_000_000).brain().record;
        assert!(record.best_score > 28_851, "{record:?}");
    }
}

#[test]
fn counters_stop_at_their_limits() {
    const NEARLY: u64 = u64::MAX - 3;
    for learner in Learner::ALL {
        for room in [0, 1, 7, 20_000, 40_000] {
            let (decisions, blank) = (u64::MAX - room, Record::blank(learner, u64::MAX));
            let full = Record {
                deaths: NEARLY,
                pipes: NEARLY,
                mended: NEARLY,
                practice_decisions: NEARLY,
                best_score: NEARLY,
                ..blank
            };
            let grid = first_grid(CLASSIC, learner);
            let brain = blank_on(&grid, Record { decisions, blank_at: decisions, ..full });
            let mut trainer = resume(&grid, &brain);
            trainer.run_until(u64::MAX);
            let record = trainer.brain().record;
            assert_eq!((record.decisions, record.best_score), (u64::MAX, NEARLY));
            assert!(record.pipes >= NEARLY && (room < 20_000 || record.deaths == u64::MAX));
        }
    }
}
