//! The app's state, as the plain data that `screen` draws.

use core::array;

use super::player::Phase;
use super::{Activity, App, Millis, Page};
use crate::game::classic::{
    Bird, DANGER, FLAP, Flight, GRAVITY, PIPE_SPACING, Speed, safe_heights,
};
use crate::game::{Action, Gap};
use crate::learn::{Grid, Learner};
use crate::screen::{
    self, BrainView, Choice, CurveView, Drift, GameView, Hint, MenuView, Picture, Pilot,
    ResultView, Scene, View,
};
use crate::train::Stage;

/// The two hints take turns at this rate.
const HINT_EVERY: Millis = 3000;
/// The picture moves by a pixel this often, so that nothing burns in.
const DRIFT_EVERY: Millis = 60_000;
/// The map is one slice of the table: for the middle gap…
const MAP_GAP: Gap = Gap(53);
/// …and for a bird that has begun to fall, 25 frames after a flap.
const MAP_SPEED: Speed = Speed::from_bits(FLAP.to_bits() + 25 * GRAVITY.to_bits());

impl<B: AsRef<[u8]> + AsMut<[u8]>> App<'_, B> {
    /// What the screen should show now.
    pub fn picture(&self) -> Picture {
        let hold = self.button.hold_percent(self.now);
        let view = match &self.activity {
            Activity::Watching => View::Game(self.birds_game()),
            Activity::Playing(player) if player.phase == Phase::Over => View::Result(ResultView {
                score: player.play.score,
                best: self.bests.human,
                bird_best: self.bests.bird,
                record: player.is_record(),
                hold,
            }),
            Activity::Playing(player) => View::Game(GameView {
                scene: Scene::of(&player.play),
                crash: if let Phase::Crashing(since) = player.phase { Some(since) } else { None },
                pilot: Pilot::You,
                badge: false,
                score: player.play.score,
                best: self.bests.human,
                hint: (player.phase == Phase::Ready).then_some(Hint::Flap),
                ..self.birds_game()
            }),
            Activity::Browsing { menu, .. } => match menu.list() {
                Some(list) => View::Menu(MenuView { hold, ..list }),
                None if menu.page == Page::Curve => {
                    View::Curve(CurveView { hint: true, ..self.curve() })
                }
                None => View::Brain(BrainView { hint: true, ..self.brain_map() }),
            },
        };
        let places = Drift::MAX + 1;
        let place = (self.now / DRIFT_EVERY % u64::from(places * places)) as u8;
        // Both ways at once, or a line of text would stay on the same rows for minutes.
        Picture { view, drift: Drift { x: (place + place / places) % places, y: place % places } }
    }

    /// The learning curve.
    pub fn curve(&self) -> CurveView {
        self.history.view(&self.brain().record)
    }

    /// Where the bird would flap, around a gap.
    pub fn brain_map(&self) -> BrainView {
        let (grid, table) = (self.trainer.grid(), &self.brain().table);
        let safe = safe_heights(MAP_GAP);
        let column = |left| {
            array::from_fn(|row| {
                let clearance = BrainView::TOP - BrainView::ROW_HEIGHT * (2 * row as i32 + 1) / 2;
                let bird = Bird { y: safe.end() - clearance, speed: MAP_SPEED };
                // No living bird is inside a pipe. The grid would answer for the nearest that is not.
                if left <= DANGER && !safe.contains(&bird.y) {
                    return Choice::default();
                }
                let cell = grid.cell(&Flight { bird, left, gap: MAP_GAP });
                match table.greedy(cell) {
                    _ if table.best(cell).is_negative() => Choice::Doomed,
                    Action::Flap => Choice::Flap,
                    Action::Glide => Choice::Glide,
                }
            })
        };
        let flight = match &self.activity {
            Activity::Browsing { stand_in, .. } => &stand_in.play.flight,
            _ => &self.bird.play.flight,
        };
        BrainView {
            columns: (1..=PIPE_SPACING).rev().step_by(grid.period().into()).map(column).collect(),
            left: flight.left,
            clearance: flight.clearance(),
            hint: false,
        }
    }

    fn birds_game(&self) -> GameView {
        let record = &self.brain().record;
        let first_hint = (self.now / HINT_EVERY).is_multiple_of(2);
        GameView {
            scene: Scene::of(&self.bird.play),
            tick: self.frames as u32,
            crash: self.bird.crash,
            pilot: if record.learner == Learner::Paper { Pilot::Paper } else { Pilot::Bird },
            badge: self.bird.badge,
            score: self.bird.play.score,
            best: self.bests.bird,
            lives: record.deaths,
            stage: Some(match self.trainer.stage() {
                Stage::Practising { percent } => screen::Stage::Practising(percent),
                Stage::Searching { percent, .. } => screen::Stage::Searching(percent),
                Stage::Proved => screen::Stage::Proved,
            }),
            hint: Some(if first_hint { Hint::TakeOver } else { Hint::Menu }),
            hold: self.button.hold_percent(self.now),
        }
    }
}
