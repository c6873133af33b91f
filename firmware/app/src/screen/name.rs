//! What a world is called on screen.

use fledgling_core::game::World;
use fledgling_core::game::classic::Classic;

use super::number::{self, Text};

/// Its name, or a word for one that has none.
pub fn short(world: World) -> &'static str {
    world.name().unwrap_or("custom")
}

/// Its name, or else what tells it from any other game: 36/640/41/80.
pub fn full(game: Classic) -> Text {
    let [gravity, flap, gap, spacing] = game.world.settings().map(|it| number::full(it.into()));
    match game.world.name() {
        Some(name) if game.fixed_gap => number::join(&[name, ", fixed"]),
        Some(name) => number::join(&[name]),
        None => number::join(&[&gravity, "/", &flap, "/", &gap, "/", &spacing]),
    }
}
