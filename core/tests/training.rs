//! Whole runs, from a blank table to a proof.

mod common;

use common::{PATIENCE, assert_same, below, blank, blank_with, trained, verdict};
use fledgling_core::game::classic::Classic;
use fledgling_core::game::{Action, Dice};
use fledgling_core::learn::{Fraction, Learner, Q, Record, Rule, Step};
use fledgling_core::proof::{Exit, Finding, Workspace};
use fledgling_core::train::{Stage, Trainer, TrainerWorkspace};

const GAME: Classic = Classic::ORIGINAL;

#[test]
fn a_hundred_seeds_out_of_a_hundred_are_proved() {
    for seed in 0..100 {
        let brain = trained(GAME, blank(Learner::Fledgling, seed), PATIENCE);
        assert!(brain.record.immortal, "seed {seed}");
        assert_eq!(verdict(GAME, &brain), Finding::Immortal, "seed {seed}");
    }
}

#[test]
fn any_slicing_stops_exactly_where_asked_and_gives_the_same_brain() {
    let mut workspace = Box::new(TrainerWorkspace::EMPTY);
    for (seed, longest) in [(1, 1), (2, 40), (3, 5_000), (4, 200_000)] {
        let mut dice = Dice::new(seed);
        let whole = trained(GAME, blank(Learner::Fledgling, seed), PATIENCE);
        let end = whole.record.decisions;
        let mut trainer = Trainer::new(GAME, blank(Learner::Fledgling, seed), &mut *workspace);
        let mut until = 0;
        for stop in [30_000, 60_000, 60_001, 100_000, end / 2, end - 1, end, end + 1] {
            while until < stop {
                until = stop.min(until + 1 + below(&mut dice, longest) as u64);
                trainer.run_until(until);
                assert_eq!(trainer.brain().record.decisions, until.min(end));
            }
            assert_same(trainer.brain(), &trained(GAME, blank(Learner::Fledgling, seed), stop));
        }
        assert_eq!(trainer.stage(), Stage::Proved);
        let proved_by = |stop| trained(GAME, blank(Learner::Fledgling, seed), stop).record.immortal;
        assert!(proved_by(end) && !proved_by(end - 1));
    }
}

#[test]
fn a_brain_resumed_at_any_stage_gets_to_a_proof() {
    for stop in [1, 30_000, 60_000, 61_000, 200_000] {
        let brain = trained(GAME, blank(Learner::Fledgling, stop), stop);
        let brain = trained(GAME, brain, PATIENCE);
        assert!(brain.record.immortal && brain.record.seed == stop);
        assert_eq!(verdict(GAME, &brain), Finding::Immortal);
        assert_same(&trained(GAME, brain.clone(), 2 * PATIENCE), &brain);
    }
}

#[test]
fn starting_over_is_the_same_as_starting_blank() {
    let mut workspace = Box::new(TrainerWorkspace::EMPTY);
    let mut trainer = Trainer::new(GAME, blank(Learner::Paper, 0), &mut *workspace);
    for (seed, learner) in (1..).zip([Learner::Fledgling, Learner::Fledgling, Learner::Paper]) {
        trainer.run_until(150_000);
        trainer.start_over(Record::blank(learner, seed));
        trainer.run_until(100_000);
        assert_same(trainer.brain(), &trained(GAME, blank(learner, seed), 100_000));
    }
}

#[test]
fn a_table_that_wrongly_holds_actions_hopeless_recovers_by_itself() {
    let mut dice = Dice::new(1);
    for one_in in [1, 2, 20] {
        let mut brain = blank(Learner::Fledgling, 1);
        for cell in 0..brain.table.cells() {
            for action in [Action::Glide, Action::Flap] {
                brain.table.set(cell, action, -Q::from(dice.below(one_in) == 0));
            }
        }
        let brain = trained(GAME, brain, PATIENCE);
        assert!(brain.record.immortal, "one in {one_in}");
        assert_eq!(verdict(GAME, &brain), Finding::Immortal);
    }
}

#[test]
fn a_run_whose_workspace_fills_goes_on_and_claims_no_proof() {
    let mut workspace = Workspace::<[Exit; 100]>::EMPTY;
    let mut trainer = Trainer::new(GAME, blank(Learner::Fledgling, 1), &mut workspace);
    trainer.run_until(1_000_000);
    let record = trainer.brain().record;
    assert_eq!((record.decisions, record.immortal), (1_000_000, false));
}

#[test]
fn any_step_discount_and_exploration_end_at_the_limit_or_in_a_true_proof() {
    const LIMIT: u64 = 120_000;
    let fractions = [Fraction::ZERO, Fraction::DELTA, Fraction::lit("0.5"), Fraction::ONE];
    let steps = fractions.into_iter().flat_map(|f| [Step::Constant(f), Step::WorstCase(f)]);
    let mut dice = Dice::new(1);
    for step in steps.chain([Step::Visits]) {
        for discount in fractions {
            for learner in [Learner::Fledgling, Learner::ALL[1 + below(&mut dice, 4)]] {
                let exploration = fractions[below(&mut dice, fractions.len())];
                let rule = Rule { step, discount, exploration, ..learner.rule() };
                let game = [GAME, Classic::FIXED_GAP][below(&mut dice, 2)];
                let brain = blank_with(Record { rule, ..Record::blank(learner, 1) });
                let brain = trained(game, brain, LIMIT);
                if brain.record.immortal {
                    assert_eq!(verdict(game, &brain), Finding::Immortal, "{rule:?}");
                } else {
                    assert_eq!(brain.record.decisions, LIMIT, "{rule:?}");
                }
            }
        }
    }
}

#[test]
fn the_papers_learner_passes_the_papers_score_on_a_fixed_gap() {
    for seed in 0..3 {
        let record = trained(Classic::FIXED_GAP, blank(Learner::Paper, seed), 3_000_000).record;
        assert!(record.best_score > 28_851, "{record:?}");
    }
}

#[test]
fn counters_stop_at_their_limits() {
    const NEARLY: u64 = u64::MAX - 3;
    let mut workspace = Box::new(TrainerWorkspace::EMPTY);
    for learner in Learner::ALL {
        for room in [0, 1, 7, 50_000, 150_000] {
            let (decisions, blank) = (u64::MAX - room, Record::blank(learner, u64::MAX));
            let record =
                Record { decisions, deaths: NEARLY, pipes: NEARLY, best_score: NEARLY, ..blank };
            let mut trainer = Trainer::new(GAME, blank_with(record), &mut *workspace);
            trainer.run_until(u64::MAX);
            let record = trainer.brain().record;
            assert_ne!(trainer.stage(), Stage::Proved);
            assert_eq!((record.decisions, record.best_score), (u64::MAX, NEARLY));
            assert!(record.pipes >= NEARLY && (room < 50_000 || record.deaths == u64::MAX));
        }
    }
}
