//! The menu: a tap moves on, and a hold chooses.

use fledgling_core::game::{NAMED_WORLDS, World};
use fledgling_core::learn::Learner;

use super::Millis;
use super::button::Gesture;
use crate::screen::MenuView;

/// A list closes after this long untouched.
const LIST_IDLE: Millis = 10_000;
/// The other pages stay up for long enough to watch a whole run.
const PAGE_IDLE: Millis = 90_000;

/// A page of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Page {
    /// The first list.
    Main,
    /// The tour, and the worlds to stay in.
    Worlds,
    /// The crowns and best scores of every world.
    Crowns,
    /// The learning curve.
    Curve,
    /// The map of where the bird would flap.
    Brain,
    /// The learners to start again as.
    Learners,
    /// The question before forgetting a brain that a person brought.
    Confirm,
}

/// A request that may cost the bird its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunRequest {
    LearnAgain,
    LearnAs(Learner),
    Visit(World),
    NextWorld,
    Tour,
}

/// What choosing an item does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Open(Page),
    Close,
    Challenge,
    Ask(RunRequest),
    Grant(RunRequest),
}

/// A label, and what choosing it does.
type Item = (&'static str, Choice);

/// Holding on and on forgets nothing: that only goes in and out of the first item.
const MAIN: [Item; 8] = [
    ("Try to kill it", Choice::Challenge),
    ("Learn it again", Choice::Ask(RunRequest::LearnAgain)),
    ("Worlds", Choice::Open(Page::Worlds)),
    ("Crowns", Choice::Open(Page::Crowns)),
    ("Learning curve", Choice::Open(Page::Curve)),
    ("Brain", Choice::Open(Page::Brain)),
    ("Change learner", Choice::Open(Page::Learners)),
    ("Back", Choice::Close),
];
const BACK: Item = ("Back", Choice::Open(Page::Main));
const LEARNERS: [Item; 3] = [
    ("Careful bird", Choice::Ask(RunRequest::LearnAs(Learner::Fledgling))),
    ("Textbook bird", Choice::Ask(RunRequest::LearnAs(Learner::Paper))),
    BACK,
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Menu {
    pub page: Page,
    /// The item of a list, or the sheet of the crowns.
    pub selected: usize,
    /// What [`Page::Confirm`] is asking about.
    request: RunRequest,
}

impl Menu {
    pub const fn at(page: Page) -> Self {
        Self { page, selected: 0, request: RunRequest::LearnAgain }
    }

    pub const fn confirming(request: RunRequest) -> Self {
        Self { request, ..Self::at(Page::Confirm) }
    }

    pub fn idle_limit(&self) -> Millis {
        if self.item(0).is_some() { LIST_IDLE } else { PAGE_IDLE }
    }

    /// The page, if it is a list.
    pub fn list(&self) -> Option<MenuView> {
        let (title, warning) = match self.page {
            Page::Main => ("Fledgling", None),
            Page::Worlds => ("Tour, or stay in one", None),
            Page::Learners => ("Learn again as a", Some("Only careful birds win crowns")),
            Page::Confirm => ("Start from nothing?", Some("The brain you brought is lost!")),
            Page::Crowns | Page::Curve | Page::Brain => return None,
        };
        let count = (0..).map_while(|index| self.item(index)).count();
        // The list scrolls an item early, to show that there is more.
        let first = (self.selected + 2).min(count).saturating_sub(MenuView::ITEMS);
        let shown = (first..first + MenuView::ITEMS).map_while(|index| self.item(index));
        let (items, selected) = (shown.map(|(label, _)| label).collect(), self.selected - first);
        Some(MenuView { title, warning, items, selected, first, count, hold: None })
    }

    /// Takes a gesture. The crowns take so many `sheets`.
    pub fn handle(&mut self, gesture: Gesture, sheets: usize) -> Option<Choice> {
        let next = self.selected + 1;
        match (gesture, self.item(self.selected)) {
            (Gesture::Press, _) => {}
            (Gesture::Tap, Some(_)) => self.selected = self.item(next).map_or(0, |_| next),
            (Gesture::Hold, Some((_, choice))) => return Some(choice),
            (Gesture::Tap, None) if self.page == Page::Crowns && next < sheets => {
                self.selected = next;
            }
            (_, None) => {
                let leads_here = |&(_, choice): &Item| choice == Choice::Open(self.page);
                let selected = MAIN.iter().position(leads_here).unwrap_or(0);
                *self = Self { selected, ..Self::at(Page::Main) };
            }
        }
        None
    }

    fn item(&self, index: usize) -> Option<Item> {
        match (self.page, index) {
            (Page::Main, _) => MAIN.get(index).copied(),
            (Page::Learners, _) => LEARNERS.get(index).copied(),
            (Page::Worlds, 0) => Some(("Tour them all", Choice::Ask(RunRequest::Tour))),
            (Page::Worlds, _) => match NAMED_WORLDS.get(index - 1) {
                Some(&(name, world)) => Some((name, Choice::Ask(RunRequest::Visit(world)))),
                None => (index == NAMED_WORLDS.len() + 1).then_some(BACK),
            },
            (Page::Confirm, 0) => Some(("No, keep it", Choice::Close)),
            (Page::Confirm, 1) => Some(("Yes, forget it", Choice::Grant(self.request))),
            _ => None,
        }
    }
}
