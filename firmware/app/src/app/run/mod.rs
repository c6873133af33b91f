//! One run of the trainer: how fast it goes, and the birds that show it.

mod autopilot;
mod evaluation;
mod map;
mod memory;
mod pace;
mod search_trace;
mod standing;
mod swarm;

pub(super) use autopilot::Autopilot;
use evaluation::Evaluation;
use fledgling_core::game::classic::{Classic, Flight};
use fledgling_core::game::{Frames, Rng};
use fledgling_core::grid::Grid;
use fledgling_core::learn::{Brain, Claim, Decision, Lesson, Record};
use fledgling_core::train::{Obstacle, Stage, TrainStep, Trainer, first_grid, marks_bytes};
pub use map::{BrainMap, MapCell};
pub use memory::Memory;
use pace::Pace;
use search_trace::SearchTrace;
pub use standing::Standing;
use swarm::Swarm;

use super::event::{Event, News};
use super::recipe::Recipe;
use super::time::SECOND;
use crate::save::{Curve, Header, checksum};
use crate::screen::{GameView, Scene};

/// A crashed bird lies still for a moment before the next flight.
const MOURNING: Frames = GameView::CRASH_FRAMES + 15;

/// Where a run's first brain comes from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin<'a> {
    Blank(Recipe),
    /// A blank one, for a run that has been seen before but whose table could not be kept.
    Again(Recipe),
    /// A save for a classic grid, whose table is in the memory.
    Saved(&'a Header),
}

impl Origin<'_> {
    /// Its game and its record.
    pub fn outline(self) -> (Classic, Record) {
        match self {
            Self::Blank(recipe) | Self::Again(recipe) => (recipe.game, recipe.record()),
            Self::Saved(header) => {
                (header.game.classic().expect("the opening has seen its game"), header.record)
            }
        }
    }
}

/// All that starts afresh with a run, apart from the trainer.
#[derive(Debug)]
pub(super) struct Show {
    bird: Autopilot<Rng>,
    pace: Pace,
    pub swarm: Swarm,
    pub search_trace: SearchTrace,
    curve: Curve,
    evaluation: Option<Evaluation>,
    frames: Frames,
    pub refined: Frames,
    /// The decisions that the brain came with.
    inherited: u64,
    /// The table's checksum, until training changes it.
    checksum: Option<u32>,
}

impl Show {
    fn new(origin: Origin, game: Classic, course: Rng) -> Self {
        let saved = if let Origin::Saved(header) = origin { Some(header) } else { None };
        let is_repeat = matches!(origin, Origin::Again(_))
            || saved.is_some_and(|header| header.record.claim == Claim::Proved);
        Self {
            bird: Autopilot::new(game, course),
            pace: if is_repeat { Pace::flat_out() } else { Pace::default() },
            swarm: Swarm::default(),
            search_trace: SearchTrace::default(),
            curve: saved.map_or_else(Curve::default, |header| header.app_data.curve),
            evaluation: saved
                .filter(|header| header.app_data.curve.seconds() == 0)
                .map(|header| Evaluation::new(header.record.seed)),
            frames: 0,
            refined: 0,
            inherited: saved.map_or(0, |header| header.record.decisions),
            checksum: None,
        }
    }
}

#[derive(Debug)]
pub(super) struct Run<B> {
    trainer: Trainer<B>,
    /// The bytes of the largest table that there is room for.
    room: usize,
    /// What a later run takes after.
    recipe: Recipe,
    pub show: Show,
}

impl<B: Memory> Run<B> {
    /// The first run. The bird on screen flies `course`.
    #[inline]
    pub fn new(origin: Origin, course: Rng, mut table: B, marks: B) -> Self {
        let room = table.as_ref().len();
        assert!(marks.as_ref().len() >= marks_bytes(room), "the search needs more memory");
        let (grid, brain, recipe) = match origin {
            Origin::Saved(header) => {
                let grid = header.classic_grid().expect("the opening has seen its grid");
                let recipe = Recipe::after(*grid.game(), &header.record);
                (grid, header.brain(table), recipe)
            }
            Origin::Blank(recipe) | Origin::Again(recipe) => {
                let grid = first_grid(recipe.game, recipe.learner);
                let (record, cells) = (recipe.record(), grid.cells());
                table.as_mut()[..record.width().bytes_for(cells)].fill(0);
                (grid, Brain::new(record, table, cells), recipe)
            }
        };
        let show = Show::new(origin, recipe.game, course);
        Self { trainer: Trainer::new(grid, brain, marks), room, recipe, show }
    }

    /// Starts another in the same memory, if it fits there. Says whether it did.
    #[inline(never)] // Or its grid would stay on a board's stack through every frame.
    pub fn start(&mut self, recipe: Recipe, course: Rng) -> bool {
        if !recipe.fits(self.room) {
            return false;
        }
        self.trainer.start_over(first_grid(recipe.game, recipe.learner), recipe.record());
        self.recipe = recipe;
        self.show = Show::new(Origin::Blank(recipe), recipe.game, course);
        true
    }

    pub fn trainer(&self) -> &Trainer<B> {
        &self.trainer
    }

    pub fn record(&self) -> &Record {
        &self.trainer.brain().record
    }

    pub fn recipe(&self) -> Recipe {
        self.recipe
    }

    pub fn game(&self) -> Classic {
        self.recipe.game
    }

    pub fn bird(&self) -> &Autopilot<Rng> {
        &self.show.bird
    }

    pub fn curve(&self) -> &Curve {
        &self.show.curve
    }

    pub fn standing(&self) -> Standing {
        match self.trainer.stage() {
            Stage::Practising if self.record().decisions == 0 => Standing::Blank,
            Stage::Practising => Standing::Practising,
            Stage::Relearning => Standing::Relearning,
            Stage::Searching => Standing::Searching,
            Stage::Checking => Standing::Checking,
            Stage::Proved => Standing::Proved { crowned: self.show.bird.crown },
            Stage::Unproved(_) => Standing::Unproved,
        }
    }

    /// Whether the brain has a weak spot, and came to be left as it is.
    pub fn is_kept(&self) -> bool {
        self.trainer.stage() == Stage::Unproved(Obstacle::Kept)
    }

    pub fn learn_on(&mut self) {
        self.trainer.learn_on();
    }

    /// Lets one frame's worth of learning begin.
    pub fn frame(&mut self) {
        let (show, record) = (&mut self.show, &self.trainer.brain().record);
        show.pace.frame(record);
        show.refined = show.refined.saturating_sub(1);
        if matches!(self.trainer.stage(), Stage::Practising | Stage::Searching) {
            show.frames += 1;
        }
        if show.frames == SECOND {
            show.frames = 0;
            if show.curve.pass_second() {
                show.evaluation.get_or_insert_with(|| Evaluation::new(record.seed));
            }
        }
    }

    /// Plays one frame of the bird's own game, or with `is_parked` only sees to its crown. Says
    /// whether a new proof has just crowned it.
    pub fn fly(&mut self, is_parked: bool, news: &mut News) -> bool {
        let Show { bird, swarm, search_trace, inherited, .. } = &mut self.show;
        let had_crown = bird.crown;
        let flown = bird.play.flown;
        if is_parked {
            bird.claim_crown(&self.trainer);
        } else if bird.crash == Some(MOURNING) {
            *bird = Autopilot::new(bird.play.game, bird.play.course.fork());
            swarm.land();
            search_trace.clear_marks();
        } else if bird.step(&self.trainer, news) {
            news.tell(Event::BirdCrashed { score: bird.play.score });
        }
        if !is_parked && !bird.crown {
            let Scene { pipes, .. } = Scene::of(&bird.play);
            let scrolled = i16::from(bird.play.flown > flown);
            swarm.frame(&bird.play, &pipes, scrolled);
            search_trace.frame(bird.play.game.world, &pipes, scrolled);
        }
        bird.crown && !had_crown && self.trainer.brain().record.decisions > *inherited
    }

    pub fn is_evaluating(&self) -> bool {
        self.show.evaluation.is_some()
    }

    /// Whether the pace allows more training now.
    pub fn wants_training(&self) -> bool {
        self.is_evaluating() || self.trainer.is_short_of(self.show.pace.limit())
    }

    /// Makes up to `most` decisions, as far as the pace allows.
    pub fn train(&mut self, most: u32, news: &mut News) {
        if let Some(evaluation) = &mut self.show.evaluation {
            if let Some(pipes) = (0..most).find_map(|_| evaluation.step(&self.trainer)) {
                self.show.curve.set_latest(pipes.into());
                self.show.evaluation = None;
            }
            return;
        }
        for _ in 0..most {
            if !self.trainer.is_short_of(self.show.pace.limit()) {
                break;
            }
            self.step(|_| {}, news);
        }
    }

    /// Makes one decision, whatever the pace.
    #[inline]
    pub fn step(&mut self, watch: impl FnMut(&Lesson<Flight>), news: &mut News) {
        let show = &mut self.show;
        show.checksum = None;
        match self.trainer.step_with(watch) {
            TrainStep::Practised(Decision { from, action, outcome, life, .. }) => {
                show.swarm.record(&self.recipe.game, from, action, life.map(|_| outcome));
            }
            TrainStep::Searched(probe) => show.search_trace.record(&probe, self.trainer.sweep()),
            TrainStep::Refined(shape) => {
                show.swarm = Swarm::default();
                show.search_trace = SearchTrace::default();
                show.refined = 5 * SECOND;
                news.tell(Event::Refined(shape));
            }
            TrainStep::Ended => {
                show.evaluation = Some(Evaluation::new(self.trainer.brain().record.seed));
            }
        }
    }

    /// The table's CRC-32.
    pub fn checksum(&mut self) -> u32 {
        *self.show.checksum.get_or_insert_with(|| checksum(self.trainer.brain().table.bytes()))
    }
}
