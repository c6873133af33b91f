//! The update rule, practice, and the two grids over the classic game.

mod common;

use std::collections::BTreeSet;

use common::{assert_same, below, blank};
use fledgling_core::game::classic::{
    Bird, Classic, DANGER, FLAP, FLOOR, Flight, GRAVITY, PIPE_SPACING, Pixels, Speed, safe_heights,
};
use fledgling_core::game::{Action, Dice, Game, Gap, Listed};
use fledgling_core::learn::{
    Bounds, ClassicGrid, Experience, Fraction, Funnel, Grid, Learner, Life, Practice, Q, Rule,
    Step, Table, Width,
};

const ACTIONS: [Action; 2] = [Action::Glide, Action::Flap];
const FUNNEL: ClassicGrid = ClassicGrid::Funnel(Classic::ORIGINAL);
/// The time left at the Funnel's first decision of a game.
const FIRST_DECISION: u16 = 280;

#[test]
fn the_fixed_point_update_follows_the_textbook_equation() {
    const CELLS: usize = 6;
    /// Two roundings of 1/65,536 each.
    const TOLERANCE: f64 = 2.0 / 65_536.0;
    let mut dice = Dice::new(1);
    let fraction = |dice: &mut Dice| Fraction::from_bits(below(dice, 32_769) as u16);
    for round in 0..300 {
        let size = fraction(&mut dice);
        let step = [Step::Constant(size), Step::Visits, Step::WorstCase(size)][round % 3];
        let rule = Rule { step, discount: fraction(&mut dice), ..Learner::Paper.rule() };
        let mut table = Table::new(vec![0; rule.width().bytes_for(CELLS)], rule.width(), CELLS);
        for (cell, action) in (0..CELLS).flat_map(|cell| ACTIONS.map(|action| (cell, action))) {
            let value = below(&mut dice, 11_000 << 16) as i32 - (1000 << 16);
            table.set(cell, action, Q::from_bits(value));
        }
        let mut visits = [[0.0; 2]; CELLS];
        for _ in 0..100 {
            let (cell, action) = (below(&mut dice, CELLS), ACTIONS[below(&mut dice, 2)]);
            let next = Some(below(&mut dice, CELLS + 1)).filter(|&next| next < CELLS);
            let next_action = ACTIONS.get(below(&mut dice, 4)).copied();
            let q = |cell, action| table.value(cell, action).to_num::<f64>();
            let gamma = rule.discount.to_num::<f64>();
            let target = match (next, next_action) {
                (None, _) => -1000.0,
                (Some(next), Some(taken)) => 15.0 + gamma * q(next, taken),
                (Some(next), None) => 15.0 + gamma * q(next, ACTIONS[0]).max(q(next, ACTIONS[1])),
            };
            let old = q(cell, action);
            visits[cell][action as usize] += 1.0;
            let alpha = match step {
                Step::Visits => 1.0 / (1.0 + visits[cell][action as usize]),
                Step::WorstCase(_) if target > old => 0.0,
                _ => size.to_num(),
            };
            let expected = (old + alpha * (target - old)).min(10_000.0);
            let changed = rule.update(&mut table, &Experience { cell, action, next, next_action });
            let found = table.value(cell, action).to_num::<f64>();
            assert!((found - expected).abs() <= TOLERANCE, "{rule:?}: {found}, not {expected}");
            assert_eq!(changed, found != old);
        }
    }
}

#[test]
fn an_undiscounted_value_stops_at_the_papers_cap() {
    let rule = Rule { step: Step::Constant(Fraction::ONE), ..Learner::Paper.rule() };
    let mut table = Table::new([0; 8], Width::Word, 1);
    let again = Experience { cell: 0, action: Action::Glide, next: Some(0), next_action: None };
    let changes = (0..1000).filter(|_| rule.update(&mut table, &again)).count();
    assert_eq!((changes, table.best(0)), (10_000usize.div_ceil(15), Q::from_num(10_000)));
}

#[test]
fn one_bit_a_value_learns_just_what_a_whole_word_does() {
    let (mut narrow, mut wide) = (blank(Learner::Fledgling, 1), blank(Learner::Fledgling, 1));
    wide.table = Table::new(vec![0; 8 * Funnel::CELLS], Width::Word, Funnel::CELLS);
    for brain in [&mut narrow, &mut wide] {
        let mut practice = Practice::new(&FUNNEL, &brain.record);
        while practice.run(&FUNNEL, brain, 100_000).is_some() {}
    }
    assert_eq!((narrow.table.width(), narrow.record), (Width::Bit, wide.record));
    for (cell, action) in (0..Funnel::CELLS).flat_map(|cell| ACTIONS.map(|action| (cell, action))) {
        assert_eq!(narrow.table.value(cell, action), wide.table.value(cell, action));
    }
}

#[test]
fn sarsa_takes_the_action_that_its_update_counted_on() {
    // With step and discount 1 and no reward, an update copies the value that it looked ahead to.
    let (one, mut brain) = (Fraction::ONE, blank(Learner::Sarsa, 1));
    let sarsa = brain.record.rule;
    brain.record.rule =
        Rule { step: Step::Constant(one), discount: one, exploration: one, alive: 0, ..sarsa };
    let (mut course, mut dice, mut kept) = (Dice::new(1), Dice::new(2), [0; 2]);
    for _ in 0..20 {
        let mut life = Life::new(&FUNNEL, FUNNEL.begin(&mut course));
        let mut counted_on = None;
        loop {
            let cell = FUNNEL.cell(life.state());
            for action in ACTIONS {
                let mut ahead = *life.state();
                if !FUNNEL.act(&mut ahead, action, &mut course.clone()).died {
                    for next in ACTIONS {
                        brain.table.set(FUNNEL.cell(&ahead), next, Q::from(next as u8));
                    }
                }
            }
            if life.decide(&FUNNEL, &mut brain, &mut course, Some(&mut dice)).died {
                break;
            }
            let taken = ACTIONS[usize::from(life.state().bird.speed == FLAP + GRAVITY * 5)];
            if let Some(counted_on) = counted_on {
                assert_eq!(Q::from(taken as u8), counted_on);
                kept[taken as usize] += 1;
            }
            counted_on = Some(brain.table.value(cell, taken));
        }
    }
    assert!(kept.iter().all(|&count| count > 100), "{kept:?}");
}

#[test]
fn practice_in_slices_of_any_length_gives_the_same_brain_and_lives() {
    const DECISIONS: u64 = 40_000;
    for learner in Learner::ALL {
        let grid = ClassicGrid::new(Classic::ORIGINAL, learner);
        let practise = |slice: &mut dyn FnMut() -> u64| {
            let (mut brain, mut lives) = (blank(learner, 7), Vec::new());
            let mut practice = Practice::new(&grid, &brain.record);
            while brain.record.decisions < DECISIONS {
                let until = brain.record.decisions.saturating_add(slice()).min(DECISIONS);
                lives.extend(practice.run(&grid, &mut brain, until));
            }
            (brain, lives)
        };
        let (whole, mut dice) = (practise(&mut || u64::MAX), Dice::new(1));
        for sliced in [practise(&mut || 1), practise(&mut || dice.below(200).into())] {
            assert_same(&sliced.0, &whole.0);
            assert_eq!(sliced.1, whole.1);
        }
    }
}

fn flight_at(left: u16, clearance: Pixels, speed: Speed, gap: Gap) -> Flight {
    Flight { bird: Bird { y: *safe_heights(gap).end() - clearance, speed }, left, gap }
}

/// Both ends of a range, with `far` standing in for an end that is open.
fn ends<T: Copy>(range: (Option<T>, Option<T>), far: [T; 2]) -> [T; 2] {
    [range.0.unwrap_or(far[0]), range.1.unwrap_or(far[1])]
}

#[test]
fn a_cells_bounds_hold_its_own_states_and_no_others() {
    let (heights, speeds) = ([-900, 900].map(Pixels::from_num), [FLAP, Speed::from_num(30)]);
    for learner in [Learner::Fledgling, Learner::Paper] {
        let grid = ClassicGrid::new(Classic::ORIGINAL, learner);
        let sides = |cell| {
            let Bounds { left, clearance, speed, gap } = grid.bounds(cell).unwrap();
            let gap = ends(gap, [Gap(1), Gap(105)]);
            (ends(left, [1, 284]), ends(clearance, heights), ends(speed, speeds), gap)
        };
        assert_eq!(grid.bounds(grid.cells()), None);
        for cell in 0..grid.cells() {
            let (left, clearance, speed, gap) = sides(cell);
            for corner in 0..16 {
                let [a, b, c, d] = [0, 1, 2, 3].map(|side| corner >> side & 1);
                assert_eq!(grid.cell(&flight_at(left[a], clearance[b], speed[c], gap[d])), cell);
            }
        }
        let mut dice = Dice::new(1);
        for _ in 0..200_000 {
            let (left, gap) = (1 + dice.below(284), Gap(1 + dice.below(105)));
            let clearance = Pixels::from_bits(below(&mut dice, 400 << 8) as i32 - (200 << 8));
            let speed = FLAP + Speed::from_bits(dice.below(3000).into());
            let (a, b, c, d) = sides(grid.cell(&flight_at(left, clearance, speed, gap)));
            assert!((a[0]..=a[1]).contains(&left) && (b[0]..=b[1]).contains(&clearance));
            assert!((c[0]..=c[1]).contains(&speed) && (d[0]..=d[1]).contains(&gap));
        }
    }
}

#[test]
fn between_two_gaps_all_the_birds_of_a_closed_funnel_cell_land_in_one_cell() {
    let mut compared = 0;
    for cell in 0..Funnel::CELLS {
        let bounds = FUNNEL.bounds(cell).unwrap();
        let (Some(left), (Some(low), Some(high)), Some(speed)) =
            (bounds.left.1.filter(|&left| left > Funnel::PERIOD), bounds.clearance, bounds.speed.1)
        else {
            continue;
        };
        for action in ACTIONS {
            let mut landings = Vec::new();
            for gap in ends(bounds.gap, [Gap(1), Gap(105)]) {
                for clearance in [low, (low + high) / 2, high] {
                    let mut flight = flight_at(left, clearance, speed, gap);
                    if !FUNNEL.act(&mut flight, action, &mut Listed(&[])).died {
                        landings.push(FUNNEL.cell(&flight));
                    }
                }
            }
            assert!(landings.iter().all(|&next| next == landings[0]), "{bounds:?} {action:?}");
            compared += usize::from(landings.len() > 1);
        }
    }
    assert!(compared > Funnel::CELLS / 2);
}

/// The Funnel as a game against an opponent who picks every gap, and at each decision may swap the
/// bird for any other living one in its cell.
struct WorstCase {
    /// Where gaps are split into low and high, in place of the Funnel's own split.
    last_low_gap: Gap,
}

impl WorstCase {
    fn cell(&self, flight: &Flight) -> usize {
        let gap = if flight.gap <= self.last_low_gap { Gap(1) } else { Gap(105) };
        FUNNEL.cell(&flight_at(flight.left, flight.clearance(), flight.bird.speed, gap))
    }

    /// Every cell that an action can lead to, or `None` if it can kill. Heights or speeds without a
    /// limit count as fatal. The rest span at most a row, so their two ends stand for them all.
    fn successors(&self, cell: usize, action: Action) -> Option<BTreeSet<usize>> {
        let (bounds, gaps) = (FUNNEL.bounds(cell).unwrap(), Classic::ORIGINAL.gaps());
        let speed = if action == Action::Flap { FLAP } else { bounds.speed.1? };
        let (times, speeds) = match bounds.left.1 {
            Some(left) => (left..=left, vec![speed]),
            // A game starts four frames before a decision, so until its first flap a bird has
            // gained one frame's speed less.
            None => (PIPE_SPACING + Funnel::PERIOD..=FIRST_DECISION, vec![speed, speed - GRAVITY]),
        };
        let [low, high] = if *times.start() <= DANGER {
            ends(bounds.clearance, [0, 41].map(Pixels::from_num))
        } else {
            [bounds.clearance.0?, bounds.clearance.1?]
        };
        let mut next = BTreeSet::new();
        for gap in gaps.iter().filter(|&gap| (gap <= self.last_low_gap) == bounds.gap.0.is_none()) {
            let low = low.max(*safe_heights(gap).end() - FLOOR + Pixels::DELTA);
            for left in times.clone().step_by(Funnel::PERIOD.into()).filter(|_| low <= high) {
                for (&speed, clearance) in speeds.iter().flat_map(|s| [(s, low), (s, high)]) {
                    let mut flight = flight_at(left, clearance, speed, gap);
                    if FUNNEL.act(&mut flight, action, &mut Listed(&[])).died {
                        return None;
                    } else if left == Funnel::PERIOD {
                        next.extend(gaps.iter().map(|gap| self.cell(&Flight { gap, ..flight })));
                    } else {
                        next.insert(self.cell(&flight));
                    }
                }
            }
        }
        Some(next)
    }

    /// For each cell and action, whether the bird can take it and still live for ever.
    fn safe_actions(&self) -> Vec<[bool; 2]> {
        let moves: Vec<_> = (0..Funnel::CELLS)
            .map(|cell| ACTIONS.map(|action| self.successors(cell, action)))
            .collect();
        let mut safe = vec![[true; 2]; Funnel::CELLS];
        loop {
            let holds = |next: &BTreeSet<usize>| next.iter().all(|&n| safe[n].contains(&true));
            let still: Vec<_> = moves
                .iter()
                .map(|both| both.each_ref().map(|next| next.as_ref().is_some_and(holds)))
                .collect();
            if still == safe {
                return safe;
            }
            safe = still;
        }
    }

    /// Whether some flight through the opening, with its real physics, takes the start of every
    /// game into a cell that has a safe action.
    fn wins_every_start(&self, safe: &[[bool; 2]]) -> bool {
        Classic::ORIGINAL.gaps().iter().all(|gap| {
            let (mut ahead, mut seen) = (vec![FUNNEL.begin(&mut Listed(&[gap]))], BTreeSet::new());
            while let Some(flight) = ahead.pop() {
                if flight.left == PIPE_SPACING && safe[self.cell(&flight)].contains(&true) {
                    return true;
                }
                for action in ACTIONS.into_iter().rev().filter(|_| flight.left > PIPE_SPACING) {
                    let mut next = flight;
                    let died = FUNNEL.act(&mut next, action, &mut Listed(&[])).died;
                    if !died && seen.insert((next.left, next.bird.y, next.bird.speed)) {
                        ahead.push(next);
                    }
                }
            }
            false
        })
    }
}

#[test]
fn every_start_can_reach_cells_that_are_safe_in_the_worst_case_and_training_keeps_them() {
    let game = WorstCase { last_low_gap: FUNNEL.bounds(0).unwrap().gap.1.unwrap() };
    let safe = game.safe_actions();
    assert!(game.wins_every_start(&safe));
    for seed in 0..5 {
        let brain = blank(Learner::Fledgling, seed);
        let table = common::trained(Classic::ORIGINAL, brain, common::PATIENCE).table;
        for (cell, safe) in safe.iter().enumerate() {
            for action in ACTIONS.into_iter().filter(|&action| safe[action as usize]) {
                assert_eq!(table.value(cell, action), 0, "{:?}", FUNNEL.bounds(cell));
            }
        }
    }
}

#[test]
fn the_opening_itself_is_not_safe_in_the_worst_case() {
    let safe = WorstCase { last_low_gap: FUNNEL.bounds(0).unwrap().gap.1.unwrap() }.safe_actions();
    for gap in Classic::ORIGINAL.gaps().iter() {
        let start = FUNNEL.begin(&mut Listed(&[gap]));
        assert_eq!((start.left, safe[FUNNEL.cell(&start)]), (FIRST_DECISION, [false; 2]));
    }
}

#[test]
fn with_gaps_split_a_little_lower_or_higher_or_not_at_all_the_worst_case_is_lost() {
    for last_low_gap in [29, 32, 105].map(Gap) {
        let game = WorstCase { last_low_gap };
        assert!(!game.wins_every_start(&game.safe_actions()), "{last_low_gap:?}");
    }
}
