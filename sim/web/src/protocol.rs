//! What passes between the script and the app, as JSON. `page/protocol.ts` has the same types.

use fledgling_app::save::{self, Bests};
use fledgling_core::game::classic::Classic;
use fledgling_core::game::{OutOfRange, World};
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// With the address's query, and a seed for an address that has none.
    Start {
        query: Vec<(String, String)>,
        seed: u32,
    },
    /// So many milliseconds have passed.
    Tick(u32),
    /// A key has gone down.
    Key(char),
    Act(Action),
    Visit(Game),
    /// Scores from the browser's storage.
    Keep(Vec<Score>),
    /// A brain or a dump comes with it.
    Open,
    Export(Format),
    /// Asks for the solver's answer, as a number.
    Solve(Game),
    /// Brings that answer from the instance that worked it out.
    Solved(Game, u8),
}

/// What no key does by going down.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Release,
    LearnAgain,
    Challenge,
    /// Starts the tour, or stops it.
    Tour,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Brain,
    Pico,
    Pico2,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Answer {
    Nothing,
    Setup(Setup),
    Report(Box<Report>),
    Possibility(u8),
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    settings: [u16; 4],
    fixed_gap: bool,
}

impl From<Classic> for Game {
    fn from(Classic { world, fixed_gap }: Classic) -> Self {
        Self { settings: world.settings(), fixed_gap }
    }
}

impl TryFrom<Game> for Classic {
    type Error = OutOfRange;

    fn try_from(Game { settings, fixed_gap }: Game) -> Result<Self, OutOfRange> {
        Ok(Self { world: World::new(settings)?, fixed_gap })
    }
}

/// Browsers keep these, so a field's name must not change.
#[derive(Debug, Deserialize, Serialize)]
pub struct Score {
    game: Game,
    #[serde(skip_deserializing)]
    name: Option<&'static str>,
    crowned: bool,
    bird: u32,
    human: u32,
}

impl From<save::WorldScore> for Score {
    fn from(
        save::WorldScore { game, bests: Bests { bird, human }, crowned }: save::WorldScore,
    ) -> Self {
        Self { game: game.into(), name: game.world.name(), crowned, bird, human }
    }
}

impl TryFrom<Score> for save::WorldScore {
    type Error = OutOfRange;

    fn try_from(Score { game, crowned, bird, human, .. }: Score) -> Result<Self, OutOfRange> {
        Ok(Self { game: game.try_into()?, bests: Bests { bird, human }, crowned })
    }
}

#[derive(Debug, Serialize)]
pub struct Range {
    pub min: u16,
    pub max: u16,
    pub scale: u16,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub ranges: [Range; 4],
    pub most_file_bytes: u64,
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

#[derive(Debug, Serialize)]
pub struct Remark {
    pub text: String,
    pub tone: Tone,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub title: Remark,
    pub story: &'static str,
    pub caption: String,
    pub gesture: &'static str,
    pub banner: Option<String>,
    pub verdict: Remark,
    pub fit: Remark,
    pub paused: bool,
    pub fast: bool,
    pub touring: bool,
    pub watching: bool,
    pub game: Game,
    pub in_doubt: bool,
    pub address: Option<String>,
    pub command: Option<String>,
    pub file_stem: String,
    /// As text, since a script's numbers have only 53 bits.
    pub seed: String,
    pub decisions: u64,
    pub crashes: u64,
    pub mended: u64,
    pub table_bytes: usize,
    pub checksum: Option<u32>,
    pub scores: Vec<Score>,
}
