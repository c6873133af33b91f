//! `fledgling train`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use fledgling_core::learn::{Learner, Life};

use super::options::{self, DEFAULT_SEED, LearningOptions};
use super::outputs::Outputs;
use super::{console, info};
use crate::agent::Agent;
use crate::files::{BrainFile, Content, Output, Source, read_brain};
use crate::flying::SLICE;
use crate::games;
use crate::lab::plot_curve;
use crate::proving::Possibility;
use crate::training::{self, End, Limit, RunCurve};

/// The exit code for a world in which no bird can live for ever.
const IMPOSSIBLE: u8 = 1;

const EXAMPLES: &str = "\
Examples:
  fledgling train --out bird.brain
  fledgling train --world heavy --gap 38
  fledgling train --game text --learner sarsa --episodes 100000 --curve sarsa.csv
  fledgling train --learner paper --decisions 5000000 --out paper.brain --plot paper.svg
  fledgling train --from paper.brain --out paper.brain

Ctrl-C ends the run early, and still writes its files.
Exit codes: 0 proved, or not proved; 1 no bird can live in this world; 2 an error.";

/// Learn a table, until the bird is proved immortal or a limit is met
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Train {
    /// The learner [default: fledgling]
    #[arg(long, value_name = "L", value_parser = options::learner())]
    learner: Option<Learner>,
    /// What the pipes and the exploration are drawn from [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many practice lives
    #[arg(long, value_name = "N", conflicts_with = "decisions")]
    episodes: Option<u64>,
    /// Stop after this many decisions [default: 300 million for fledgling, else 20 million]
    #[arg(long, value_name = "N")]
    decisions: Option<u64>,
    /// Go on from this brain or flash dump, with its game, learner and seed
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Write the brain here. Without this, it is not kept
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a row for each practice life: episode,score,steps,reward
    #[arg(long, value_name = "CSV")]
    curve: Option<PathBuf>,
    /// Draw the learning curve: pipes a life against decisions
    #[arg(long, value_name = "SVG")]
    plot: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    learning: LearningOptions,
    #[command(flatten)]
    outputs: Outputs,
}

impl Train {
    pub fn run(mut self) -> Result<ExitCode> {
        let (mut agent, source) = match &self.from {
            Some(from) => self.resume(from).map(|(agent, source)| (agent, Some(source)))?,
            None => {
                let learner = self.learner.unwrap_or(Learner::Fledgling);
                let seed = self.seed.unwrap_or(DEFAULT_SEED);
                (
                    Agent::blank(self.learning.game.game()?, learner, self.learning.observe, seed)?,
                    None,
                )
            }
        };
        agent.set_rule(self.learning.rule.over(agent.brain.record.rule))?;
        ensure!(
            self.out.as_ref().and_then(|out| out.extension()).is_none_or(|ending| ending != "uf2"),
            "--out writes a plain brain, which a board cannot take: give it another name, and \
             then use `fledgling export --uf2`"
        );
        console::catch_interrupts()?;
        let (from, content) =
            (self.from.as_deref().zip(source), Content::Save(agent.app_data.scores));
        let out = self.out.as_deref().map(|path| self.outputs.brain(path, content, from));
        let mut out = out.transpose()?.unwrap_or(BrainFile::NOWHERE);
        let curve = self.curve.as_deref().map(|path| self.outputs.create(path, Content::Other));
        let mut curve = curve.transpose()?;
        let plot = self.plot.as_deref().map(|path| self.outputs.create(path, Content::Other));
        let plot = plot.transpose()?;
        let mut points =
            plot.as_ref().map(|_| RunCurve::starting(&agent.brain)).unwrap_or_default();

        // Each file is written even if another could not be.
        let end = self.train(&mut agent, curve.as_mut(), &mut points);
        if matches!(end, Ok(End::Impossible)) {
            console::note(format_args!(
                "Impossible: no bird can live for ever in {}. Whatever it does, some course kills \
                 it, so no brain is written.",
                games::describe(agent.game)
            ));
            return Ok(ExitCode::from(IMPOSSIBLE));
        }
        let stored = out.store(&agent);
        let end = end.and_then(|end| curve.map_or(Ok(()), Output::commit).map(|()| end));
        let drawn = plot.map(|plot| plot.commit_bytes(plot_curve(&agent, &points)?.as_bytes()));
        let end = end.and_then(|end| drawn.transpose().map(|_| end));
        // A closed pipe ends a curve quietly, but a brain that nobody took is lost.
        stored.map_err(|error| anyhow!("the brain is not saved: {error:#}"))?;
        out.ensure_unmoved()?;
        let end = match end {
            Err(error) if console::is_closed_pipe(&error) => End::Stopped,
            end => end?,
        };
        if let Some(caveat) = self.caveat(&agent, end) {
            console::note(caveat);
        }
        self.outputs.print(console::format(&info::fields(&agent), self.json))?;
        Ok(ExitCode::SUCCESS)
    }

    fn resume(&self, from: &Path) -> Result<(Agent, Source)> {
        let (agent, source) = read_brain(from)?;
        let (name, record) = (from.display(), &agent.brain.record);
        self.learning.game.check_against(agent.game, from)?;
        ensure!(
            self.learner.is_none_or(|learner| learner == record.learner),
            "{name} belongs to the {} learner, and no other can use its table: leave out --learner",
            record.learner.name()
        );
        ensure!(
            self.seed.is_none_or(|seed| seed == record.seed),
            "{name} has seed {}, which a resumed brain keeps: leave out --seed",
            record.seed
        );
        ensure!(
            self.learning.observe.is_none_or(|observe| observe.name() == agent.grid.name()),
            "{name} was learned under the {} grid, and is read under no other: leave out --observe",
            agent.grid.name()
        );
        Ok((agent, source))
    }

    fn train(
        &self,
        agent: &mut Agent,
        mut curve: Option<&mut Output>,
        points: &mut RunCurve,
    ) -> Result<End> {
        let start = agent.brain.record;
        let decisions = self.decisions.unwrap_or(training::default_decisions(start.learner));
        let (limit, bar) = match self.episodes {
            Some(count) => (Limit::Episodes(count), console::progress_bar(count, "episodes")),
            None => (Limit::Decisions(decisions), console::progress_bar(decisions, "decisions")),
        };
        let mut write_row = |row: std::fmt::Arguments| match &mut curve {
            Some(curve) => curve.write_with(|file| Ok(writeln!(file, "{row}")?)),
            None => Ok(()),
        };
        write_row(format_args!("episode,score,steps,reward"))?;

        let (mut episodes, mut shown, mut written) = (0, start.decisions, Ok(()));
        let mut blank_at = start.blank_at;
        let end = training::train_with_curve(agent, limit, points, |record, episode| {
            if let Some(Life { score, steps, reward }) = episode {
                episodes += 1;
                written = write_row(format_args!("{episodes},{score},{steps},{reward}"));
            }
            if record.blank_at > blank_at {
                blank_at = record.blank_at;
                let note = format!(
                    "The grid is too coarse: starting again on a finer one, at decision {blank_at}."
                );
                bar.suspend(|| console::note(note));
            }
            if record.decisions.saturating_sub(shown) >= SLICE {
                shown = record.decisions;
                let done = if self.episodes.is_some() { episodes } else { shown - start.decisions };
                bar.set_position(done);
                bar.set_message(format!("best {}", record.best_score));
            }
            let stop = written.is_err() || console::interrupted();
            if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        written.map(|()| end)
    }

    /// What the user should know about how a run ended, if anything.
    fn caveat(&self, agent: &Agent, end: End) -> Option<&'static str> {
        match end {
            End::AlreadyProved => Some("This brain is already proved: it has nothing to learn."),
            End::Proved => (self.episodes.is_some() || self.curve.is_some())
                .then_some("Only practice lives are episodes. The search went on to the proof."),
            End::Stopped => Some("Interrupted. This is the brain as it stood."),
            End::EndlessEpisode => {
                Some("Stopped at the limit on decisions: no episode was ending.")
            }
            End::Limit => (agent.brain.record.seeks_proof())
                .then_some("Not proved: stopped at the limit, before a proof."),
            End::Impossible => None,
            End::TooCoarse(Possibility::Possible) => Some(
                "Not proved: some bird can live for ever in this world, but even the finest grid \
                 is too coarse to learn it.",
            ),
            End::TooCoarse(_) => Some(
                "Not proved: even the finest grid is too coarse. Whether any bird can live for \
                 ever in this world is undecided.",
            ),
            End::Undecided => {
                Some("Not proved: the search met its limit, and found no course that kills.")
            }
            End::GaveUp => Some(
                "Not proved: a course kills this bird, and its rule learns nothing from flying it, \
                 so it has given up. Try --learner q.",
            ),
        }
    }
}
