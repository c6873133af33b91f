//! The learning loop: choose, act, learn, and after a crash go back to the last choice.
//!
//! The bird has no model of the game. It learns only from decisions that it made, in states that it
//! reached. All that it is given beside the grid is the right to retry from such a state.

use heapless::Deque;

use super::{Brain, Decision, Experience, Lesson, Life, Record, Rule, TableId, Target, Then};
use crate::game::{Action, Course, Outcome, Rng};
use crate::grid::Grid;

/// The most decisions that a bird can go back: two pipes' worth in the classic game.
const TRAIL: usize = 32;

/// All that it takes to go on from somewhere.
#[derive(Clone, Debug)]
struct Moment<S, C> {
    state: S,
    cell: usize,
    /// The pipes ahead.
    course: C,
    /// The pipes behind.
    score: u32,
}

/// One game, played by a bird that learns as it flies. `S` is the game's state, and `C` its course.
#[derive(Clone, Debug)]
pub struct Episode<S, C> {
    now: Moment<S, C>,
    /// The habit's row for the present cell.
    row: Option<usize>,
    /// SARSA has to take the action that its last update counted on.
    promised: Option<Action>,
    /// The latest decisions, oldest first.
    trail: Deque<(Moment<S, C>, Action), TRAIL>,
    life: Life,
    habit_rule: Option<Rule>,
}

impl<S: Copy, C: Course + Clone> Episode<S, C> {
    /// Starts a game on `course`, for a bird that learns by `rule`.
    #[inline]
    pub fn new(grid: &impl Grid<State = S>, rule: &Rule, course: C) -> Self {
        let now = Moment::first(grid, course);
        Self {
            row: grid.habit_row(now.cell),
            now,
            promised: None,
            trail: Deque::new(),
            life: Life::default(),
            habit_rule: rule.habit.then(|| rule.for_habit()),
        }
    }

    /// Starts another game, as [`new`](Self::new) does but in the same memory.
    pub fn restart(&mut self, grid: &impl Grid<State = S>, rule: &Rule, course: C) {
        self.trail.clear();
        self.habit_rule = rule.habit.then(|| rule.for_habit());
        self.go_to(grid, Moment::first(grid, course));
    }

    /// Chooses an action, takes it, and learns from what happens. `watch` sees each update. After
    /// [`Then::Restart`], the caller has to [`restart`](Self::restart).
    ///
    /// Without `rng` the bird does not explore, whatever its rule says.
    #[inline]
    pub fn decide<B: AsRef<[u8]> + AsMut<[u8]>>(
        &mut self,
        grid: &impl Grid<State = S>,
        brain: &mut Brain<B>,
        mut rng: Option<&mut Rng>,
        mut watch: impl FnMut(&Lesson<S>),
    ) -> Decision<S> {
        let rule = brain.record.rule;
        let mut explore = || rule.explore(rng.as_mut()?);

        // Choose.
        let before = self.now.clone();
        let preference = brain.table.preference(before.cell);
        // The habit has a say, and is judged, only where the fine table has no preference.
        let row = self.row.filter(|_| preference.is_none());
        let own_choice = preference.unwrap_or_else(|| brain.habit.action(row));
        let action = self.promised.take().or_else(&mut explore).unwrap_or(own_choice);

        // Act.
        let outcome = grid.act(&mut self.now.state, action, &mut self.now.course);
        self.count(&mut brain.record, outcome);
        let mut next = None;
        if !outcome.died {
            (self.now.cell, self.row) = grid.cell_and_row(&self.now.state);
            next = Some(self.now.cell);
            if rule.target == Target::Taken {
                self.promised = explore().or_else(|| Some(brain.choose(grid, self.now.cell)));
            }
        }

        // Learn.
        let decision = brain.record.decisions;
        let from = before.state;
        let experience = Experience { cell: before.cell, action, next, next_action: self.promised };
        let update = rule.update(&mut brain.table, &experience);
        watch(&Lesson { decision, state: from, table: TableId::Fine, rule, update });
        let is_doomed = next.is_none_or(|next| brain.table.is_doomed(next));
        if let (Some(rule), Some(row)) = (&self.habit_rule, row) {
            // To the habit, a cell that the fine table has given up on is as bad as a crash.
            // A bird that leaves the habit's rows is taken to have stayed where it was.
            let next = if is_doomed { None } else { self.row.or(Some(row)) };
            let experience = Experience { cell: row, action, next, next_action: None };
            let update = brain.habit.learn(rule, &experience);
            watch(&Lesson { decision, state: from, table: TableId::Habit, rule: *rule, update });
        }

        // Go on, go back or give up.
        let life = self.life;
        if rule.retry {
            self.remember(before, action);
        }
        let then = if outcome.died || (rule.retry && is_doomed) {
            brain.record.streak = 0;
            self.go_back(grid, brain, watch)
        } else if rule.score_limit.is_some_and(|limit| self.now.score >= limit) {
            Then::Restart
        } else {
            Then::Onward
        };
        Decision { from, action, outcome, then, life: (then != Then::Onward).then_some(life) }
    }

    /// Where the bird is.
    pub fn state(&self) -> &S {
        &self.now.state
    }

    /// The pipes that it has yet to meet.
    pub fn course(&self) -> &C {
        &self.now.course
    }

    /// The pipes between the start of the game and the bird, whatever retries that took.
    pub fn score(&self) -> u32 {
        self.now.score
    }

    /// Passes the blame back along the trail, as far as the last cell that is not doomed. If the
    /// bird would now do otherwise there, that is where it goes.
    #[cold]
    fn go_back<B: AsRef<[u8]> + AsMut<[u8]>>(
        &mut self,
        grid: &impl Grid<State = S>,
        brain: &mut Brain<B>,
        mut watch: impl FnMut(&Lesson<S>),
    ) -> Then {
        let rule = brain.record.rule;
        let decision = brain.record.decisions;
        while let Some((moment, action)) = self.trail.pop_back() {
            if !brain.table.is_doomed(moment.cell) {
                if brain.table.preference(moment.cell).is_none_or(|better| better == action) {
                    break;
                }
                self.go_to(grid, moment);
                return Then::Retry;
            }
            if let Some(&(Moment { state, cell, .. }, action)) = self.trail.back() {
                let experience =
                    Experience { cell, action, next: Some(moment.cell), next_action: None };
                let update = rule.update(&mut brain.table, &experience);
                watch(&Lesson { decision, state, table: TableId::Fine, rule, update });
            }
        }
        Then::Restart
    }

    /// Begins a new life.
    fn go_to(&mut self, grid: &impl Grid<State = S>, moment: Moment<S, C>) {
        self.row = grid.habit_row(moment.cell);
        self.now = moment;
        self.promised = None;
        self.life = Life::default();
    }

    #[inline]
    fn remember(&mut self, moment: Moment<S, C>, action: Action) {
        if self.trail.is_full() {
            self.trail.pop_front();
        }
        _ = self.trail.push_back((moment, action));
    }

    #[inline]
    fn count(&mut self, record: &mut Record, outcome: Outcome) {
        // The habit's step shrinks from one life to the next.
        if let (Some(habit_rule), 0) = (&mut self.habit_rule, self.life.steps) {
            habit_rule.step = record.rule.habit_step(record.table_age());
        }
        self.life.steps += 1;
        self.life.reward += i64::from(record.rule.reward(outcome.died));
        record.decisions = record.decisions.saturating_add(1);
        if outcome.scored {
            self.now.score = self.now.score.saturating_add(1);
            self.life.score += 1;
            record.pipes = record.pipes.saturating_add(1);
            record.streak = record.streak.saturating_add(1);
            record.best_score = record.best_score.max(self.life.score);
        }
        if outcome.died {
            record.deaths = record.deaths.saturating_add(1);
        }
    }
}

impl<S, C: Course> Moment<S, C> {
    fn first(grid: &impl Grid<State = S>, mut course: C) -> Self {
        let state = grid.begin(&mut course);
        Self { cell: grid.cell(&state), state, course, score: 0 }
    }
}
