//! The app itself, which passes commands and events between its parts.

use fledgling_core::game::Rng;
use fledgling_core::game::classic::{Classic, Flight};
use fledgling_core::learn::{Brain, Learner, Lesson, Record};
use fledgling_core::train::{Stage, Trainer};

use super::command::Command;
use super::event::{Event, Mode, News, Page};
use super::host::{Host, SLICE};
use super::itinerary::ITINERARY;
use super::opening::{Opening, Start};
use super::recipe::{Recipe, is_irreplaceable};
use super::records::Records;
use super::run::{BrainMap, Memory, Origin, Run, Standing};
use super::saver::{Change, Saver};
use super::time::{Clock, Millis};
use super::tour::Tour;
use super::ui::{Activity, Edge, Facts, Ui};
use super::view;
use crate::save::{AppData, Header, Plan, Scores, WorldScore};
use crate::screen::{Card, CurveView, Listing, Picture};

/// The time between reports of progress.
const REPORT_EVERY: Millis = 1000;
/// A report takes a checksum of the table. For each of these in it, the next report waits as long again.
const REPORT_BYTES: usize = 16 * 1024;

/// A bird that learns while you watch. `B` is the memory of its table.
#[derive(Debug)]
pub struct App<B> {
    run: Run<B>,
    records: Records,
    tour: Tour,
    ui: Ui,
    saver: Saver,
    clock: Clock,
    news: News,
    /// For the pipes on screen and the seeds of later runs. Training has its own.
    rng: Rng,
    /// The mode that the log last gave.
    logged: Mode,
    report_due: Millis,
}

impl<B: Memory> App<B> {
    /// Starts the app at time 0. A tour's first bird learns from `seed`.
    ///
    /// The size of `table` limits how fine a grid can be tried. If the first does not fit, the app
    /// says so and learns the first named world.
    ///
    /// # Panics
    ///
    /// If that does not fit either, or `marks` is smaller than
    /// [`marks_bytes`](fledgling_core::train::marks_bytes) for `table`.
    #[inline(never)] // So that it is built in the caller's memory, and never on a board's stack.
    pub fn new(start: Start, seed: u64, table: B, marks: B) -> Self {
        let Opening { origin, plan, scores, refused } =
            Opening::of(start, seed, table.as_ref().len());
        let (game, record) = origin.outline();
        let mut news = News::default();
        news.tell(began(game, &record));
        news.tell(Event::Plan(plan));
        refused.inspect(|&world| news.tell(Event::TooLarge(world)));
        // Inverted, or the bird on screen would meet the very pipes that it practises on.
        let mut rng = Rng::new(!seed);
        // A blank brain may never have been saved, though it comes as a header. A brought one may
        // still be in the inbox.
        let is_saved =
            matches!(origin, Origin::Saved(_)) && record.decisions > 0 && plan != Plan::Brought;
        Self {
            records: Records::new(scores.cloned().unwrap_or_default(), game),
            tour: Tour::new(plan),
            ui: Ui::new(refused.map_or(Card::Title, Card::TooLarge), rng.clone().fork().fork()),
            saver: Saver::new(is_saved),
            clock: Clock::default(),
            news,
            logged: Mode::Watching,
            report_due: REPORT_EVERY,
            run: Run::new(origin, origin.grid(), rng.fork(), table, marks),
            rng,
        }
    }

    /// Takes the app through a frame: it plays the game up to `now`, shows it, takes a step of any
    /// save that is due, writes the log, and trains for as long as `host` has time.
    #[inline(never)] // Or its room would be taken from the stack of a board that is starting up.
    pub fn frame(&mut self, now: Millis, host: &mut impl Host) {
        self.advance(now);
        self.show(host);
        self.store(host);
        self.log(host);
        while self.wants_training() && host.has_time() {
            self.learn_by(|run, news| run.train(SLICE, news));
        }
    }

    /// Takes a raw edge of a real switch, bounce and all. Give them in order, before the frame.
    pub fn button(&mut self, edge: Edge) {
        self.ask(|ui, facts| ui.poll(edge.at, facts));
        self.ask(|ui, facts| ui.edge(edge, facts));
    }

    /// Carries out a command if it [can](Self::can), and says whether it could.
    pub fn command(&mut self, command: Command) -> bool {
        let now = self.clock.now();
        let can = self.can(command);
        if can {
            self.ask(|ui, facts| ui.handle(command, now, facts));
        }
        can
    }

    /// Whether a command means anything now.
    pub fn can(&self, command: Command) -> bool {
        self.ui.allows(command, &self.facts())
    }

    /// Whether the menu would ask before a command forgot this brain.
    pub fn asks_first(&self) -> bool {
        is_irreplaceable(self.plan(), self.run.record())
    }

    /// Makes one decision at once, if it [can](Self::can_step), and says whether it could. `watch`
    /// sees each update. It is for a host that has paused.
    pub fn step(&mut self, watch: impl FnMut(&Lesson<Flight>)) -> bool {
        let can = self.can_step();
        if can {
            self.ui.show(None);
            self.learn_by(|run, news| run.step_in_view(watch, news));
        }
        can
    }

    /// Whether there is a decision left to make, and the person is there to see it.
    pub fn can_step(&self) -> bool {
        let is_learning = self.run.trainer().is_short_of(u64::MAX);
        is_learning && self.mode() == Mode::Watching && !self.saver.is_saving()
    }

    /// What the screen should show now.
    #[inline(never)] // As for `new`.
    pub fn picture(&self) -> Picture {
        view::picture(&self.ui, &self.facts(), &self.clock)
    }

    /// What the person is doing.
    pub fn mode(&self) -> Mode {
        self.ui.mode()
    }

    /// The open page of the menu, if it is a list.
    pub fn menu(&self) -> Option<Listing> {
        if let Activity::Browsing(menu) = self.ui.activity() { menu.listing() } else { None }
    }

    /// Where the run stands.
    pub fn standing(&self) -> Standing {
        self.run.standing()
    }

    /// How many times faster than real time the bird practised in the last second.
    pub fn speed(&self) -> u32 {
        self.run.speed()
    }

    /// The run's trainer.
    pub fn trainer(&self) -> &Trainer<B> {
        self.run.trainer()
    }

    /// The brain as it stands.
    pub fn brain(&self) -> &Brain<B> {
        self.trainer().brain()
    }

    /// The game and world that are being learned.
    pub fn game(&self) -> Classic {
        self.run.game()
    }

    /// The game, learner, rule and seed of the brain.
    pub fn recipe(&self) -> Recipe {
        Recipe::of(self.game(), self.run.record())
    }

    /// Whether the app is touring, or staying in this world.
    pub fn plan(&self) -> Plan {
        self.tour.plan()
    }

    /// The learning curve.
    pub fn curve(&self) -> CurveView {
        view::curve(&self.run)
    }

    /// The bird on screen, at its latest decision.
    pub fn flight(&self) -> Flight {
        view::flight(&self.ui, &self.run)
    }

    /// What that bird would do at each place, at its present speed.
    pub fn map(&self) -> BrainMap<'_, B> {
        BrainMap::new(self.trainer(), self.flight())
    }

    /// The header to save the brain under.
    pub fn header(&self) -> Header {
        let app_data = AppData {
            plan: self.plan(),
            name: ITINERARY.name_check(self.game().world),
            scores: self.scores().clone(),
            curve: *self.run.curve(),
        };
        Header::of(self.trainer().grid(), self.brain(), app_data)
    }

    /// Whether the last save is out of date.
    pub fn is_unsaved(&self) -> bool {
        self.saver.is_behind()
    }

    /// The crowns and best scores of as many worlds as a save keeps.
    pub fn scores(&self) -> &Scores {
        self.records.all()
    }

    /// Those of every named world, and then of any other that has been played.
    pub fn listed_scores(&self) -> impl Iterator<Item = WorldScore> {
        self.records.listed()
    }

    /// This world's, whether or not a save has room for them.
    pub fn score(&self) -> WorldScore {
        self.records.here()
    }

    /// Adds a crown and best scores that were kept elsewhere.
    pub fn keep_score(&mut self, score: WorldScore) {
        if self.records.raise(score) {
            self.note(Change::Scored);
        }
    }

    /// Forgets the crown and best scores of a world.
    pub fn forget_score(&mut self, game: Classic) {
        self.records.forget(game);
        self.note(Change::Scored);
    }

    fn facts(&self) -> Facts<'_, B> {
        Facts { run: &self.run, records: &self.records, plan: self.tour.plan() }
    }

    fn note(&mut self, change: Change) {
        self.saver.note(change, self.clock.now());
    }

    /// Lets the person's part take an input, and carries out what it hands back.
    fn ask(&mut self, input: impl FnOnce(&mut Ui, &Facts<B>) -> Option<Command>) {
        let idle_since = self.ui.idle_since();
        let facts = Facts { run: &self.run, records: &self.records, plan: self.tour.plan() };
        if let Some(command) = input(&mut self.ui, &facts) {
            self.carry_out(command);
        }
        if self.ui.idle_since() != idle_since {
            self.tour.linger();
        }
        self.notice_mode();
    }

    /// Tells the log of a change of mode, and the saver if that leads out of this world.
    fn notice_mode(&mut self) {
        let mode = self.mode();
        if core::mem::replace(&mut self.logged, mode) != mode {
            self.news.tell(Event::Mode(mode));
            if matches!(mode, Mode::Menu(Page::Worlds | Page::Physics)) {
                self.note(Change::Leaving);
            }
        }
    }

    fn carry_out(&mut self, command: Command) {
        let same = self.run.recipe();
        let starts_anew = self.facts().starts_anew(command);
        let plan = match (command, self.plan()) {
            (Command::Tour, _) => Plan::Tour,
            (Command::LearnAgain | Command::NextWorld, Plan::Tour) => Plan::Tour,
            (Command::Visit(_) | Command::LearnOn, Plan::Brought) if !starts_anew => Plan::Brought,
            _ => Plan::Stay,
        };
        let ours = Recipe::new(same.game, Learner::Fledgling, same.seed);
        let is_done = match command {
            Command::Learn(recipe) => self.start(recipe),
            Command::LearnAgain => self.start_afresh(same),
            Command::LearnAs(learner) if learner == same.learner => self.start_afresh(same),
            Command::LearnAs(learner) => self.start_afresh(Recipe::new(same.game, learner, 0)),
            Command::NextWorld => self.move_on(same),
            Command::Visit(game) if starts_anew => self.start_afresh(Recipe { game, ..same }),
            Command::Tour if starts_anew && same.game.name().is_some() => self.start_afresh(ours),
            Command::Tour if starts_anew => self.move_on(ours),
            _ => {
                if command == Command::LearnOn {
                    self.run.learn_on();
                }
                self.ui.show(Some(Card::Title));
                true
            }
        };
        if is_done {
            self.tour.linger();
            self.note(Change::Chosen);
            if self.tour.follow(plan) {
                self.news.tell(Event::Plan(plan));
            }
        }
    }

    /// Learns the next named world that fits, as `recipe` would. Says whether there was one.
    fn move_on(&mut self, recipe: Recipe) -> bool {
        let mut games = ITINERARY.after(self.game().world).map(Classic::new);
        games.any(|game| self.start_afresh(Recipe { game, ..recipe }))
    }

    /// As [`start`](Self::start), with a new seed.
    fn start_afresh(&mut self, recipe: Recipe) -> bool {
        // 32 bits, so that it is easy to read off the screen and type.
        let seed = u64::from(self.rng.roll()) << 16 | u64::from(self.rng.roll());
        self.start(Recipe { seed, ..recipe })
    }

    /// Starts a run, or else says on screen and in the log that it does not fit.
    fn start(&mut self, recipe: Recipe) -> bool {
        if !self.run.start(recipe, self.rng.fork()) {
            self.ui.show(Some(Card::TooLarge(recipe.game.world)));
            self.news.tell(Event::TooLarge(recipe.game.world));
            return false;
        }
        self.records.enter(recipe.game);
        self.tour.arrive();
        self.ui.show(Some(Card::Title));
        self.note(Change::Began);
        self.news.tell(began(recipe.game, self.run.record()));
        true
    }

    /// Plays the game up to `now`.
    fn advance(&mut self, now: Millis) {
        let frames = self.clock.advance(now);
        let now = self.clock.now();
        self.ask(|ui, facts| ui.poll(now, facts));
        for _ in 0..frames {
            self.play_frame();
        }
        self.ui.return_if_idle(now);
        self.notice_mode();
    }

    fn play_frame(&mut self) {
        // A blank bird learns nothing behind the title, where nobody would see it.
        let is_title = matches!(self.ui.activity(), Activity::Reading(Card::Title, _));
        if !is_title || self.standing() != Standing::Blank {
            let may_learn = !self.saver.is_saving();
            let is_seen = self.ui.shows_bird();
            self.learn_by(|run, news| run.frame(may_learn, is_seen, news));
        }
        let is_watching = matches!(self.ui.activity(), Activity::Watching);
        self.ui.frame(self.clock.now(), &self.run, &mut self.news);
        if self.mode() == Mode::Watching || self.ui.shows_bird() {
            let is_crowned = self.run.fly(!self.ui.shows_bird(), &mut self.news);
            if is_crowned {
                self.news.tell(Event::Crowned);
            }
            if is_crowned && self.mode() == Mode::Watching {
                self.ui.show(Some(Card::Proof));
            } else if is_watching && self.tour.frame(self.standing()) {
                self.ui.show(Some(Card::Farewell));
                self.note(Change::Leaving);
            }
        }
        self.keep_records();
        self.end_card();
    }

    fn keep_records(&mut self) {
        let before = self.score();
        let mut score = WorldScore::none(self.game());
        if let Activity::Racing(race) = self.ui.activity() {
            score.bests.human = race.score();
        }
        // What a brought bird does is to the credit of whoever trained it.
        if self.plan() != Plan::Brought {
            score.bests.bird = self.run.score();
            score.crowned = self.trainer().stage() == Stage::Proved;
        }
        let is_new = self.records.raise(score);
        let is_persons = score.bests.human > before.bests.human;
        // What a save has no room for, a tour earns again on every lap. That would wear the flash out.
        let is_futile = self.plan() == Plan::Tour && !is_persons && !self.records.keeps_here();
        if is_new && !is_futile {
            self.note(Change::Scored);
            if is_persons || (score.crowned && !before.crowned) {
                self.note(Change::Earned);
            }
        }
    }

    /// Takes down a card that has had its time. After a farewell the tour moves on.
    fn end_card(&mut self) {
        let is_saving = self.saver.owes_scores() || self.saver.is_saving();
        if self.ui.end_card(self.standing(), is_saving) == Some(Card::Farewell) {
            self.tour.arrive();
            self.move_on(Recipe::new(self.game(), Learner::Fledgling, 0));
        }
    }

    #[inline(never)] // Or a board's stack would keep room for the picture through every step.
    fn show(&mut self, host: &mut impl Host) {
        let cues = self.news.take_cues();
        host.show(&self.picture(), cues);
    }

    #[inline(never)] // Likewise for the header.
    fn store(&mut self, host: &mut impl Host) {
        let now = self.clock.now();
        if self.ui.is_busy() {
            return;
        }
        // A save would stop the lesson in mid-air.
        let is_in_lesson = self.standing() == Standing::Lesson && self.ui.shows_bird();
        if self.saver.is_due(now) && !is_in_lesson {
            let mut header = self.header();
            self.run.keep_place(&mut header);
            self.saver.begin(header, now);
        }
        let table = self.run.trainer().brain().table.bytes();
        self.saver.step(now, |header| host.store(header, table));
    }

    fn log(&mut self, host: &mut impl Host) {
        while let Some(event) = self.news.take_event() {
            host.log(event);
        }
        let now = self.clock.now();
        if now >= self.report_due {
            let waits = self.brain().table.bytes().len().div_ceil(REPORT_BYTES) as Millis;
            self.report_due = now - now % REPORT_EVERY + waits * REPORT_EVERY;
            let Record { decisions, deaths, .. } = *self.run.record();
            let (stage, frames) = (self.trainer().stage(), self.clock.played());
            let checksum = self.run.checksum();
            host.log(Event::Progress { stage, decisions, deaths, checksum, frames });
        }
    }

    /// A save reads the table in place, over several frames.
    fn wants_training(&self) -> bool {
        self.run.wants_training() && !self.saver.is_saving()
    }

    /// Lets the run learn, and passes on what came of it.
    fn learn_by(&mut self, learn: impl FnOnce(&mut Run<B>, &mut News)) {
        let progress = |run: &Run<B>| (run.record().decisions, run.record().claim);
        let before = progress(&self.run);
        let was_learning = self.trainer().is_short_of(u64::MAX);
        learn(&mut self.run, &mut self.news);
        if progress(&self.run) != before {
            self.note(Change::Learned);
        }
        if was_learning && !self.trainer().is_short_of(u64::MAX) {
            self.keep_records();
            self.report_due = 0;
            self.note(Change::Ended { on_tour: self.plan() == Plan::Tour });
        }
    }
}

fn began(game: Classic, record: &Record) -> Event {
    let Record { learner, seed, decisions, .. } = *record;
    Event::Began { world: game.world, learner, seed, decisions }
}
