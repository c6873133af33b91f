//! Options and checks that several commands share.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use fledgling_app::save::GameId;
use fledgling_core::game::classic::Classic;
use fledgling_core::game::{NAMED_WORLDS, World};
use fledgling_core::learn::{Fraction, Learner, Rule, StepSize};

use crate::games::{self, Observation, parse_speed, parse_whole};

/// The seed when none is given, so that a command always does the same.
pub const DEFAULT_SEED: u64 = 1;
/// The size that the text game's own package defaults to.
const DEFAULT_TEXT: GameId = GameId::Text { height: 15, width: 20, gap: 4 };

#[derive(Clone, Copy, Debug, ValueEnum)]
enum GameName {
    Classic,
    FixedGap,
    Text,
    Gym,
}

/// The choice of game.
#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// The game [default: classic, or the brain's]
    #[arg(long, value_name = "G")]
    game: Option<GameName>,
    /// The text game's rows [default: 15]
    #[arg(long, value_name = "N")]
    height: Option<u16>,
    /// The text game's columns [default: 20]
    #[arg(long, value_name = "N")]
    width: Option<u16>,
    #[command(flatten)]
    world: WorldOptions,
}

/// What is learned, and by which rule.
#[derive(Clone, Copy, Debug, Args)]
pub struct LearningOptions {
    #[command(flatten)]
    pub game: GameOptions,
    /// What is seen of the text game [default: motion for fledgling, else distance]
    #[arg(long, value_name = "WHAT")]
    pub observe: Option<Observation>,
    #[command(flatten)]
    pub rule: RuleOptions,
}

/// The choice of physics for a classic game.
#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "World (each setting changes that of the named world)")]
pub struct WorldOptions {
    /// A named world [default: classic, or the brain's]
    #[arg(long, value_name = "NAME", value_parser = named_world())]
    world: Option<World>,
    /// What each frame adds to the speed, from 0.03125 to 0.5 [classic: 0.137]
    #[arg(long, value_name = "PX", value_parser = parse_speed, allow_negative_numbers = true)]
    gravity: Option<u16>,
    /// The upward speed that a flap sets, from 1 to 4 [classic: 2.5]
    #[arg(long, value_name = "PX", value_parser = parse_speed, allow_negative_numbers = true)]
    flap: Option<u16>,
    /// The safe height in a pipe, from 16 to 68 [classic: 41]; or the text game's rows [default: 4]
    #[arg(long, value_name = "PX", value_parser = parse_whole, allow_negative_numbers = true)]
    gap: Option<u16>,
    /// The time from one pipe to the next, from 50 to 200 [classic: 80]
    #[arg(long, value_name = "FRAMES", value_parser = parse_whole, allow_negative_numbers = true)]
    spacing: Option<u16>,
}

impl WorldOptions {
    /// Whether any of them was given.
    pub fn any(&self) -> bool {
        self.gap.is_some() || self.any_but_gap()
    }

    /// `base`, with whatever the options change.
    pub fn over(&self, base: World) -> Result<World> {
        Ok(self.world.unwrap_or(base).with([self.gravity, self.flap, self.gap, self.spacing])?)
    }

    fn any_but_gap(&self) -> bool {
        self.world.is_some() || self.gravity.or(self.flap).or(self.spacing).is_some()
    }
}

/// The world that is named classic, with any changes that a maker has made to the table.
pub fn default_world() -> World {
    games::named_world("classic").unwrap_or(World::CLASSIC)
}

fn named_world() -> impl TypedValueParser<Value = World> {
    PossibleValuesParser::new(NAMED_WORLDS.map(|(name, _)| name))
        .try_map(|name| games::named_world(&name).ok_or("no such world"))
}

impl GameOptions {
    /// The game that was asked for.
    pub fn game(&self) -> Result<GameId> {
        self.over(GameId::Classic(Classic::new(default_world())))
    }

    /// Refuses options that ask for any game but that of the brain in `file`.
    pub fn check_against(&self, game: GameId, file: &Path) -> Result<()> {
        let asked = self.over(game)?;
        ensure!(
            asked == game,
            "{} was learned on {}, and its table means nothing on {}",
            file.display(),
            games::describe(game),
            games::describe(asked)
        );
        Ok(())
    }

    /// `base`, with whatever the options change.
    fn over(&self, base: GameId) -> Result<GameId> {
        let world = base.classic().map_or_else(default_world, |game| game.world);
        let mut game = match (self.game, base) {
            (None, _) | (Some(GameName::Text), GameId::Text { .. }) => base,
            (Some(GameName::Classic), _) => GameId::Classic(Classic::new(world)),
            (Some(GameName::FixedGap), _) => GameId::Classic(Classic { world, fixed_gap: true }),
            (Some(GameName::Text), _) => DEFAULT_TEXT,
            (Some(GameName::Gym), _) => GameId::Gym,
        };
        let (name, is_text) = (games::name(game), matches!(game, GameId::Text { .. }));
        ensure!(
            is_text || self.height.or(self.width).is_none(),
            "--height and --width are for --game text, not {name}"
        );
        ensure!(
            game.classic().is_some() || !self.world.any_but_gap(),
            "--world, --gravity, --flap and --spacing are for classic and fixed-gap, not {name}"
        );
        match &mut game {
            GameId::Classic(game) => game.world = self.world.over(world)?,
            GameId::Text { height, width, gap } => {
                *height = self.height.unwrap_or(*height);
                *width = self.width.unwrap_or(*width);
                *gap = self.world.gap.unwrap_or(*gap);
            }
            GameId::Gym => ensure!(!self.world.any(), "the gym game's gap cannot be changed"),
        }
        Ok(game)
    }
}

/// Changes to a learner's rule.
#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Rule (the default is the learner's or the brain's)")]
pub struct RuleOptions {
    /// How far an update moves a value toward its target, from 0 to 1
    #[arg(long, value_name = "X", value_parser = fraction, allow_negative_numbers = true)]
    step_size: Option<Fraction>,
    /// The worth of a reward that comes one decision later, from 0 to 1
    #[arg(long, value_name = "X", value_parser = fraction, allow_negative_numbers = true)]
    discount: Option<Fraction>,
    /// The chance of a random action in practice, from 0 to 1
    #[arg(long, value_name = "X", value_parser = fraction, allow_negative_numbers = true)]
    epsilon: Option<Fraction>,
    /// The reward for a decision that the bird survives
    #[arg(long, value_name = "N", value_parser = reward, allow_negative_numbers = true)]
    alive_reward: Option<i16>,
    /// The reward for one that kills it, such as -100
    #[arg(long, value_name = "N", value_parser = reward, allow_negative_numbers = true)]
    death_reward: Option<i16>,
}

impl RuleOptions {
    /// `rule`, with whatever the options change.
    pub fn over(&self, rule: Rule) -> Rule {
        Rule {
            step: match (self.step_size, rule.step) {
                (None, step) => step,
                (Some(size), StepSize::WorstCase(_)) => StepSize::WorstCase(size),
                (Some(size), StepSize::Constant(_) | StepSize::Visits) => StepSize::Constant(size),
            },
            discount: self.discount.unwrap_or(rule.discount),
            exploration: self.epsilon.unwrap_or(rule.exploration),
            alive: self.alive_reward.unwrap_or(rule.alive),
            death: self.death_reward.unwrap_or(rule.death),
            ..rule
        }
    }
}

fn fraction(text: &str) -> Result<Fraction, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| (0.0..=1.0).contains(number));
    let number = number.ok_or("it must be a number from 0 to 1, such as 0.5")?;
    let fraction = Fraction::from_num(number);
    if fraction == Fraction::ZERO && number > 0.0 {
        return Err("it would round to 0: the least above that is 0.00003");
    }
    Ok(fraction)
}

fn reward(text: &str) -> Result<i16, String> {
    let most = f64::from(Rule::CEILING);
    let fits = |number: &f64| number.fract() == 0.0 && number.abs() <= most;
    text.parse().ok().filter(fits).map(|number| number as i16).ok_or_else(|| {
        format!("it must be a whole number from -{most} to {most}: for 0.1 and -1, give 1 and -10")
    })
}

/// Parses a learner's name.
pub fn learner() -> impl TypedValueParser<Value = Learner> {
    PossibleValuesParser::new(Learner::ALL.map(Learner::name)).try_map(|name| {
        Learner::ALL.into_iter().find(|learner| learner.name() == name).ok_or("no such learner")
    })
}
