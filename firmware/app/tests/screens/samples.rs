//! One view of each kind, and the extremes of each.

use std::array;

use fledgling_app::save::{Bests, Curve, WorldScore};
use fledgling_app::screen::{
    BrainView, Card, CardView, CrownsView, CurveView, GameView, Hint, Hud, Intent, Knowledge,
    Listing, Pilot, Placing, ResultView, Scene, SearchView, Speck, SpeckKind, View,
};
use fledgling_core::game::classic::{Bird, Classic};
use fledgling_core::game::{Frames, Gap, NAMED_WORLDS, Pipe, Pixels, World};

/// Frames after a flap at which a classic bird is rising, level and falling.
pub const POSES: [Frames; 3] = [2, 18, 34];
const MOST: u32 = 999_999_999;

fn world(settings: [u16; 4]) -> World {
    World::new(settings).unwrap()
}

/// A bird at height `y`, with a pipe at `x` and the highest and lowest gaps to come.
fn scene_in(world: World, y: i32, pose: usize, x: i32) -> Scene {
    let (pipes, spacing) = ((-1..).zip([70, 53, 105, 1, 40]), i32::from(world.spacing()));
    Scene {
        world,
        bird: Bird { y: Pixels::whole(y), since_flap: POSES[pose] },
        flown: 0,
        pipes: pipes.map(|(index, gap)| Pipe { x: x + spacing * index, gap: Gap(gap) }).collect(),
        specks: [].into(),
    }
}

fn scene(y: i32, pose: usize, x: i32) -> Scene {
    scene_in(World::CLASSIC, y, pose, x)
}

/// A scene with specks of one kind, and some crashes.
fn with_specks(kind: SpeckKind) -> Scene {
    let speck = |index: i16| Speck {
        ahead: 9 * index - 50,
        y: Pixels::whole(i32::from(60 + index * 37 % 90)),
        kind: if index % 5 == 0 { SpeckKind::Crash } else { kind },
    };
    Scene { specks: (0..28).map(speck).collect(), ..scene(105, 1, 70) }
}

/// An ordinary moment of a game.
pub fn game() -> GameView {
    GameView {
        scene: scene(105, 1, 70),
        tick: 0,
        crash: None,
        pilot: Pilot::Bird,
        crown: false,
        score: 7,
        best: 23,
        hud: Hud::Practising { percent: Some(40), crashes: 345, pipes: 120 },
        hint: Some(Hint::TakeOver),
        hold: None,
    }
}

fn games() -> impl Iterator<Item = (&'static str, View)> {
    let with = |hud, hint| GameView { hud, hint: Some(hint), ..game() };
    let crash = |age| GameView { scene: scene(140, 2, 50), crash: Some(age), hint: None, ..game() };
    let swarm = GameView { scene: with_specks(SpeckKind::Bird), hint: Some(Hint::Swarm), ..game() };
    let search = SearchView { mended: 8224, round: 4, found: [3708, 2828, 1221, 467].into() };
    let searching = GameView {
        scene: with_specks(SpeckKind::Safe),
        ..with(Hud::Searching(search), Hint::Mend)
    };
    let search = SearchView { mended: u64::MAX, round: 999, found: [MOST, 0, 1, MOST].into() };
    let proved = GameView {
        scene: scene(112, 0, 35),
        crown: true,
        score: 1234,
        best: 1234,
        ..with(Hud::Proved { leaving: Some(42) }, Hint::LearnAgain)
    };
    let textbook = GameView {
        pilot: Pilot::Textbook,
        score: u32::MAX,
        hud: Hud::Practising { percent: None, crashes: u64::MAX, pipes: MOST.into() },
        ..game()
    };
    let placing = |placing, hint| {
        let mut view = with(Hud::Placing(placing), hint);
        view.scene.pipes.truncate(3);
        view
    };
    let tallest = scene_in(world([35, 640, 68, 50]), 105, 1, 70);
    let narrowest = scene_in(world([35, 640, 16, 200]), 115, 1, 30);
    [
        ("game", swarm),
        ("game-searching", searching),
        ("game-searching-extremes", with(Hud::Searching(search), Hint::Hunt)),
        ("game-refined", GameView { hint: Some(Hint::Refined), ..game() }),
        ("game-checking", with(Hud::Checking, Hint::Check)),
        ("game-proved", proved),
        (
            "game-unproved",
            GameView { scene: narrowest, ..with(Hud::Unproved { leaving: None }, Hint::TooHard) },
        ),
        ("game-you", GameView { pilot: Pilot::You, score: 0, ..with(Hud::Score, Hint::Flap) }),
        ("game-holding", GameView { scene: scene(90, 2, 75), hold: Some(60), ..game() }),
        ("game-textbook-extremes", textbook),
        ("game-above", GameView { scene: scene(-40, 1, 90), score: 169, ..game() }),
        ("game-tallest-gaps", GameView { scene: tallest, ..game() }),
        ("placing", GameView { crown: true, ..placing(Placing::Next, Hint::Place) }),
        ("placing-placed", placing(Placing::Placed, Hint::Placed)),
        ("placing-won", GameView { crash: Some(50), ..placing(Placing::Next, Hint::Won) }),
        ("crash-stunned", crash(6)),
        ("crash-over", crash(u16::MAX)),
    ]
    .into_iter()
    .map(|(name, game)| (name, View::Game(game)))
}

fn cards() -> impl Iterator<Item = (&'static str, View)> {
    let custom = world([128, 1024, 68, 200]);
    let title = CardView {
        card: Card::Title,
        age: 0,
        game: Classic::new(World::CLASSIC),
        knowledge: Knowledge::Nothing,
        stop: Some(0),
        next: NAMED_WORLDS[1].1,
        crashes: 649,
        mended: 8406,
    };
    let resumed =
        |knowledge| CardView { knowledge, game: Classic::new(custom), stop: None, ..title };
    [
        ("title", title),
        ("title-learning", resumed(Knowledge::Some)),
        ("title-checking", resumed(Knowledge::Unchecked)),
        ("title-proved", resumed(Knowledge::Proved)),
        ("proof-crowning", CardView { card: Card::Proof, ..title }),
        ("proof", CardView { card: Card::Proof, age: 200, crashes: 9999, ..title }),
        ("farewell", CardView { card: Card::Farewell, ..title }),
        ("too-large", CardView { card: Card::TooLarge(custom), ..title }),
    ]
    .into_iter()
    .map(|(name, card)| (name, View::Card(card)))
}

fn brain() -> BrainView {
    let column = |index: usize| {
        let reach = 4 * 11_usize.saturating_sub(index);
        array::from_fn(|row| match row {
            _ if row + reach < 26 || row > 36 + reach / 2 => Intent::Doomed,
            _ if row >= 35 => Intent::Flap,
            _ => Intent::Glide,
        })
    };
    BrainView {
        world: World::CLASSIC,
        columns: (0..20).map(column).collect(),
        frames_left: 55,
        clearance: Pixels::whole(30),
        hint: true,
    }
}

fn curve(seconds: u32, pipes: impl Fn(u32) -> u32) -> Curve {
    let mut curve = Curve::default();
    for second in 1..=seconds {
        if curve.pass_second() {
            curve.set_latest(pipes(second).min(250) as u16);
        }
    }
    curve
}

fn crowns() -> CrownsView {
    let row = |world, bird, human| WorldScore {
        game: Classic::new(world),
        bests: Bests { bird, human },
        crowned: bird > 9,
    };
    let rows = [
        row(World::CLASSIC, 1234, 12),
        row(NAMED_WORLDS[1].1, 38, 0),
        row(NAMED_WORLDS[2].1, 0, 0),
        row(world([128, 1024, 68, 200]), MOST, MOST),
    ];
    CrownsView { rows: rows.into(), won: 12, worlds: 16, more: true }
}

/// Every sample, with the name of its picture.
pub fn all() -> impl Iterator<Item = (&'static str, View)> {
    let result = ResultView { score: 3, best: 12, bird_best: 4567, record: false, hold: None };
    let record = ResultView { score: MOST, best: MOST, record: true, ..result };
    let labels = |items: &[&str]| items.iter().map(|&item| item.try_into().unwrap()).collect();
    let items =
        labels(&["Try", "Learn it again", "Worlds", "Crowns", "Learning curve", "5", "6", "7"]);
    let menu = Listing { title: "Fledgling", warning: None, items, selected: 3 };
    let confirm = Listing {
        title: "Start from nothing?",
        warning: Some("The brain you brought is lost!"),
        items: labels(&["No, keep it", "Yes, forget it"]),
        selected: 1,
    };
    let rising = curve(52, |second| second.pow(4) / 25_000 + second * 7 % 3);
    let (crashes, mended, seed) = (649, 8406, 3_141_592_653);
    let proved = CurveView { curve: rising, proved: true, crashes, mended, seed, hint: true };
    let wild = curve(400_000, |second| second % 3 * 250);
    let (crashes, mended) = (MOST.into(), MOST.into());
    let extremes =
        CurveView { curve: wild, proved: false, crashes, mended, seed: u64::MAX, hint: true };
    let empty = CurveView { curve: Curve::default(), crashes: 0, mended: 0, seed: 0, ..extremes };
    let (frames_left, clearance) = (u16::MAX, Pixels::whole(-9999));
    let blank = BrainView { columns: [].into(), frames_left, clearance, ..brain() };
    games().chain(cards()).chain([
        ("result", View::Result(result)),
        ("result-record", View::Result(record)),
        ("menu", View::Menu(menu)),
        ("menu-confirm", View::Menu(confirm)),
        ("crowns", View::Crowns(crowns())),
        ("curve", View::Curve(proved)),
        ("curve-extremes", View::Curve(extremes)),
        ("curve-empty", View::Curve(empty)),
        ("brain", View::Brain(brain())),
        ("brain-crowded", View::Brain(BrainView { world: world([35, 640, 68, 50]), ..brain() })),
        ("brain-empty", View::Brain(blank)),
    ])
}
