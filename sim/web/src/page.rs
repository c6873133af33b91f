//! The app behind the page.

use std::array;
use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};
use fledgling::agent::Agent;
use fledgling::agent::flash::{BoardModel, MOST_MIB, open, to_uf2};
use fledgling::games::{self, world_settings};
use fledgling::proving::{Possibility, solve};
use fledgling::show::{Clock, Effort, Input, Machine, Session};
use fledgling_app::app::{App, Command, Mode};
use fledgling_app::save::{Plan, Scores, checksum};
use fledgling_core::game::World;
use fledgling_core::game::classic::Classic;
use fledgling_core::learn::Record;

use crate::address::RunSpec;
use crate::protocol::{Action, Answer, Format, Range, Report, Request, Score, Setup};
use crate::words::{Standing, gesture};

const MOST_FILE_BYTES: u64 = MOST_MIB << 20;
/// The solver's answers, by their numbers.
const POSSIBILITIES: [Possibility; 3] =
    [Possibility::Possible, Possibility::Impossible, Possibility::Undecided];

/// Answers a request in JSON, with JSON: `{"Ok": answer}` or `{"Err": "reason"}`. Files and frames go
/// beside them, as bytes. `page` is empty until the request to start.
pub fn answer(
    page: &mut Option<Page>,
    clock: Clock,
    json: &[u8],
    bytes: &[u8],
) -> (Vec<u8>, Vec<u8>) {
    let mut out = Vec::new();
    let request = serde_json::from_slice(json).ok().context("the request makes no sense");
    let answer = request.and_then(|request| match request {
        Request::Start { query, seed } => {
            let usual = RunSpec::usual(seed.into());
            let asked = usual.with(&query);
            let RunSpec { world, learner, seed } = *asked.as_ref().unwrap_or(&usual);
            let mut machine = Machine::new(None, seed);
            machine.app.learn(Classic::new(world), learner, seed)?;
            *page = Some(Page::new(machine, clock));
            Ok(Answer::Setup(setup(asked.err())))
        }
        Request::Open => {
            let agent = read_brain(bytes)?;
            // The old app goes first, so that the new one can have its memory.
            let before = page.take().map(|page| page.session.show.app.header());
            let mut header = agent.header();
            header.bring(before.as_ref());
            let agent = Agent { app_data: header.app_data, ..agent };
            *page = Some(Page::new(Machine::new(Some(&agent), header.record.seed), clock));
            Ok(Answer::Nothing)
        }
        Request::Solve(game) => {
            let found = solve(game.try_into()?, || ControlFlow::Continue(()));
            let number = POSSIBILITIES.iter().position(|&it| it == found);
            Ok(Answer::Possibility(number.context("the solver has a new answer")? as u8))
        }
        _ => page.as_mut().context("the app has not started")?.handle(request, &mut out),
    });
    let json = serde_json::to_vec(&answer.map_err(|error| format!("{error:#}")));
    (json.unwrap_or_default(), out)
}

/// The brain in a file, if the app can show it.
fn read_brain(file: &[u8]) -> Result<Agent> {
    ensure!(file.len() as u64 <= MOST_FILE_BYTES, "it is too large: the limit is {MOST_MIB} MiB");
    let agent = open(file)?;
    ensure!(
        agent.game.classic().is_some(),
        "it is a brain for the {} game, which only the command line plays",
        games::name(agent.game)
    );
    Ok(agent)
}

fn setup(problem: Option<anyhow::Error>) -> Setup {
    let (whole, in_units) = (World::CLASSIC.settings(), world_settings(World::CLASSIC));
    let range = |index: usize| {
        let (min, max) = World::RANGES[index].clone().into_inner();
        Range { min, max, scale: (f64::from(whole[index]) / in_units[index].1) as u16 }
    };
    let problem = problem.map(|error| {
        format!(
            "This address cannot be used, because {error:#}. Here is the classic world instead."
        )
    });
    Setup { ranges: array::from_fn(range), most_file_bytes: MOST_FILE_BYTES, problem }
}

/// The app, and what has been worked out about its run.
#[derive(Debug)]
pub struct Page {
    session: Session<Machine>,
    solved: Option<(Classic, Possibility)>,
    /// A finished run, and its table's checksum. For the largest that takes a good part of a second.
    summed: Option<((Classic, Record), u32)>,
}

impl Page {
    fn new(mut machine: Machine, clock: Clock) -> Self {
        machine.effort = Effort::Time(clock);
        Self { session: Session::new(machine), solved: None, summed: None }
    }

    fn handle(&mut self, request: Request, out: &mut Vec<u8>) -> Result<Answer> {
        match request {
            Request::Tick(elapsed) => {
                self.session.tick(elapsed.into());
                return Ok(Answer::Report(Box::new(self.report(out))));
            }
            Request::Key(key) => {
                Input::of_key(key).into_iter().for_each(|it| _ = self.session.input(it))
            }
            Request::Act(Action::Release) => {
                _ = self.session.input(Input::Command(Command::Release))
            }
            Request::Act(Action::LearnAgain) => self.resumed().learn_again(),
            Request::Act(Action::Challenge) => {
                self.resumed().challenge();
            }
            Request::Act(Action::Tour) => match self.resumed() {
                app if app.plan() == Plan::Tour => app.set_world(app.game().world),
                app => app.tour(),
            },
            Request::Visit(game) => {
                let world = Classic::try_from(game)?.world;
                self.resumed().set_world(world);
            }
            Request::Keep(stored) => {
                let mut scores = Scores::default();
                stored
                    .into_iter()
                    .flat_map(Score::try_into)
                    .for_each(|score| _ = scores.raise(score));
                self.session.show.app.keep_scores(&scores);
            }
            Request::Export(format) => *out = self.export(format)?,
            Request::Solved(game, number) => {
                self.solved =
                    Some(game.try_into()?).zip(POSSIBILITIES.get(usize::from(number)).copied());
            }
            Request::Start { .. } | Request::Open | Request::Solve(_) => {}
        }
        Ok(Answer::Nothing)
    }

    /// The app, no longer paused: a person has asked to see something new.
    fn resumed(&mut self) -> &mut App<Vec<u8>> {
        self.session.resume();
        &mut self.session.show.app
    }

    fn export(&self, format: Format) -> Result<Vec<u8>> {
        let app = &self.session.show.app;
        let agent = Agent::from_parts(&app.header(), app.brain().table.bytes())?;
        match format {
            Format::Brain => Ok(agent.to_save()),
            Format::Pico => to_uf2(&agent, BoardModel::Pico),
            Format::Pico2 => to_uf2(&agent, BoardModel::Pico2),
        }
    }

    /// All that the page shows. The screen and the two charts are added to `frames`.
    fn report(&mut self, frames: &mut Vec<u8>) -> Report {
        let sheet = self.session.sheet();
        for frame in [&sheet.screen].into_iter().chain(&sheet.charts) {
            frames.extend(frame.bytes());
        }
        let app = &self.session.show.app;
        let (game, record, header) = (app.game(), app.brain().record, app.header());
        let possibility = self.solved.filter(|(solved, _)| *solved == game).map(|(_, it)| it);
        let standing = Standing { header: &header, stage: app.stage(), possibility };
        self.summed = self.summed.filter(|(run, _)| *run == (game, record)).or_else(|| {
            standing.is_over().then(|| ((game, record), checksum(app.brain().table.bytes())))
        });
        let run = RunSpec { world: game.world, learner: record.learner, seed: record.seed };
        let is_usual = !game.fixed_gap && record.rule == record.learner.rule();
        let repeatable =
            (is_usual && app.plan() != Plan::Brought && run.has_address()).then_some(run);
        let (title, story) = standing.story();
        Report {
            title,
            story,
            caption: sheet.caption,
            gesture: gesture(app.mode(), self.session.is_paused()),
            banner: sheet.banner,
            verdict: standing.verdict(),
            fit: standing.fit(),
            paused: self.session.is_paused(),
            fast: self.session.is_fast(),
            touring: app.plan() == Plan::Tour,
            watching: app.mode() == Mode::Watching,
            game: game.into(),
            in_doubt: possibility.is_none() && self.session.show.is_in_doubt(),
            address: repeatable.as_ref().map(RunSpec::query),
            command: repeatable.as_ref().map(RunSpec::command),
            file_stem: format!("{}-{}", game.world.name().unwrap_or("custom"), record.seed),
            seed: record.seed.to_string(),
            decisions: record.decisions,
            crashes: record.deaths,
            mended: record.mended,
            table_bytes: header.table_bytes(),
            checksum: self.summed.map(|(_, sum)| sum),
            scores: app.listed_scores().map(Score::from).collect(),
        }
    }
}
