//! Training between the pictures, and all that the screen and the log make of it.

use fledgling_core::game::Frames;
use fledgling_core::game::classic::FRAME_RATE;
use fledgling_core::learn::{Claim, Decision, Record};
use fledgling_core::train::{Stage, TrainStep};

use super::evaluation::Evaluation;
use super::pace::Pace;
use super::search_trace::SearchTrace;
use super::swarm::Swarm;
use super::view::Hints;
use super::{App, Event};
use crate::save::{Plan, WorldScore, checksum};

/// How long the screen says that the grid has changed.
const REFINED_FRAMES: Frames = 5 * FRAME_RATE as Frames;

/// What the app keeps about one run of the trainer.
#[derive(Debug, Default)]
pub(super) struct RunState {
    pub swarm: Swarm,
    pub search_trace: SearchTrace,
    pub hints: Hints,
    /// The brain came with a proof, which has yet to be checked or has been.
    pub claimed: bool,
    /// Whether the proof has had its card.
    pub celebrated: bool,
    /// Frames left in which to say that the grid has changed.
    pub refined: Frames,
    /// Frames for which the run has been over, and nobody has touched the button.
    pub rested: u32,
    pace: Pace,
    evaluation: Option<Evaluation>,
    /// Frames of learning since the curve's last whole second.
    frames: u32,
    /// The table's checksum, until training changes it.
    checksum: Option<u32>,
}

impl RunState {
    /// The run of a brain that has learned before.
    pub fn resumed(record: &Record, has_curve: bool) -> Self {
        let claimed = record.claim == Claim::Proved && record.seeks_proof();
        Self {
            claimed,
            celebrated: claimed,
            pace: if claimed { Pace::flat_out() } else { Pace::default() },
            evaluation: (!has_curve).then(|| Evaluation::new(record.seed)),
            ..Self::default()
        }
    }
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> App<B> {
    /// Trains for up to `most` decisions, as far as the pace allows. Says whether it did any.
    ///
    /// A hard world is not paced at all, so stop calling when the next picture is due.
    pub fn train(&mut self, most: u32) -> bool {
        if let Some(evaluation) = &mut self.run.evaluation {
            if let Some(pipes) = (0..most).find_map(|_| evaluation.step(&self.trainer)) {
                self.app_data.curve.set_latest(pipes.into());
                self.run.evaluation = None;
            }
            return true;
        }
        let (until, game) = (self.run.pace.limit(), self.game());
        // A save reads the table in place, over several frames.
        if !self.trainer.is_short_of(until) || self.saver.is_saving() {
            return false;
        }
        for _ in 0..most {
            match self.trainer.step() {
                TrainStep::Practised(Decision { from, action, outcome, life: ended, .. }) => {
                    self.run.swarm.record(&game, from, action, ended.map(|_| outcome));
                }
                TrainStep::Searched(probe) => {
                    self.run.search_trace.record(&probe, self.trainer.sweep())
                }
                TrainStep::Refined(shape) => {
                    (self.run.swarm, self.run.search_trace) = Default::default();
                    self.run.refined = REFINED_FRAMES;
                    self.emit(Event::Refined(shape));
                }
                TrainStep::Ended => self.end_run(),
            }
            if !self.trainer.is_short_of(until) {
                break;
            }
        }
        self.run.checksum = None;
        true
    }

    /// Lets one frame's worth of learning begin.
    pub(super) fn learning_frame(&mut self) {
        let (run, record) = (&mut self.run, &self.trainer.brain().record);
        run.pace.frame(record);
        run.refined = run.refined.saturating_sub(1);
        if matches!(self.trainer.stage(), Stage::Practising | Stage::Searching) {
            run.frames += 1;
        }
        if run.frames == FRAME_RATE {
            run.frames = 0;
            if self.app_data.curve.pass_second() {
                run.evaluation.get_or_insert_with(|| Evaluation::new(record.seed));
            }
        }
    }

    /// Whether the curve's latest point is still being measured.
    pub(super) fn is_evaluating(&self) -> bool {
        self.run.evaluation.is_some()
    }

    pub(super) fn progress(&mut self) -> Event {
        let brain = self.trainer.brain();
        let Record { decisions, deaths, .. } = brain.record;
        let checksum = *self.run.checksum.get_or_insert_with(|| checksum(brain.table.bytes()));
        Event::Progress { stage: self.stage(), decisions, deaths, checksum }
    }

    #[cold]
    fn end_run(&mut self) {
        (self.run.evaluation, self.reporting) =
            (Some(Evaluation::new(self.brain().record.seed)), true);
        let crowned = self.stage() == Stage::Proved;
        let is_news = crowned && !self.scores().of(self.game()).crowned;
        self.app_data.scores.raise(WorldScore { crowned, ..WorldScore::none(self.game()) });
        // A tour proves a world every two minutes, which is more often than the flash can bear.
        if is_news || self.plan() != Plan::Tour || self.saver.is_young(self.now) {
            self.saver.hurry(self.now);
        }
    }
}
