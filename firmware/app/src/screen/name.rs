//! What a world is called on screen, and what is different about it.

use fledgling_core::game::World;
use fledgling_core::game::classic::Classic;

use super::number::{self, Text};

/// For each setting, the words for less of it than the classic world has, and for more.
const TRAITS: [[&str; 2]; 4] = [
    ["low gravity", "high gravity"],
    ["weak flap", "strong flap"],
    ["narrow gaps", "wide gaps"],
    ["close pipes", "distant pipes"],
];

/// Its name, or a word for one that has none.
pub fn short(world: World) -> &'static str {
    world.name().unwrap_or("custom")
}

/// Its name, or else what tells it from any other game.
pub fn full(game: Classic) -> Text {
    match game.world.name() {
        Some(name) if game.fixed_gap => number::join(&[name, ", fixed"]),
        Some(name) => number::join(&[name]),
        None => settings(game.world),
    }
}

/// Its gravity, flap, gap and spacing, in the command line's units: 0.176/2.5/41/80.
pub fn settings(world: World) -> Text {
    let [gravity, flap, gap, spacing] = world.settings();
    let [gravity, flap] = [gravity, flap].map(number::decimal);
    let [gap, spacing] = [gap, spacing].map(|it| number::full(it.into()));
    number::join(&[&gravity, "/", &flap, "/", &gap, "/", &spacing])
}

/// How it differs most from the classic world, greatest first. Any that are not needed are empty.
pub fn traits(world: World) -> [&'static str; 3] {
    if world == World::CLASSIC {
        return ["the original", "", ""];
    }
    let (ours, classic) = (world.settings(), World::CLASSIC.settings());
    // In thousandths of the smaller of the two.
    let mut excess: [u32; 4] = core::array::from_fn(|it| {
        1000 * u32::from(ours[it].abs_diff(classic[it])) / u32::from(ours[it].min(classic[it]))
    });
    let worth_saying = excess.into_iter().fold(0, u32::max) / 2;
    [(); 3].map(|()| {
        let most = (0..4).max_by_key(|&it| excess[it]).unwrap_or(0);
        let words = TRAITS[most][usize::from(ours[most] > classic[most])];
        if core::mem::take(&mut excess[most]) > worth_saying { words } else { "" }
    })
}
