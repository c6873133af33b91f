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
}

/// A [`WorldScore`] for each world that has one, oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// Keeps whatever in `new` beats what is known of its world.
    ///
    /// If there is no room for another world, one without a name gives way: the one where the
    /// player has scored least, or the oldest of those.
    pub fn raise(&mut self, new: WorldScore) {
        if let Some(old) = self.0.iter_mut().flatten().find(|old| old.game == new.game) {
            old.bests.bird = old.bests.bird.max(new.bests.bird);
            old.bests.human = old.bests.human.max(new.bests.human);
            old.crowned |= new.crowned;
        } else if new != WorldScore::none(new.game) {
            let worth = |score: WorldScore| (score.game.name().is_some(), score.bests.human);
            let place = (0..Self::WORLDS).min_by_key(|&place| self.0[place].map(worth));
            let place = place.unwrap_or_default();
            if self.0[place].is_some() {
                self.0.copy_within(place + 1.., place);
                self.0[Self::WORLDS - 1] = Some(new);
            } else {
                self.0[place] = Some(new);
            }
        }
    }

    /// Keeps whatever in `other` beats these.
    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|&score| self.raise(score));
    }
}
