//! The game's screen, as plain data.

use fledgling_core::game::classic::Bird;
use fledgling_core::game::{Course, Frames, Pipe, Pixels, Play, World};
use heapless::Vec;

/// The game, with its figures beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameView {
    /// The birds and the pipes.
    pub scene: Scene,
    /// A clock for the wings, in frames of the game. It may wrap.
    pub tick: u32,
    /// The time since the bird died, if it has. The crash takes [`Self::CRASH_FRAMES`] to play.
    pub crash: Option<Frames>,
    /// Who is flying.
    pub pilot: Pilot,
    /// Whether the bird wears the crown of a proof.
    pub crown: bool,
    /// Pipes passed in this flight.
    pub score: u32,
    /// The pilot's best score in this world.
    pub best: u32,
    /// The figures.
    pub hud: Hud,
    /// The words under them.
    pub hint: Option<Hint>,
    /// How much of a hold is done, in percent, while the button is down. It replaces the hint.
    pub hold: Option<u8>,
}

impl GameView {
    /// The length of the crash. After it the bird lies still.
    pub const CRASH_FRAMES: Frames = 45;
}

/// The part of a game that is in view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// The physics.
    pub world: World,
    /// The main bird.
    pub bird: Bird,
    /// How far it has come. The ground scrolls with this.
    pub flown: u64,
    /// The pipes, from the left.
    pub pipes: Vec<Pipe, { Scene::PIPES }>,
    /// The flights that the learner is making.
    pub specks: Vec<Speck, { Scene::SPECKS }>,
}

impl Scene {
    /// The most pipes in view at once.
    pub const PIPES: usize = 7;
    /// The most specks.
    pub const SPECKS: usize = 40;
    /// How far the view reaches behind the main bird.
    pub const BEHIND: i16 = 56;
    /// How far it reaches in front.
    pub const AHEAD: i16 = 200;

    /// What can be seen of `play`.
    pub fn of<C: Course + Clone>(play: &Play<C>) -> Self {
        Self {
            world: play.game.world,
            bird: play.flight.bird,
            flown: play.flown,
            pipes: play.pipes().take(Self::PIPES).collect(),
            specks: Vec::new(),
        }
    }
}

/// A flight of the learner's, drawn small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speck {
    /// How far it is in front of the main bird.
    pub ahead: i16,
    /// Its height.
    pub y: Pixels,
    /// What it is.
    pub kind: SpeckKind,
}

/// What a [`Speck`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeckKind {
    /// A practising bird.
    Bird,
    /// A crash in practice, or a weak spot that the search has found.
    Crash,
    /// A place where the search has found nothing wrong.
    Safe,
}

/// Who is flying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// Our learner's bird.
    Bird,
    /// The bird of any other learner.
    Textbook,
    /// The person at the button.
    You,
}

/// The figures beside the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hud {
    /// Only the pilot's score and best.
    Score,
    /// A proof is being checked.
    Checking,
    /// The bird is practising.
    Practising {
        /// How much of that is done, unless the learner never stops.
        percent: Option<u8>,
        /// Crashes in practice.
        crashes: u64,
        /// Pipes passed in practice.
        pipes: u64,
    },
    /// The search is mending weak spots.
    Searching(SearchView),
    /// No course can kill the bird.
    Proved {
        /// The seconds until the tour moves on, if it will.
        leaving: Option<u8>,
    },
    /// Learning has stopped without a proof.
    Unproved {
        /// The seconds until the tour moves on, if it will.
        leaving: Option<u8>,
    },
    /// A person is placing the pipes. The last one in the scene is theirs.
    Placing(Placing),
}

/// How the search is going. A *round* is one of its sweeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchView {
    /// Weak spots mended in all.
    pub mended: u64,
    /// The round in progress, from 1.
    pub round: u32,
    /// The weak spots found in each of the latest rounds, ending with this one.
    pub found: Vec<u32, { SearchView::ROUNDS }>,
}

impl SearchView {
    /// The most rounds that are shown.
    pub const ROUNDS: usize = 4;
}

/// The state of the pipe that a person is placing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// The first gap is sweeping, and the bird waits for it.
    First,
    /// A later gap is sweeping.
    Next,
    /// It is fixed.
    Placed,
}

/// A few words on what is happening, or on what the button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// What the small birds are.
    Swarm,
    /// What practice does.
    Lesson,
    /// What the search looks for.
    Hunt,
    /// What it does with what it finds.
    Mend,
    /// When it will be over.
    Goal,
    /// The grid was too coarse, and learning has started again.
    Refined,
    /// A saved table is being searched afresh.
    Check,
    /// What has been proved.
    Proof,
    /// Why nothing has.
    TooHard,
    /// A press takes over.
    TakeOver,
    /// A hold opens the menu.
    Menu,
    /// The menu has "try to kill it".
    Challenge,
    /// The menu has "learn it again".
    LearnAgain,
    /// A press flaps.
    Flap,
    /// A press fixes the gap.
    Place,
    /// The gap is fixed.
    Placed,
    /// The person's pipes have killed the bird.
    Won,
}

impl Hint {
    /// Its three lines, each narrow enough for the HUD.
    pub const fn lines(self) -> [&'static str; 3] {
        match self {
            Self::Swarm => ["small birds", "are its", "practice"],
            Self::Lesson => ["it learns", "from every", "crash"],
            Self::Hunt => ["what pipes", "could still", "kill it?"],
            Self::Mend => ["each x is a", "weak spot", "it mends"],
            Self::Goal => ["find none,", "and it is", "proved"],
            Self::Refined => ["too coarse!", "restarts on", "finer grid"],
            Self::Check => ["testing", "its saved", "brain"],
            Self::Proof => ["no pipes", "can ever", "kill it"],
            Self::TooHard => ["too hard:", "it found", "no proof"],
            Self::TakeOver => ["press:", "fly it", "yourself"],
            Self::Menu => ["", "hold:", "menu"],
            Self::Challenge => ["hold:", "try to", "kill it"],
            Self::LearnAgain => ["hold:", "learn it", "again"],
            Self::Flap => ["", "press", "to flap"],
            Self::Place => ["press to", "place the", "next gap"],
            Self::Placed => ["", "placed!", ""],
            Self::Won => ["you got it!", "press:", "again"],
        }
    }
}
