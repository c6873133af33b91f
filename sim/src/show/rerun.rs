//! A brain flying a written course, frame for frame as `replay` prints it.

use fledgling_app::app::{Edge, Millis, Mode};
use fledgling_app::screen::{BrainView, CurveView, GameView, Hud, Scene, View};
use fledgling_core::game::Frames;
use fledgling_core::game::classic::FRAME_RATE;
use fledgling_core::game::{Action, Gap, Listed, Play};
use fledgling_core::grid::{ClassicGrid, Grid};

use super::machine::Machine;
use super::session::Show;
use super::sheet::{self, Sheet};
use crate::agent::Agent;
use crate::flying::replay;

/// One flight, which a press starts again.
#[derive(Debug)]
pub struct Rerun<'a> {
    pipes: usize,
    /// What the bird does in each frame.
    actions: Vec<Action>,
    start: Play<Listed<'a>>,
    play: Play<Listed<'a>>,
    began: Millis,
    /// Frames since then, with any after the end of the flight.
    frames: usize,
    died: bool,
    /// What the app would show for this brain.
    view: GameView,
    curve: CurveView,
    map: BrainView,
}

impl<'a> Rerun<'a> {
    /// The flight of `agent`, whose grid this is, over `course`.
    pub fn new(agent: &Agent, grid: &ClassicGrid, course: &'a [Gap]) -> Self {
        let frames = replay(grid.game(), course, |at| Some(agent.brain.pilot(grid, at)));
        let start = Play::new(*grid.game(), Listed(course));
        let mut machine = Machine::new(Some(agent), 0);
        machine.check();
        let proved = machine.app.stage() == fledgling_core::train::Stage::Proved;
        Self {
            pipes: course.len(),
            actions: frames.map(|frame| frame.action).collect(),
            play: start.clone(),
            start,
            began: 0,
            frames: 0,
            died: false,
            view: GameView { crown: proved, ..machine.app.birds_game() },
            curve: machine.app.curve(),
            map: machine.app.brain_map(),
        }
    }

    fn view(&self) -> View {
        let since_end = self.frames.checked_sub(self.actions.len());
        let mut scene = Scene::of(&self.play);
        if since_end.is_some() && !self.died {
            // All that follows the last pipe is the game's placeholder.
            scene.pipes.truncate(1);
        }
        let crash = since_end.filter(|_| self.died);
        View::Game(GameView {
            scene,
            tick: self.frames.min(self.actions.len()) as u32,
            crash: crash.map(|since| since.min(GameView::CRASH_FRAMES.into()) as Frames),
            score: self.play.score,
            hud: Hud::Score,
            hint: None,
            ..self.view
        })
    }
}

impl Show for Rerun<'_> {
    fn button(&mut self, edge: Edge) {
        if edge.down {
            (self.play, self.died) = (self.start.clone(), false);
            (self.began, self.frames) = (edge.at, 0);
        }
    }

    fn advance(&mut self, now: Millis) {
        let due = ((now - self.began) * Millis::from(FRAME_RATE) / 1000) as usize;
        for &action in self.actions.iter().take(due).skip(self.frames) {
            self.died = self.play.step(action).died;
        }
        self.frames = due;
    }

    fn mode(&self) -> Mode {
        Mode::Watching
    }

    fn sheet(&self) -> Sheet {
        let Self { pipes, play: Play { flight, score, .. }, .. } = self;
        let steps = self.actions.len();
        let map = BrainView {
            frames_left: flight.frames_left,
            clearance: flight.clearance(),
            ..self.map.clone()
        };
        let progress = if self.frames < steps {
            "Flying the course".to_owned()
        } else if self.died {
            format!("Died at step {steps}")
        } else {
            format!("Cleared the course at step {steps}")
        };
        Sheet {
            screen: sheet::draw(self.view()),
            charts: sheet::charts(self.curve, map),
            status: format!("{progress}: score {score} of {pipes}."),
            keys: vec![("Space", "fly it again")],
            ..Sheet::default()
        }
    }
}
