//! The crowns and best scores of every world that has been played.

use fledgling_core::game::classic::Classic;

/// The best scores made on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bests {
    /// The bird's.
    pub bird: u32,
    /// The player's.
    pub human: u32,
}

/// What has been earned in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldScore {
    /// The world, by its settings. So editing the table of names cannot move a score to another.
    pub game: Classic,
    /// The best scores.
    pub bests: Bests,
    /// Whether a bird has ever been proved there. It says nothing of the present table.
    pub crowned: bool,
}

impl WorldScore {
    /// That of a world in which nothing has been earned.
    pub const fn none(game: Classic) -> Self {
        Self { game, bests: Bests { bird: 0, human: 0 }, crowned: false }
    }

    /// Keeps whatever in `other`, a score of the same world, beats this. Says whether anything did.
    pub fn raise(&mut self, other: Self) -> bool {
        let before = *self;
        self.bests.bird = self.bests.bird.max(other.bests.bird);
        self.bests.human = self.bests.human.max(other.bests.human);
        self.crowned |= other.crowned;
        *self != before
    }

    /// Whether it has a crown or a person's score. If not, the world has only been tried.
    pub fn is_earned(&self) -> bool {
        self.crowned || self.bests.human > 0
    }

    /// Whether it keeps its place whatever comes: it has a person's score, or a named world's crown.
    fn is_permanent(&self) -> bool {
        self.bests.human > 0 || (self.crowned && self.game.name().is_some())
    }

    /// Of two worlds that want one place, the one with more of this gets it.
    fn worth(&self) -> (bool, bool, bool) {
        (self.is_permanent(), self.is_earned(), self.game.name().is_some())
    }
}

/// A [`WorldScore`] for as many worlds as a board has room for, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores([Option<WorldScore>; Self::WORLDS]);

const _: () = assert!(
    fledgling_core::game::NAMED_WORLDS.len() < Scores::WORLDS,
    "a save has room for the scores of 15 named worlds, and of one more"
);

impl Scores {
    /// The most worlds that are remembered.
    pub const WORLDS: usize = 16;

    /// Each world's score.
    pub fn iter(&self) -> impl Iterator<Item = &WorldScore> {
        self.0.iter().flatten()
    }

    /// What has been earned in `game`.
    pub fn of(&self, game: Classic) -> WorldScore {
        self.iter().find(|score| score.game == game).copied().unwrap_or(WorldScore::none(game))
    }

    /// Keeps whatever in `new` beats what is known of its world. Says whether anything changed.
    ///
    /// If there is no room for another world, the least gives way, and that may be `new`. First to go is
    /// the oldest that was only tried, and then a crown in a world without a name, but only for more
    /// than that. A person's score and a named world's crown never do.
    pub fn raise(&mut self, new: WorldScore) -> bool {
        if let Some(old) = self.0.iter_mut().flatten().find(|old| old.game == new.game) {
            return old.raise(new);
        }
        if new == WorldScore::none(new.game) {
            return false;
        }
        if self.iter().count() == Self::WORLDS
            && let Some(&least) = self.iter().min_by_key(|score| score.worth())
        {
            let holds_a_tie = least.is_earned() && least.worth() == new.worth();
            if least.is_permanent() || least.worth() > new.worth() || holds_a_tie {
                return false;
            }
            self.forget(least.game);
        }
        self.0[self.iter().count()] = Some(new);
        true
    }

    /// Drops a world's score.
    pub fn forget(&mut self, game: Classic) {
        let place = self.iter().position(|score| score.game == game);
        if let Some(place) = place {
            self.0.copy_within(place + 1.., place);
            self.0[Self::WORLDS - 1] = None;
        }
    }
}
