//! The run itself.

use super::best::{Best, Merit};
use super::{Obstacle, Stage, TrainStep};
use crate::game::World;
use crate::game::classic::{Classic, Flight};
use crate::grid::{ClassicGrid, Funnel, Grid, PaperGrid, Shape};
use crate::learn::{Brain, Claim, Learner, Lesson, Practice, Record, TableId, Then};
use crate::proof::{CellSearch, Probe, SearchStep, Sweep};

/// Play is given at least this many decisions on a grid…
const LEAST_PLAY: u32 = 50_000;
/// …and then this many for each pipe of its longest streak there. A grid on which it falls behind
/// that is too coarse or too large for it, and the search finds out which far sooner.
const PLAY_A_PIPE: u32 = 500;

/// The memory that the search needs beside a table of this size: a bit a cell.
pub const fn marks_bytes(table_bytes: usize) -> usize {
    table_bytes.div_ceil(2)
}

/// The grid that a learner starts with: the paper's for `paper`, and ours for the others.
pub fn first_grid(game: Classic, learner: Learner) -> ClassicGrid {
    match learner {
        Learner::Paper => ClassicGrid::Paper(PaperGrid::new(game)),
        _ => ClassicGrid::funnel(game),
    }
}

/// One resumable run of learning on the classic game. `B` is memory.
///
/// A brain that [seeks no proof](Record::seeks_proof) practises for ever.
#[derive(Debug)]
pub struct Trainer<B> {
    brain: Brain<B>,
    grid: ClassicGrid,
    practice: Practice<Flight>,
    search: CellSearch<B>,
    stage: Stage,
    best: Option<Best>,
    /// The longest streak on this grid. A resumed run gets the benefit of the doubt.
    longest_streak: u32,
    /// Whether play may be followed by the search.
    searches: bool,
    /// Whether play has given up on the start of the game.
    start_is_doomed: bool,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Trainer<B> {
    /// Starts or resumes the training of `brain`, whose table is for `grid`. Whatever it claims, it
    /// is [`Stage::Proved`] only once this run has searched it. The table's memory limits how fine a
    /// grid the run can move to, and `marks` should have [`marks_bytes`] for that memory.
    ///
    /// # Panics
    ///
    /// If `marks` is too small for `grid`, now or when the search begins.
    // Inlined, its temporaries would stay on a board's stack beside those of building the grid.
    #[inline(never)]
    pub fn new(grid: ClassicGrid, brain: Brain<B>, marks: B) -> Self {
        let mut search = CellSearch::new(marks);
        let stage = match (&grid, brain.record.claim) {
            (ClassicGrid::Funnel(funnel), Claim::Searching | Claim::Proved | Claim::Unproved)
                if brain.record.seeks_proof() =>
            {
                search.restart(funnel);
                Stage::Checking
            }
            _ => Stage::Practising,
        };
        let has_played = brain.record.practice_decisions > 0;
        Self {
            practice: Practice::new(&grid, &brain.record),
            best: shape_of(&grid).filter(|_| has_played).map(|it| Best::in_play(it, &brain.record)),
            longest_streak: if has_played { u32::MAX } else { 0 },
            brain,
            grid,
            search,
            stage,
            searches: true,
            start_is_doomed: false,
        }
    }

    /// A trainer that has only its memory, and does nothing until [`start`](Self::start). Unlike
    /// [`new`](Self::new), these two leave no copies of the grid on the caller's stack.
    #[inline(never)]
    pub fn idle(table: B, marks: B) -> Self {
        let grid = PaperGrid::new(Classic::new(World::CLASSIC));
        let record = Record::blank(Learner::Fledgling, 0);
        Self {
            practice: Practice::new(&grid, &record),
            best: None,
            longest_streak: 0,
            brain: Brain::new(record, table, 0),
            grid: ClassicGrid::Paper(grid),
            search: CellSearch::new(marks),
            stage: Stage::Unproved(Obstacle::Grid),
            searches: true,
            start_is_doomed: false,
        }
    }

    /// Forgets the brain, and learns `game` from a blank one with this record, on its [`first_grid`].
    ///
    /// # Panics
    ///
    /// If the memory is too small for that grid.
    #[inline(never)]
    pub fn start(&mut self, game: Classic, record: Record) {
        if record.learner == Learner::Paper {
            self.grid = ClassicGrid::Paper(PaperGrid::new(game));
        } else {
            self.grid = ClassicGrid::Funnel(Funnel::unshaped(game));
            self.reshape(Shape::first(game.world));
        }
        self.best = None;
        self.begin_blank(record, Stage::Practising);
    }

    /// Makes this a run that plays on, whatever its brain claims, and never uses the search's model
    /// of the game.
    pub fn without_search(mut self) -> Self {
        self.searches = false;
        self.brain.record.claim = Claim::Practising;
        self.stage = Stage::Practising;
        self
    }

    /// Lets a brain that came to be [kept](Obstacle::Kept) as it is learn from the search after all.
    pub fn learn_on(&mut self) {
        if matches!(self.stage, Stage::Checking | Stage::Unproved(Obstacle::Kept)) {
            self.begin_search();
            self.stage = Stage::Checking;
        }
    }

    /// Takes the run one decision further.
    #[inline]
    pub fn step(&mut self) -> TrainStep {
        self.step_with(|_| {})
    }

    /// As [`step`](Self::step), and `watch` sees each update.
    #[inline]
    pub fn step_with(&mut self, watch: impl FnMut(&Lesson<Flight>)) -> TrainStep {
        match self.stage {
            Stage::Proved | Stage::Unproved(_) => TrainStep::Ended,
            Stage::Practising if self.start_is_doomed => self.leave_grid(),
            Stage::Relearning if self.has_relearned() => self.give_up(Obstacle::Grid),
            Stage::Checking | Stage::Searching => self.search(watch),
            // Relearning goes through play and search as the first time did.
            Stage::Relearning if self.brain.record.claim == Claim::Searching => self.search(watch),
            Stage::Practising | Stage::Relearning => self.practise(watch),
        }
    }

    /// Whether there is a step to take before the brain has made more than `decisions` in all.
    #[inline]
    pub fn is_short_of(&self, decisions: u64) -> bool {
        match self.stage {
            Stage::Checking => true,
            Stage::Proved | Stage::Unproved(_) => false,
            Stage::Practising | Stage::Searching | Stage::Relearning => {
                self.brain.record.decisions < decisions
            }
        }
    }

    /// Trains until the brain has made `decisions` in all, or the run is over. A check counts no
    /// decisions, so it is made in one go: a caller that must keep time takes [`step`](Self::step)s.
    pub fn run_until(&mut self, decisions: u64) {
        while self.is_short_of(decisions) {
            self.step();
        }
    }

    /// The brain as it stands.
    pub fn brain(&self) -> &Brain<B> {
        &self.brain
    }

    /// The game and grid that the brain is for.
    pub fn grid(&self) -> &ClassicGrid {
        &self.grid
    }

    /// How far the run has got.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The practising bird.
    pub fn practice(&self) -> &Practice<Flight> {
        &self.practice
    }

    /// How far the search has got.
    pub fn sweep(&self) -> Sweep {
        self.search.sweep()
    }

    /// Whether this run's proof covers a bird in mid-flight, which an older table brought there.
    pub fn proof_covers(&self, flight: &Flight) -> bool {
        let ClassicGrid::Funnel(funnel) = &self.grid else { return false };
        self.stage == Stage::Proved
            && funnel.decides(flight)
            && self.search.covers(funnel, &self.brain.table, flight)
    }

    #[inline]
    fn practise(&mut self, watch: impl FnMut(&Lesson<Flight>)) -> TrainStep {
        let decision = self.practice.step(&self.grid, &mut self.brain, watch);
        self.brain.record.claim = Claim::Practising;
        let ClassicGrid::Funnel(funnel) = &self.grid else { return TrainStep::Practised(decision) };
        if decision.then == Then::Restart && self.brain.record.seeks_proof() {
            self.start_is_doomed = self.brain.table.is_doomed(funnel.cell(self.practice.state()));
        }
        if decision.outcome.scored || self.best.is_none() {
            self.longest_streak = self.longest_streak.max(self.brain.record.streak);
            if let Some(shape) = funnel.shape() {
                self.consider(Best::in_play(shape, &self.brain.record));
            }
        }
        if self.is_play_over() && self.may_search() {
            self.begin_search();
        }
        TrainStep::Practised(decision)
    }

    #[inline]
    fn is_play_over(&self) -> bool {
        let record = &self.brain.record;
        let allowed = LEAST_PLAY.max(self.longest_streak.saturating_mul(PLAY_A_PIPE));
        record.has_practised_enough() || record.table_age() >= u64::from(allowed)
    }

    fn may_search(&self) -> bool {
        let best_has_played = self.best.is_some_and(|it| matches!(it.merit, Merit::Played(_)));
        let would_go_too_far = self.stage == Stage::Relearning && best_has_played;
        self.searches && self.brain.record.seeks_proof() && !would_go_too_far
    }

    #[cold]
    fn begin_search(&mut self) {
        if let ClassicGrid::Funnel(funnel) = &self.grid {
            self.search.restart(funnel);
            self.brain.record.claim = Claim::Searching;
            if self.stage == Stage::Practising {
                self.stage = Stage::Searching;
            }
        }
    }

    #[inline]
    fn search(&mut self, watch: impl FnMut(&Lesson<Flight>)) -> TrainStep {
        let ClassicGrid::Funnel(funnel) = &self.grid else { return self.give_up(Obstacle::Grid) };
        match (self.search.step(funnel, &self.brain), self.stage) {
            (SearchStep::Proved(_), _) => self.end(Claim::Proved, Stage::Proved),
            (SearchStep::Flew(probe), Stage::Checking) => self.check(probe),
            (SearchStep::Flew(probe), _) => self.mend(probe, watch),
            (SearchStep::DoomedStart, Stage::Relearning) => self.give_up(Obstacle::Grid),
            (SearchStep::DoomedStart, _) if self.is_kept() => self.give_up(Obstacle::Kept),
            (SearchStep::DoomedStart, _) => self.leave_grid(),
        }
    }

    /// Takes a flight of the check, which ends at the first failure.
    fn check(&mut self, probe: Probe) -> TrainStep {
        if probe.failure.is_some() {
            if self.is_kept() {
                return self.give_up(Obstacle::Kept);
            }
            self.brain.record.claim = Claim::Searching;
            self.stage = Stage::Searching;
        }
        TrainStep::Searched(probe)
    }

    /// Takes a flight of the search, and learns from it if it failed.
    #[inline]
    fn mend(&mut self, probe: Probe, mut watch: impl FnMut(&Lesson<Flight>)) -> TrainStep {
        let Brain { record, table, .. } = &mut self.brain;
        record.decisions = record.decisions.saturating_add(1);
        if let Some(failure) = &probe.failure {
            let Record { decisions: decision, rule, .. } = *record;
            let update = rule.update(table, failure);
            watch(&Lesson { decision, state: probe.from, table: TableId::Fine, rule, update });
            if update.after == update.before {
                return self.give_up(Obstacle::Rule);
            }
            record.mended = record.mended.saturating_add(1);
        }
        if let Some(shape) = shape_of(&self.grid)
            && let Some(bird) = Best::in_search(shape, &self.brain.record, self.search.sweep())
        {
            self.consider(bird);
        }
        TrainStep::Searched(probe)
    }

    /// Remembers a bird, if it is the best so far.
    #[inline]
    fn consider(&mut self, bird: Best) {
        if self.stage != Stage::Relearning && self.best.is_none_or(|best| bird.merit > best.merit) {
            self.best = Some(bird);
        }
    }

    /// Whether the brain has come to be flown, and not to be taught.
    fn is_kept(&self) -> bool {
        let Record { learner, claim, .. } = self.brain.record;
        claim == Claim::Unproved || (learner == Learner::Policy && claim == Claim::Proved)
    }

    /// Moves to a finer grid or, if there is no room for one, back to that of the best bird.
    #[cold]
    fn leave_grid(&mut self) -> TrainStep {
        let game = *self.grid.game();
        let mut record = self.brain.record;
        // Nothing is left of a policy on a blank table.
        record.learner = Learner::Fledgling;
        let fits = |shape: &Shape| {
            let cells = shape.cells(game.world);
            self.brain.table.has_room_for(record.width(), cells) && self.search.has_room_for(cells)
        };
        let finer = Shape::finer_than(self.grid.cells(), game.world).filter(fits);
        let (shape, stage) = match (finer, self.best) {
            (Some(finer), _) => (finer, Stage::Practising),
            (None, Some(best)) => (best.shape, Stage::Relearning),
            // A brain that never came from play has no bird to go back to, so it starts on one.
            (None, None) => match Some(Shape::first(game.world)).filter(fits) {
                Some(first) => (first, Stage::Practising),
                None => return self.give_up(Obstacle::Grid),
            },
        };
        self.reshape(shape);
        self.begin_blank(record, stage);
        TrainStep::Refined(shape)
    }

    fn reshape(&mut self, shape: Shape) {
        if let ClassicGrid::Funnel(funnel) = &mut self.grid {
            funnel.reshape(shape);
        }
    }

    fn begin_blank(&mut self, record: Record, stage: Stage) {
        self.brain.forget(record, self.grid.cells());
        self.practice.restart(&self.grid, &self.brain.record);
        self.start_is_doomed = false;
        self.longest_streak = 0;
        self.stage = stage;
    }

    fn has_relearned(&self) -> bool {
        self.best.is_none_or(|best| self.brain.record.table_age() >= best.age)
    }

    fn give_up(&mut self, obstacle: Obstacle) -> TrainStep {
        self.end(Claim::Unproved, Stage::Unproved(obstacle))
    }

    fn end(&mut self, claim: Claim, stage: Stage) -> TrainStep {
        self.brain.record.claim = claim;
        self.stage = stage;
        TrainStep::Ended
    }
}

fn shape_of(grid: &ClassicGrid) -> Option<Shape> {
    match grid {
        ClassicGrid::Funnel(funnel) => funnel.shape(),
        ClassicGrid::Paper(_) => None,
    }
}
