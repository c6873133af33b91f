//! `fledgling info`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fledgling_app::save::{GameId, checksum};
use fledgling_core::learn::{Brain, Fraction, StepSize};
use serde_json::{Value, json};

use super::console;
use crate::agent::{Agent, AnyGrid};
use crate::files::read_brain;
use crate::flying::{QUICK_PIPES, fly_afresh};
use crate::{games, with_grid};

const EXAMPLES: &str = "\
Examples:
  fledgling info bird.brain
  picotool save --all flash.bin && fledgling info flash.bin --json";

/// Show a brain's game, learner and history, and how it flies
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Info {
    /// A brain, or a dump of the board's flash
    file: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let (agent, _) = read_brain(&self.file)?;
        console::report(&fields(&agent), self.json)
    }
}

/// What `info` and `train` say of a brain.
pub fn fields(agent: &Agent) -> Value {
    let (Agent { game, grid, brain, .. }, bests) = (agent, agent.header().bests());
    let Brain { record, table, .. } = brain;
    let afresh = with_grid!(grid, |grid| fly_afresh(grid, brain, QUICK_PIPES));
    let (step_rule, step_size) = match record.rule.step {
        StepSize::Constant(size) => ("constant", decimal(size)),
        StepSize::Visits => ("visits", None),
        StepSize::WorstCase(size) => ("worst-case", decimal(size)),
    };
    let mut fields = json!({
        "game": games::name(*game),
        "learner": record.learner.name(),
        "seed": record.seed,
        "decisions": record.decisions,
        "deaths": record.deaths,
        "pipes": record.pipes,
        "mended": record.mended,
        "best_score": record.best_score,
        "fresh_pipes": afresh.pipes,
        "fresh_deaths": afresh.deaths,
        "pipes_a_life": (afresh.mean_score() * 100.0).round() / 100.0,
        "bird_best": bests.bird,
        "human_best": bests.human,
        "immortal": record.claim == fledgling_core::learn::Claim::Proved,
        "step_rule": step_rule,
        "step_size": step_size,
        "discount": decimal(record.rule.discount),
        "epsilon": decimal(record.rule.exploration),
        "alive_reward": record.rule.alive,
        "death_reward": record.rule.death,
        "grid": grid.name(),
        "cells": table.cells(),
        "value_bits": table.width().bits(),
        "table_bytes": table.bytes().len(),
        "table_checksum": checksum(table.bytes()),
    });
    if let Some(game) = game.classic() {
        fields["world"] = game.world.name().into();
        for (name, value) in games::world_settings(game.world) {
            fields[name] = if value.fract() == 0.0 { (value as u16).into() } else { value.into() };
        }
    }
    if let AnyGrid::Classic(grid) = grid {
        fields["period"] = grid.period().into();
    }
    if let GameId::Text { height, width, gap } = *game {
        for (name, size) in [("height", height), ("width", width), ("gap", gap)] {
            fields[name] = size.into();
        }
    }
    fields
}

/// The shortest decimal that gives this fraction back: 0.7, and not 0.70001220703125.
fn decimal(fraction: Fraction) -> Option<f64> {
    fraction.to_string().parse().ok()
}
