//! The crowns and best scores: what the person would be sorry to lose.

use fledgling_core::game::NAMED_WORLDS;
use fledgling_core::game::classic::Classic;

use crate::save::{Scores, WorldScore};

#[derive(Debug)]
pub(super) struct Records {
    all: Scores,
    /// The present world's. If all the others were earned, `all` has no room for it.
    here: WorldScore,
}

impl Records {
    pub fn new(all: Scores, game: Classic) -> Self {
        Self { here: all.of(game), all }
    }

    pub fn all(&self) -> &Scores {
        &self.all
    }

    pub fn here(&self) -> WorldScore {
        self.here
    }

    /// Whether a save would have the present world's.
    pub fn keeps_here(&self) -> bool {
        self.all.of(self.here.game) == self.here
    }

    /// Every named world, and then any other that has been played.
    pub fn listed(&self) -> impl Iterator<Item = WorldScore> {
        let named = NAMED_WORLDS.iter().map(|&(_, world)| self.all.of(Classic::new(world)));
        named.chain(self.all.iter().copied().filter(|score| score.game.name().is_none()))
    }

    pub fn enter(&mut self, game: Classic) {
        if game != self.here.game {
            self.here = self.all.of(game);
        }
    }

    /// Keeps whatever in `score` is new, and says whether anything was.
    pub fn raise(&mut self, score: WorldScore) -> bool {
        if score.game != self.here.game {
            return self.all.raise(score);
        }
        let is_new = self.here.raise(score);
        if is_new {
            self.all.raise(self.here);
        }
        is_new
    }

    pub fn forget(&mut self, game: Classic) {
        self.all.forget(game);
        if game == self.here.game {
            self.here = WorldScore::none(game);
        }
    }
}
