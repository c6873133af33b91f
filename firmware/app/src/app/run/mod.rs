//! One run of the trainer: how fast it goes, and the birds that show it.

mod autopilot;
mod map;
mod memory;
mod origin;
mod pace;
mod pupil;
mod spots;
mod standing;
mod swarm;
mod tally;

pub(super) use autopilot::Autopilot;
use fledgling_core::game::classic::{Classic, Flight};
use fledgling_core::game::{Frames, Rng};
use fledgling_core::grid::{ClassicGrid, Grid};
use fledgling_core::learn::{Brain, Claim, Lesson, Record};
use fledgling_core::train::{Obstacle, Stage, TrainStep, Trainer, marks_bytes};
pub use map::{BrainMap, MapCell};
pub use memory::Memory;
pub(super) use origin::Origin;
use pace::Pace;
use pupil::Pupil;
use spots::Spots;
pub use standing::Standing;
use swarm::Swarm;
use tally::Tally;

use super::event::{Event, News};
use super::recipe::Recipe;
use crate::save::{Curve, GridId, Header, checksum};
use crate::screen::{GameView, Scene};

/// A crashed bird lies still for a moment before the next flight.
const MOURNING: Frames = GameView::CRASH_FRAMES + 15;

/// What is drawn of the learning.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is no heap to box a variant on")]
enum Act {
    /// Nothing: it has yet to begin, or is over.
    Interval,
    /// The learner itself, in place of the bird.
    Lesson(Pupil),
    /// The same for one frame, after a single step.
    Glimpse(Pupil),
    Swarm(Swarm),
    Search(Spots),
}

/// How far a run had got when it was saved without its table.
#[derive(Clone, Copy, Debug)]
struct Place {
    record: Record,
    grid: GridId,
    cells: u32,
}

/// All that starts afresh with a run, apart from the trainer and the act.
#[derive(Debug)]
struct Show {
    bird: Autopilot<Rng>,
    pace: Pace,
    tally: Tally,
    /// The place that it has to get back to, if any.
    place: Option<Place>,
    /// The decisions that the brain came with.
    inherited: u64,
    /// The frames for which this act has been in view.
    watched: u32,
    /// The table's checksum, until training changes it.
    checksum: Option<u32>,
}

impl Show {
    fn new(origin: Origin, course: Rng) -> Self {
        let (game, record) = origin.outline();
        let place = match origin {
            Origin::Again(_, &Header { record, grid, cells, .. }) => {
                Some(Place { record, grid, cells })
            }
            Origin::Blank(_) | Origin::Saved(_) => None,
        };
        let is_finished = matches!(record.claim, Claim::Proved | Claim::Unproved);
        Self {
            bird: Autopilot::new(game, course),
            pace: if place.is_some() || is_finished { Pace::FLAT_OUT } else { Pace::default() },
            tally: match origin {
                Origin::Saved(header) | Origin::Again(_, header) => {
                    Tally::resumed(header.app_data.curve, &header.record)
                }
                Origin::Blank(_) => Tally::default(),
            },
            place,
            inherited: record.decisions,
            watched: 0,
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
    show: Show,
    act: Act,
}

impl<B: Memory> Run<B> {
    /// The first run, on its origin's `grid`, which is made first to spare a board's stack. The bird on
    /// screen flies `course`.
    #[inline(never)] // So that it is built in the caller's memory.
    pub fn new(origin: Origin, grid: ClassicGrid, course: Rng, mut table: B, marks: B) -> Self {
        let room = table.as_ref().len();
        assert!(marks.as_ref().len() >= marks_bytes(room), "the search needs more memory");
        let (brain, recipe) = match origin {
            Origin::Saved(header) => {
                (header.brain(table), Recipe::after(*grid.game(), &header.record))
            }
            Origin::Blank(recipe) | Origin::Again(recipe, _) => {
                let (record, cells) = (recipe.record(), grid.cells());
                table.as_mut()[..record.width().bytes_for(cells)].fill(0);
                (Brain::new(record, table, cells), recipe)
            }
        };
        Self {
            trainer: Trainer::new(grid, brain, marks),
            room,
            recipe,
            show: Show::new(origin, course),
            act: Act::Interval,
        }
    }

    /// Starts another in the same memory, if it fits there. Says whether it did.
    #[inline(never)] // Or its grid would stay on a board's stack through every frame.
    pub fn start(&mut self, recipe: Recipe, course: Rng) -> bool {
        if !recipe.fits(self.room) {
            return false;
        }
        let origin = Origin::Blank(recipe);
        self.trainer.start(recipe.game, recipe.record());
        self.recipe = recipe;
        self.show = Show::new(origin, course);
        self.act = Act::Interval;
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

    /// The score of the bird that flies in real time.
    pub fn score(&self) -> u32 {
        self.show.bird.play.score
    }

    pub fn curve(&self) -> &Curve {
        self.show.tally.curve()
    }

    pub fn speed(&self) -> u32 {
        self.show.tally.speed()
    }

    /// The frames for which the run has been seen to stand where it does.
    pub fn watched(&self) -> u32 {
        self.show.watched
    }

    pub fn standing(&self) -> Standing {
        match self.trainer.stage() {
            Stage::Practising | Stage::Searching if self.place_ahead().is_some() => {
                Standing::Relearning
            }
            Stage::Practising if self.record().decisions == 0 => Standing::Blank,
            Stage::Practising if matches!(self.act, Act::Lesson(_)) => Standing::Lesson,
            Stage::Practising => Standing::Practising,
            Stage::Relearning => Standing::Relearning,
            Stage::Searching => Standing::Searching,
            Stage::Checking => Standing::Checking,
            Stage::Proved => Standing::Proved { crowned: self.show.bird.crown },
            Stage::Unproved(_) => Standing::Unproved,
        }
    }

    /// Until a run is back at its saved place, a save keeps that place and no table. Or a power cut
    /// would turn it into another run.
    pub fn keep_place(&self, header: &mut Header) {
        if let Some(place) = self.place_ahead() {
            header.record = place.record;
            header.grid = place.grid;
            header.cells = place.cells;
            header.has_table = false;
        }
    }

    fn place_ahead(&self) -> Option<&Place> {
        self.show.place.as_ref().filter(|place| self.record().decisions < place.record.decisions)
    }

    /// Whether the brain has a weak spot, and came to be left as it is.
    pub fn is_kept(&self) -> bool {
        self.trainer.stage() == Stage::Unproved(Obstacle::Kept)
    }

    pub fn learn_on(&mut self) {
        self.trainer.learn_on();
    }

    /// The bird on screen, at its latest decision.
    pub fn decided(&self) -> Flight {
        match &self.act {
            Act::Lesson(pupil) | Act::Glimpse(pupil) => pupil.decided(),
            Act::Interval | Act::Swarm(_) | Act::Search(_) => self.show.bird.decided,
        }
    }

    /// The bird's own game.
    pub fn view(&self) -> GameView {
        let mut view = self.show.bird.view();
        match &self.act {
            Act::Interval => {}
            Act::Lesson(pupil) => view = pupil.view(&self.trainer),
            Act::Glimpse(pupil) => view = GameView { sign: None, ..pupil.view(&self.trainer) },
            Act::Swarm(swarm) => view.scene.specks.extend(swarm.specks()),
            Act::Search(spots) => view.scene.specks.extend(spots.specks()),
        }
        view
    }

    /// Lets one frame's worth of learning begin. The lesson does its own, if it `may_learn`.
    pub fn frame(&mut self, may_learn: bool, is_seen: bool, news: &mut News) {
        let stage = self.trainer.stage();
        let is_playing = matches!(stage, Stage::Practising | Stage::Relearning);
        if self.place_ahead().is_some() {
            self.show.tally.skip();
        } else if is_playing || stage == Stage::Searching {
            self.show.tally.frame(self.trainer.grid().period(), is_playing);
        }
        if self.standing() == Standing::Blank && matches!(self.act, Act::Interval) {
            self.begin(Act::Lesson(Pupil::new(&self.trainer)));
        }
        match &mut self.act {
            Act::Lesson(pupil) => {
                for _ in 0..pupil.frame() {
                    self.teach(may_learn, is_seen, news);
                }
            }
            Act::Glimpse(_) => self.act = Act::Interval,
            _ => self.show.pace.frame(&self.trainer.brain().record, stage == Stage::Searching),
        }
    }

    /// Plays one frame of the bird's own game, or with `is_parked` only sees to its crown. Says
    /// whether a new proof has just crowned it.
    pub fn fly(&mut self, is_parked: bool, news: &mut News) -> bool {
        let Show { bird, inherited, watched, .. } = &mut self.show;
        let act = &mut self.act;
        let had_crown = bird.crown;
        if is_parked || matches!(act, Act::Lesson(_)) {
            bird.claim_crown(&self.trainer);
        } else if bird.crash == Some(MOURNING) {
            *bird = Autopilot::new(bird.play.game, bird.play.course.fork());
            if let Act::Swarm(swarm) = act {
                swarm.land();
            }
        } else {
            *watched = watched.wrapping_add(1);
            let scrolled = i16::from(bird.crash.is_none());
            let cues = bird.step(&self.trainer);
            news.cue(cues);
            if cues.crashed {
                news.tell(Event::BirdCrashed { score: bird.play.score });
            }
            let game = &bird.play.game;
            match act {
                Act::Swarm(swarm) => swarm.frame(game, &Scene::pipes_of(&bird.play), scrolled),
                Act::Search(spots) => {
                    spots.frame(game.world, &Scene::pipes_of(&bird.play), scrolled)
                }
                Act::Interval | Act::Lesson(_) | Act::Glimpse(_) => {}
            }
        }
        bird.crown && !had_crown && self.trainer.brain().record.decisions > *inherited
    }

    /// Whether the pace allows more training now.
    pub fn wants_training(&self) -> bool {
        let is_paced = !matches!(self.act, Act::Lesson(_) | Act::Glimpse(_));
        is_paced && self.trainer.is_short_of(self.show.pace.limit())
    }

    /// Makes up to `most` decisions, as far as the pace allows.
    #[inline(never)] // A Pico's linker finds it by name: see `firmware/memory/rp2040.x`.
    pub fn train(&mut self, most: u32, news: &mut News) {
        let limit = self.show.pace.limit();
        for _ in 0..most {
            if !self.trainer.is_short_of(limit) {
                break;
            }
            self.step(|_| {}, news);
        }
    }

    /// Makes one decision, whatever the pace, and puts the learner on screen.
    pub fn step_in_view(&mut self, watch: impl FnMut(&Lesson<Flight>), news: &mut News) {
        if self.standing() == Standing::Blank {
            self.begin(Act::Lesson(Pupil::new(&self.trainer)));
        }
        self.step(watch, news);
        match &mut self.act {
            Act::Lesson(pupil) => pupil.catch_up(&self.trainer),
            Act::Swarm(_) => self.act = Act::Glimpse(Pupil::new(&self.trainer)),
            Act::Interval | Act::Glimpse(_) | Act::Search(_) => {}
        }
    }

    /// Takes the lesson one frame of the game further.
    fn teach(&mut self, may_learn: bool, is_seen: bool, news: &mut News) {
        let Act::Lesson(pupil) = &self.act else { return };
        if pupil.is_done(self.record().rule.retry) {
            return self.begin(Act::Interval);
        }
        if pupil.needs_decision() && may_learn {
            self.step(|_| {}, news);
        }
        if let Act::Lesson(pupil) = &mut self.act {
            let unseen = &mut News::default();
            pupil.step(&self.trainer, if is_seen { news } else { unseen });
        }
    }

    /// Makes one decision, and hands it to the act that shows such decisions.
    #[inline]
    fn step(&mut self, watch: impl FnMut(&Lesson<Flight>), news: &mut News) {
        let show = &mut self.show;
        show.checksum = None;
        let step = self.trainer.step_with(watch);
        if let TrainStep::Practised(decision) = &step {
            show.tally.count(decision);
        }
        match (step, &mut self.act) {
            (TrainStep::Practised(decision), Act::Lesson(pupil)) => pupil.follow(decision),
            (TrainStep::Practised(decision), Act::Swarm(swarm)) => {
                swarm.record(self.recipe.game.world, &decision, self.trainer.practice().state());
            }
            (TrainStep::Searched(probe), Act::Search(spots)) => spots.record(probe),
            (step, _) => self.change_act(&step, news),
        }
    }

    /// Moves on to the act for a new kind of step.
    #[cold]
    #[inline(never)]
    fn change_act(&mut self, step: &TrainStep, news: &mut News) {
        match *step {
            TrainStep::Practised(_) => self.begin(Act::Swarm(Swarm::default())),
            TrainStep::Searched(_) => self.begin(Act::Search(Spots::default())),
            TrainStep::Refined(shape) => {
                news.tell(Event::Refined(shape));
                self.begin(Act::Interval);
            }
            TrainStep::Ended => self.begin(Act::Interval),
        }
    }

    #[inline(always)] // So that the act is built in place.
    fn begin(&mut self, act: Act) {
        self.act = act;
        self.show.watched = 0;
    }

    /// The table's CRC-32.
    pub fn checksum(&mut self) -> u32 {
        *self.show.checksum.get_or_insert_with(|| checksum(self.trainer.brain().table.bytes()))
    }
}
