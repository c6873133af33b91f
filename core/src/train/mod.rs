//! From a blank table to a proof: practise, then search and drill until the search finds nothing.
//!
//! The table depends only on the seed and on the number of decisions, never on how the run is
//! sliced. So the board, which trains between frames, and the desktop agree bit for bit.

mod drill;

use drill::{Drill, Drilled};

use crate::game::classic::{Bird, Classic, Flight};
use crate::learn::{Brain, ClassicGrid, Episode, Grid, Practice, Record};
use crate::proof::{Exit, Finding, Search, Workspace};

/// Decisions of practice before the first search. By then the bird passes a few pipes a life,
/// and the search finds its remaining faults faster than chance does.
const PRACTICE: u64 = 60_000;
/// Pipes that a drill covers. A bird is often doomed by how it left the pipe before.
const DRILL_PIPES: usize = 2;

/// The workspace that the board and the desktop both train in. A search that fills it sends the
/// bird back to practice, so its size is part of what makes a seed reproducible.
pub type TrainerWorkspace = Workspace<[Exit; 6144]>;

/// How far a run has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stage {
    /// Flying random courses.
    Practising {
        /// How much of that is done, or `None` for a learner that practises for ever.
        percent: Option<u8>,
    },
    /// Looking for fatal courses, and drilling on them.
    Searching {
        /// Which search this is, from 1.
        round: u32,
        /// How much of it is done.
        percent: u8,
    },
    /// No course can kill the bird, and learning has stopped.
    Proved,
}

/// One resumable run of learning on the classic game.
///
/// A learner that [seeks no proof](crate::learn::Learner::seeks_proof) practises for ever.
#[derive(Debug)]
pub struct Trainer<'a, B> {
    brain: Brain<B>,
    grid: ClassicGrid,
    practice: Practice<Flight>,
    /// The count of decisions at which practice ends.
    practice_ends: u64,
    search: Search<'a>,
    /// Decisions of the search that are made but not yet counted: it flies a whole pipe at a time,
    /// but a slice can end anywhere.
    owed: u64,
    round: u32,
    drill: Option<Drill>,
}

impl<'a, B: AsRef<[u8]> + AsMut<[u8]>> Trainer<'a, B> {
    /// Starts or resumes the training of `brain`, whose table must be that of its learner's
    /// [`ClassicGrid`]. A resumed run begins a new life or a new search.
    pub fn new(game: Classic, brain: Brain<B>, workspace: &'a mut Workspace) -> Self {
        let grid = ClassicGrid::new(game, brain.record.learner);
        Self {
            grid,
            practice: Practice::new(&grid, &brain.record),
            practice_ends: practice_ends(&brain.record, 0),
            search: Search::new(grid, workspace),
            owed: 0,
            round: 1,
            drill: None,
            brain,
        }
    }

    /// Forgets everything, and begins again as the blank brain of `record`.
    ///
    /// # Panics
    ///
    /// If the table's memory is too small for that learner.
    pub fn start_over(&mut self, record: Record) {
        self.grid = ClassicGrid::new(*self.grid.game(), record.learner);
        self.brain.record = record;
        (self.owed, self.round) = (0, 1);
        self.practise_from_blank();
    }

    /// Trains until the brain has made `until` decisions in all, or is proved. It returns early
    /// when a practice life ends, with how that went.
    pub fn run(&mut self, until: u64) -> Option<Episode> {
        while self.brain.record.decisions < until && !self.brain.record.immortal {
            let record = &mut self.brain.record;
            if self.owed > 0 {
                let paid = self.owed.min(until - record.decisions);
                (self.owed, record.decisions) = (self.owed - paid, record.decisions + paid);
            } else if record.decisions < self.practice_ends {
                let until = until.min(self.practice_ends);
                if let Some(episode) = self.practice.run(&self.grid, &mut self.brain, until) {
                    return Some(episode);
                }
            } else if let Some(drill) = &mut self.drill {
                if let Some(end) = drill.run(&self.grid, &mut self.brain, until) {
                    self.end_drill(end);
                }
            } else {
                self.search(until);
            }
            // A proof counts from the moment that its last decision does.
            self.brain.record.immortal =
                self.owed == 0 && self.search.verdict() == Some(Finding::Immortal);
        }
        None
    }

    /// [`run`](Self::run), for callers with no interest in single lives.
    pub fn run_until(&mut self, until: u64) {
        while self.run(until).is_some() {}
    }

    /// The brain as it stands.
    pub fn brain(&self) -> &Brain<B> {
        &self.brain
    }

    /// Ends the run.
    pub fn into_brain(self) -> Brain<B> {
        self.brain
    }

    /// The game and grid that the brain is for.
    pub fn grid(&self) -> &ClassicGrid {
        &self.grid
    }

    /// How far the run has got.
    pub fn stage(&self) -> Stage {
        let record = &self.brain.record;
        if record.immortal {
            Stage::Proved
        } else if !record.learner.seeks_proof() {
            Stage::Practising { percent: None }
        } else if record.decisions < self.practice_ends {
            let to_do = (self.practice_ends - record.decisions) as usize;
            Stage::Practising {
                percent: Some(percent(PRACTICE as usize - to_do, PRACTICE as usize)),
            }
        } else {
            let percent = percent(self.search.states_done(), self.search.states());
            Stage::Searching { round: self.round, percent }
        }
    }

    /// Whether this run's proof covers a bird that has just left a pipe.
    pub fn proof_covers(&self, bird: Bird) -> bool {
        self.brain.record.immortal && self.search.has_seen(bird)
    }

    fn search(&mut self, until: u64) {
        let (record, search) = (&mut self.brain.record, &mut self.search);
        let (decisions, pipes) = (search.decisions(), search.pipes());
        let finding =
            search.run(&self.brain.table, decisions.saturating_add(until - record.decisions));
        self.owed = search.decisions() - decisions;
        record.pipes = record.pipes.saturating_add(search.pipes() - pipes);
        match finding {
            None | Some(Finding::Immortal) => {}
            Some(Finding::Fatal(fatal)) => {
                // Until a search's first drill the table is as it was, so that course still kills.
                // Flown whole, it has to teach something, which keeps the run moving.
                let pipes = if search.deaths() == 1 { drill::LONGEST } else { DRILL_PIPES };
                self.drill = Some(Drill::new(&self.grid, search.way_back(fatal).take(pipes)));
            }
            // Pay first. The finding will come again.
            Some(_) if self.owed > 0 => {}
            Some(Finding::Mortal) => {
                self.round = self.round.saturating_add(1);
                search.restart(self.grid);
            }
            Some(Finding::Undecided) => self.practise_from_blank(),
        }
    }

    fn end_drill(&mut self, Drilled { learned }: Drilled) {
        self.drill = None;
        if !learned && self.search.deaths() == 1 {
            // The table holds the whole course to be hopeless, and values never rise again.
            self.practise_from_blank();
        }
    }

    fn practise_from_blank(&mut self) {
        let record = &self.brain.record;
        self.brain.table.reset(record.rule.width(), self.grid.cells());
        self.practice = Practice::new(&self.grid, record);
        self.practice_ends = practice_ends(record, record.decisions);
        self.search.restart(self.grid);
        self.drill = None;
    }
}

fn practice_ends(record: &Record, began: u64) -> u64 {
    if record.learner.seeks_proof() { began.saturating_add(PRACTICE) } else { u64::MAX }
}

fn percent(done: usize, of: usize) -> u8 {
    (done * 100 / of) as u8
}
