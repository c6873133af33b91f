//! A classic game as an onlooker sees it: with its score, and the pipes on either side.

use core::iter;

use super::classic::{Classic, Flight};
use super::{Action, Course, Game, Gap, Outcome};

/// A pipe in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pipe {
    /// Its left edge.
    pub x: i32,
    /// Its gap.
    pub gap: Gap,
}

/// One episode of a classic game, over a course that it owns. A clone meets the same pipes.
#[derive(Clone, Debug)]
pub struct Play<C> {
    /// The bird, and the pipe that it faces.
    pub flight: Flight,
    /// Pipes passed.
    pub score: u32,
    /// The rules.
    pub game: Classic,
    /// Frames played, which is also how far the world has scrolled.
    pub flown: u64,
    /// The gaps of the pipes after the one that the bird faces.
    pub course: C,
    behind: Option<Gap>,
}

impl<C: Course + Clone> Play<C> {
    /// Starts an episode.
    pub fn new(game: Classic, mut course: C) -> Self {
        Self { flight: game.start(&mut course), score: 0, game, flown: 0, course, behind: None }
    }

    /// Plays one frame.
    #[inline]
    pub fn step(&mut self, action: Action) -> Outcome {
        let before = self.flight;
        let outcome = self.game.step(&mut self.flight, action, &mut self.course);
        if self.flight.frames_left > before.frames_left {
            self.behind = Some(before.gap);
        }
        self.flown += 1;
        self.score = self.score.saturating_add(outcome.scored.into());
        outcome
    }

    /// The pipe last cleared, the one faced, and those to come: without end, on a random course.
    pub fn pipes(&self) -> impl Iterator<Item = Pipe> + use<C> {
        let (mut course, gaps) = (self.course.clone(), self.game.gaps());
        let spacing = i32::from(self.game.world.spacing());
        let x = self.flight.pipe_x();
        let behind = self.behind.map(|gap| Pipe { x: x - spacing, gap });
        let ahead = iter::successors(Some(Pipe { x, gap: self.flight.gap }), move |pipe| {
            Some(Pipe { x: pipe.x + spacing, gap: course.next_gap(gaps)? })
        });
        behind.into_iter().chain(ahead)
    }
}
