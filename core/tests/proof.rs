//! The search, against a plain one that has its own physics and takes no short cuts.

mod common;

use std::collections::{BTreeSet, HashSet, VecDeque};

use common::{OwnedBrain, PATIENCE, below, blank, noise, trained};
use fledgling_core::game::classic::{Bird, Classic, Flight, Pixels, Speed};
use fledgling_core::game::{Action, Dice, Game, Gap, Listed};
use fledgling_core::learn::{ClassicGrid, Funnel, Grid, Learner, Lip, Q, Table, Width};
use fledgling_core::proof::{Exit, Finding, FullWorkspace, Search, Workspace};

const FUNNEL: ClassicGrid = ClassicGrid::Funnel(Classic::ORIGINAL);
const ALL: usize = usize::MAX;

type Values = Table<Vec<u8>>;
/// A height and a speed, in 1/256 px.
type State = (i32, i32);

fn bird((y, speed): State) -> Bird {
    Bird { y: Pixels::from_bits(y), speed: Speed::from_bits(speed) }
}

/// What the plain search found. Like the real one, it leaves a state at its first fatal gap.
#[derive(Default)]
struct Plain {
    exits: HashSet<State>,
    /// The start of each pipe that killed.
    deaths: Vec<(Bird, Gap)>,
    /// Whether a decision was made in each cell.
    reached: Vec<bool>,
}

impl Plain {
    fn search(grid: ClassicGrid, table: &Values, most_deaths: usize) -> Self {
        let gaps = if *grid.game() == Classic::FIXED_GAP { 53..=53 } else { 1..=105 };
        let mut plain = Self { reached: vec![false; grid.cells()], ..Self::default() };
        let mut queue = VecDeque::from([((128 * 256, -640), 298)]);
        while let Some((state, x)) = queue.pop_front().filter(|_| plain.deaths.len() < most_deaths)
        {
            for gap in gaps.clone() {
                let Some(exit) = plain.fly(grid, table, state, x, gap) else {
                    plain.deaths.push((bird(state), Gap(gap)));
                    break;
                };
                if plain.exits.insert(exit) {
                    queue.push_back((exit, 14 + 80));
                }
            }
        }
        plain
    }

    /// Flies until the pipe whose left edge is at `x` can no longer kill.
    fn fly(
        &mut self,
        grid: ClassicGrid,
        table: &Values,
        (mut y, mut speed): State,
        mut x: u16,
        gap: u16,
    ) -> Option<State> {
        let safe = (133 - i32::from(gap)) * 256..=(174 - i32::from(gap)) * 256;
        while x > 14 {
            let seen = Flight { bird: bird((y, speed)), left: x - 14, gap: Gap(gap) };
            if grid.decides(&seen) {
                let cell = grid.cell(&seen);
                self.reached[cell] = true;
                if table.value(cell, Action::Flap) > table.value(cell, Action::Glide) {
                    speed = -640;
                }
            }
            (y, speed, x) = (y + speed, speed + 35, x - 1);
            if y >= 195 * 256 || (x <= 50 && !safe.contains(&y)) {
                return None;
            }
        }
        Some((y, speed))
    }
}

/// The pipe, counted from 1, at which a course kills the table's bird.
fn fatal_pipe(grid: ClassicGrid, table: &Values, gaps: &[Gap]) -> Option<usize> {
    let mut course = Listed(gaps);
    let mut flight = grid.game().start(&mut course);
    let frames = 284 + 80 * (gaps.len() - 1);
    (0..frames)
        .any(|_| {
            let action = grid.pilot(table, &flight);
            grid.game().step(&mut flight, action, &mut course).died
        })
        .then_some(gaps.len() - course.0.len())
}

/// Runs both searches as far as `most_deaths`. They must find the same deaths in the same order and
/// the same exits, and each fatal course must kill.
fn compare(grid: ClassicGrid, table: &Values, most_deaths: usize) -> Plain {
    let plain = Plain::search(grid, table, most_deaths);
    let mut workspace = Box::new(FullWorkspace::EMPTY);
    let (mut search, mut deaths) = (Search::new(grid, &mut *workspace), Vec::new());
    while deaths.len() < most_deaths {
        let finding = search.run(table, u64::MAX).unwrap();
        let Finding::Fatal(fatal) = finding else {
            let expected = if deaths.is_empty() { Finding::Immortal } else { Finding::Mortal };
            assert_eq!(finding, expected);
            break;
        };
        let way: Vec<_> = search.way_back(fatal).collect();
        let course: Vec<_> = way.iter().rev().map(|flight| flight.gap).collect();
        assert_eq!(fatal_pipe(grid, table, &course), Some(course.len()), "{course:?}");
        deaths.push((way[0].bird, way[0].gap));
    }
    assert_eq!(deaths, plain.deaths);
    assert_eq!(search.states(), plain.exits.len() + 1);
    assert!(plain.exits.iter().all(|&exit| search.has_seen(bird(exit))));
    plain
}

fn proved(seed: u64) -> OwnedBrain {
    trained(Classic::ORIGINAL, blank(Learner::Fledgling, seed), PATIENCE)
}

/// Makes the table choose the other action in a cell.
fn spoil(table: &mut Values, cell: usize) {
    let flapped = table.greedy(cell) == Action::Flap;
    table.set(cell, Action::Flap, -Q::from(flapped));
    table.set(cell, Action::Glide, -Q::from(!flapped));
}

fn reached_cells(plain: &Plain) -> Vec<usize> {
    (0..plain.reached.len()).filter(|&cell| plain.reached[cell]).collect()
}

#[test]
fn both_searches_prove_a_trained_table_over_the_same_states() {
    for game in [Classic::ORIGINAL, Classic::FIXED_GAP] {
        for seed in 0..2 {
            let brain = trained(game, blank(Learner::Fledgling, seed), PATIENCE);
            assert_eq!(compare(ClassicGrid::Funnel(game), &brain.table, ALL).deaths, []);
        }
    }
}

#[test]
fn both_searches_find_the_same_deaths_in_a_half_trained_table() {
    for game in [Classic::ORIGINAL, Classic::FIXED_GAP] {
        for learner in [Learner::Fledgling, Learner::Paper, Learner::Q] {
            for decisions in [0, 3_000, 60_000, 300_000] {
                let brain = trained(game, blank(learner, 1), decisions);
                let plain = compare(ClassicGrid::new(game, learner), &brain.table, ALL);
                assert!(decisions > 0 || plain.deaths.len() == 1);
            }
        }
    }
}

#[test]
fn both_searches_prove_a_hovering_bird_on_the_papers_grid_but_only_for_a_fixed_gap() {
    for (game, immortal) in [(Classic::FIXED_GAP, true), (Classic::ORIGINAL, false)] {
        let (grid, mut table) =
            (ClassicGrid::new(game, Learner::Paper), blank(Learner::Paper, 0).table);
        // A flap climbs 24 px, and a bird falls 10 px between decisions. The gap leaves it 41.
        for cell in 0..grid.cells() {
            let low = grid.bounds(cell).unwrap().clearance.1.is_some_and(|top| top < 12);
            table.set(cell, Action::Flap, Q::from(low));
        }
        assert_eq!(compare(grid, &table, ALL).deaths.is_empty(), immortal);
    }
}

#[test]
fn a_table_spoiled_in_one_reachable_cell_is_judged_the_same_by_both() {
    let (table, mut dice) = (proved(1).table, Dice::new(1));
    let cells = reached_cells(&Plain::search(FUNNEL, &table, ALL));
    let verdicts: BTreeSet<_> = (0..24)
        .map(|_| {
            let mut table = table.clone();
            spoil(&mut table, cells[below(&mut dice, cells.len())]);
            compare(FUNNEL, &table, 1).deaths.len()
        })
        .collect();
    assert_eq!(verdicts, [0, 1].into(), "some spoilings should be harmless, and some fatal");
}

#[test]
fn both_searches_agree_on_arbitrary_values_with_many_wrong_choices() {
    let (good, mut dice) = (proved(2).table, Dice::new(2));
    for (width, wrong_in) in [(Width::Word, 300), (Width::Counted, 50), (Width::Word, 10)] {
        let values = noise(&mut dice, width.bytes_for(Funnel::CELLS));
        let mut table = Table::new(values, width, Funnel::CELLS);
        for cell in 0..Funnel::CELLS {
            if (table.greedy(cell) == good.greedy(cell)) == (dice.below(wrong_in) == 0) {
                let glide = table.value(cell, Action::Glide);
                table.set(cell, Action::Glide, table.value(cell, Action::Flap));
                table.set(cell, Action::Flap, glide);
            }
        }
        assert!(!compare(FUNNEL, &table, ALL).deaths.is_empty());
    }
}

#[test]
fn a_workspace_that_is_too_small_leaves_the_proof_undecided() {
    fn finding<const N: usize>(game: Classic, table: &Values) -> (Option<Finding>, usize) {
        let mut workspace = Box::new(Workspace::<[Exit; N]>::EMPTY);
        let mut search = Search::new(ClassicGrid::Funnel(game), &mut *workspace);
        (search.run(table, u64::MAX), search.states() - 1)
    }
    let (table, undecided) = (proved(1).table, Some(Finding::Undecided));
    assert_eq!(finding::<0>(Classic::FIXED_GAP, &table), (undecided, 0));
    assert_eq!(finding::<1>(Classic::ORIGINAL, &table), (undecided, 1));
    assert_eq!(finding::<1000>(Classic::ORIGINAL, &table), (undecided, 1000));
}

#[test]
fn a_grid_with_any_period_can_be_searched() {
    for period in [1, 2, 3, 8, 16, 40, 80] {
        let grid = ClassicGrid::Lip(Classic::FIXED_GAP, Lip { period, ..Lip::PAPER });
        let mut workspace = Box::new(FullWorkspace::EMPTY);
        let finding = Search::new(grid, &mut *workspace).run(&blank(Learner::Paper, 0).table, 999);
        assert!(matches!(finding, Some(Finding::Fatal(_))), "{period}: {finding:?}");
    }
}

#[test]
fn a_search_in_slices_or_in_a_used_workspace_finds_the_same() {
    let mut workspace = Box::new(FullWorkspace::EMPTY);
    let mut search = Search::new(FUNNEL, &mut *workspace);
    let tables = [proved(1), trained(Classic::ORIGINAL, blank(Learner::Fledgling, 2), 60_000)];
    let runs = [u64::MAX, 1, 777].map(|slice| {
        tables.each_ref().map(|brain| {
            search.restart(FUNNEL);
            let mut findings = Vec::new();
            while matches!(findings.last(), None | Some(Finding::Fatal(_))) {
                findings.extend(search.run(&brain.table, search.decisions().saturating_add(slice)));
            }
            (findings, search.states(), search.decisions(), search.pipes())
        })
    });
    assert_eq!(runs[0][0].0, [Finding::Immortal]);
    assert_eq!(runs[0][1].0.last(), Some(&Finding::Mortal));
    assert!(runs[1] == runs[0] && runs[2] == runs[0]);
}
