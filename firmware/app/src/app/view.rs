//! The app's state, as the plain data that `screen` draws.

use fledgling_core::game::classic::{FRAME_RATE, Flight};
use fledgling_core::game::{Course, Frames};
use fledgling_core::learn::Learner;
use fledgling_core::train::Stage;

use super::event::Page;
use super::itinerary::ITINERARY as TOUR;
use super::run::{Autopilot, BrainMap, Memory, Run, Standing};
use super::time::{Clock, Millis};
use super::tour::Tour;
use super::ui::{Activity, Challenge, Facts, Phase, Player, Ui};
use crate::save::Plan;
use crate::screen::{
    BrainView, Card, CardView, CrownsView, CurveView, Drift, GameView, Hint, Hud, Knowledge,
    Picture, Pilot, Placing, ResultView, Scene, View,
};

/// The picture moves by a pixel this often, so that nothing burns in.
const DRIFT_EVERY: Millis = 60_000;
/// The frames for which each hint is up.
const HINT_FRAMES: u32 = 3 * FRAME_RATE;

/// The hints that take turns in each stage.
const PRACTISING: &[Hint] = &[Hint::Swarm, Hint::Lesson, Hint::Swarm, Hint::TakeOver, Hint::Menu];
const SEARCHING: &[Hint] = &[Hint::Hunt, Hint::Mend, Hint::Goal, Hint::TakeOver];
const PROVED: &[Hint] = &[Hint::Proof, Hint::Challenge, Hint::LearnAgain, Hint::TakeOver];
const UNPROVED: &[Hint] = &[Hint::TooHard, Hint::Menu, Hint::TooHard, Hint::TakeOver];

/// Which hint is up. Each stage starts with its own first.
#[derive(Debug, Default)]
pub(super) struct Hints {
    stage: Option<Stage>,
    frames: u32,
}

impl Hints {
    /// Counts a frame in which the hint could be read.
    pub fn frame(&mut self, stage: Stage) {
        let is_same = self.stage.replace(stage) == Some(stage);
        self.frames = if is_same { self.frames.wrapping_add(1) } else { 0 };
    }

    fn of(&self, hints: &[Hint]) -> Hint {
        hints[(self.frames / HINT_FRAMES) as usize % hints.len()]
    }
}

pub fn picture(
    ui: &Ui,
    facts: &Facts<impl Memory>,
    clock: &Clock,
    hints: &Hints,
    tour: &Tour,
) -> Picture {
    Viewer { ui, facts, clock, hints, tour }.picture()
}

pub fn curve(run: &Run<impl Memory>) -> CurveView {
    let record = run.record();
    let proved = run.trainer().stage() == Stage::Proved;
    CurveView {
        curve: *run.curve(),
        proved,
        crashes: record.deaths,
        mended: record.mended,
        seed: record.seed,
        hint: false,
    }
}

pub fn flight(_: &Ui, run: &Run<impl Memory>) -> Flight {
    run.bird().decided
}

pub struct Viewer<'a, B> {
    pub ui: &'a Ui,
    pub facts: &'a Facts<'a, B>,
    pub clock: &'a Clock,
    pub hints: &'a Hints,
    pub tour: &'a Tour,
}

impl<B: Memory> Viewer<'_, B> {
    fn crowns(&self, sheet: usize) -> CrownsView {
        let listed = || self.facts.records.listed();
        CrownsView {
            rows: listed().skip(sheet * CrownsView::ROWS).take(CrownsView::ROWS).collect(),
            won: listed().filter(|score| score.crowned).count(),
            worlds: listed().count(),
            more: listed().count() > (sheet + 1) * CrownsView::ROWS,
        }
    }

    /// What the screen should show now.
    pub fn picture(&self) -> Picture {
        let hold = self.ui.hold_percent(self.clock.now());
        let view = match self.ui.activity() {
            Activity::Watching => View::Game(self.birds_game()),
            Activity::Reading(card, age) => View::Card(self.card(*card, *age)),
            Activity::Racing(player) if player.phase == Phase::Over => View::Result(ResultView {
                score: player.play.score,
                best: self.facts.records.here().bests.human,
                bird_best: self.facts.records.here().bests.bird,
                record: player.is_record(),
                hold,
            }),
            Activity::Racing(player) => View::Game(self.players_game(player)),
            Activity::Placing(challenge) => View::Game(self.placed_game(challenge)),
            Activity::Browsing(menu) => match (menu.listing(), menu.page()) {
                (Some(list), _) => View::Menu(list),
                (_, Page::Crowns) => View::Crowns(self.crowns(menu.selected())),
                (_, Page::Curve) => View::Curve(CurveView { hint: true, ..curve(self.facts.run) }),
                _ => View::Brain(BrainView {
                    hint: true,
                    ..BrainMap::new(self.facts.run.trainer(), flight(self.ui, self.facts.run))
                        .view()
                }),
            },
        };
        let places = Drift::MAX + 1;
        let place = (self.clock.now() / DRIFT_EVERY % u64::from(places * places)) as u8;
        // Both ways at once, or a line of text would stay on the same rows for minutes.
        Picture {
            view,
            hold,
            drift: Drift { x: (place + place / places) % places, y: place % places },
        }
    }

    /// The bird's own game, even while something else is on screen.
    pub fn birds_game(&self) -> GameView {
        let (record, run) = (self.facts.run.record(), &self.facts.run.show);
        let leaving = (self.facts.plan == Plan::Tour && self.facts.run.standing().is_over())
            .then(|| u32::from(self.tour.left()).div_ceil(FRAME_RATE) as u8);
        let (hud, hints) = match self.facts.run.trainer().stage() {
            Stage::Checking => (Hud::Checking, &[Hint::Check][..]),
            Stage::Practising | Stage::Relearning => {
                let percent = record.practice_percent();
                let percent = record.seeks_proof().then_some(percent as u8);
                (
                    Hud::Practising { percent, crashes: record.deaths, pipes: record.pipes },
                    PRACTISING,
                )
            }
            Stage::Searching => (
                Hud::Searching(
                    run.search_trace.view(self.facts.run.trainer().sweep(), record.mended),
                ),
                SEARCHING,
            ),
            Stage::Proved if self.facts.run.bird().crown => (Hud::Proved { leaving }, PROVED),
            // The proof does not cover this bird yet, and so the screen promises nothing.
            Stage::Proved => (Hud::Checking, &[Hint::Goal][..]),
            Stage::Unproved(_) => (Hud::Unproved { leaving }, UNPROVED),
        };
        let is_refined = run.refined > 0 && !self.facts.run.standing().is_over();
        let hint = if is_refined { Hint::Refined } else { self.hints.of(hints) };
        let mut view = self.flown_by(self.facts.run.bird(), hud, hint);
        match self.facts.run.trainer().stage() {
            Stage::Practising | Stage::Relearning => view.scene.specks.extend(run.swarm.specks()),
            Stage::Searching => view.scene.specks.extend(run.search_trace.specks()),
            Stage::Checking | Stage::Proved | Stage::Unproved(_) => {}
        }
        view
    }

    fn flown_by<C: Course + Clone>(&self, bird: &Autopilot<C>, hud: Hud, hint: Hint) -> GameView {
        let is_textbook = self.facts.run.record().learner != Learner::Fledgling;
        GameView {
            scene: Scene::of(&bird.play),
            tick: self.clock.played() as u32,
            crash: bird.crash,
            pilot: if is_textbook { Pilot::Textbook } else { Pilot::Bird },
            crown: bird.crown,
            score: bird.play.score,
            best: self.facts.records.here().bests.bird,
            hud,
            hint: Some(hint),
            hold: self.ui.hold_percent(self.clock.now()),
        }
    }

    fn players_game(&self, player: &Player) -> GameView {
        GameView {
            scene: Scene::of(&player.play),
            tick: self.clock.played() as u32,
            crash: if let Phase::Crashing(since) = player.phase { Some(since) } else { None },
            pilot: Pilot::You,
            crown: false,
            score: player.play.score,
            best: self.facts.records.here().bests.human,
            hud: Hud::Score,
            hint: (player.phase == Phase::Ready).then_some(Hint::Flap),
            hold: self.ui.hold_percent(self.clock.now()),
        }
    }

    fn placed_game(&self, challenge: &Challenge) -> GameView {
        let hint = match challenge.placing {
            _ if challenge.bird.crash.is_some() => Hint::Won,
            Placing::First | Placing::Next => Hint::Place,
            Placing::Placed => Hint::Placed,
        };
        self.flown_by(&challenge.bird, Hud::Placing(challenge.placing), hint)
    }

    fn card(&self, card: Card, age: Frames) -> CardView {
        let (game, record) = (self.facts.run.game(), self.facts.run.record());
        let knowledge = match self.facts.run.trainer().stage() {
            _ if self.facts.run.standing() == Standing::Blank => Knowledge::Nothing,
            _ if self.facts.run.bird().crown => Knowledge::Proved,
            Stage::Checking => Knowledge::Unchecked,
            _ => Knowledge::Some,
        };
        CardView {
            card,
            age,
            game,
            knowledge,
            stop: TOUR.place(game.world).filter(|_| self.facts.plan == Plan::Tour),
            next: TOUR.after(game.world).next().unwrap_or(game.world),
            crashes: record.deaths,
            mended: record.mended,
        }
    }
}
