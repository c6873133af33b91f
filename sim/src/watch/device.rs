//! The board's app, with a file in place of its flash.

use anyhow::{Context, Result};
use fledgling_app::app::{App, Edge, Millis, Mode};
use fledgling_app::save::Header;

use super::feasibility::Feasibility;
use crate::agent::Agent;
use crate::files::BrainFile;
use crate::show::{Machine, Sheet, Show};

/// The app, and where its brain is kept.
#[derive(Debug)]
pub struct Device {
    /// The app.
    pub machine: Machine,
    file: BrainFile,
    /// Why the last save failed, if it did.
    failure: Option<anyhow::Error>,
    feasibility: Feasibility,
}

impl Device {
    /// Resumes `agent`, which must be for a classic game, or starts the tour from `seed`.
    pub fn new(agent: Option<&Agent>, seed: u64, file: BrainFile) -> Self {
        Self {
            machine: Machine::new(agent, seed),
            file,
            failure: None,
            feasibility: Feasibility::default(),
        }
    }

    /// Whether it has turned out that no bird can live for ever in this world.
    pub fn is_impossible(&self) -> bool {
        self.feasibility.rules_out(self.app().game())
    }

    /// The app.
    pub fn app(&self) -> &App<Vec<u8>> {
        &self.machine.app
    }

    /// Saves whatever is unsaved, and gives a last word on the brain.
    pub fn finish(mut self) -> Result<String> {
        if let Some(header) = self.app().unsaved() {
            let saved = store(&mut self.file, &header, self.machine.app.brain().table.bytes());
            saved.context("the brain is not saved")?;
        }
        self.file.ensure_unmoved()?;
        Ok(self.describe())
    }

    fn describe(&self) -> String {
        let limit =
            if self.is_impossible() { "No bird can live for ever in this world. " } else { "" };
        format!("{limit}Seed {}. {}", self.app().brain().record.seed, self.file)
    }
}

fn store(file: &mut BrainFile, header: &Header, table: &[u8]) -> Result<()> {
    file.store(&Agent::from_parts(header, table)?)
}

impl Show for Device {
    fn button(&mut self, edge: Edge) {
        self.machine.button(edge);
    }

    fn advance(&mut self, now: Millis) {
        if self.machine.is_in_doubt() {
            self.feasibility.ask(self.app().game());
        }
        let store = |header: &_, table: &_| store(&mut self.file, header, table);
        if let Some(saved) = self.machine.advance_saving(now, store) {
            self.failure = saved.err();
        }
    }

    fn next_world(&mut self) {
        self.machine.next_world();
    }

    fn mode(&self) -> Mode {
        self.machine.mode()
    }

    fn sheet(&self) -> Sheet {
        Sheet {
            status: match &self.failure {
                Some(failure) => format!("Not saved: {}", failure.root_cause()),
                None => self.describe(),
            },
            alarm: self.failure.is_some() || self.file.has_moved() || self.is_impossible(),
            ..self.machine.sheet()
        }
    }
}
