//! The menu: a tap moves on, and a hold chooses.

use heapless::Vec;

use super::Millis;
use super::button::Gesture;
use crate::learn::Learner;
use crate::screen::MenuView;

/// A list closes after this long untouched.
const LIST_IDLE: Millis = 10_000;
/// The curve and the brain stay up for long enough to watch a whole run.
const PAGE_IDLE: Millis = 90_000;

/// A page of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Page {
    /// The first list.
    Main,
    /// The learning curve.
    Curve,
    /// The map of where the bird would flap.
    Brain,
    /// The learners to start over as.
    Learners,
    /// The question before starting over.
    Confirm(Learner),
}

/// What choosing an item does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Open(Page),
    Close,
    StartOver(Learner),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Menu {
    pub page: Page,
    selected: usize,
}

impl Menu {
    pub const fn at(page: Page) -> Self {
        Self { page, selected: 0 }
    }

    pub fn idle_limit(&self) -> Millis {
        if self.list().is_some() { LIST_IDLE } else { PAGE_IDLE }
    }

    /// The page, if it is a list.
    pub fn list(&self) -> Option<MenuView> {
        let (title, warning) = match self.page {
            Page::Main => ("Fledgling", None),
            Page::Learners => ("Start over as", None),
            Page::Confirm(_) => ("Start over?", Some("The bird forgets everything!")),
            Page::Curve | Page::Brain => return None,
        };
        let items = self.page.items().iter().map(|&(label, _)| label).collect();
        Some(MenuView { title, warning, items, selected: self.selected, hold: None })
    }

    pub fn handle(&mut self, gesture: Gesture) -> Option<Choice> {
        let items = self.page.items();
        match (gesture, items.get(self.selected)) {
            (Gesture::Press, _) => {}
            (Gesture::Tap, Some(_)) => self.selected = (self.selected + 1) % items.len(),
            (Gesture::Hold, Some(&(_, choice))) => return Some(choice),
            (_, None) => {
                let leads_here = |&(_, choice): &Item| choice == Choice::Open(self.page);
                let selected = Page::Main.items().iter().position(leads_here).unwrap_or(0);
                *self = Self { page: Page::Main, selected };
            }
        }
        None
    }
}

/// A label, and what choosing it does.
type Item = (&'static str, Choice);

impl Page {
    /// What it lists. Holding on and on never starts over: "No" comes first.
    fn items(self) -> Vec<Item, { MenuView::ITEMS }> {
        use Choice::{Close, Open, StartOver};
        match self {
            Self::Main => Vec::from([
                ("Learning curve", Open(Self::Curve)),
                ("Brain", Open(Self::Brain)),
                ("Start over", Open(Self::Learners)),
                ("Back", Close),
            ]),
            Self::Learners => Vec::from([
                ("Our learner", Open(Self::Confirm(Learner::Fledgling))),
                ("The paper's", Open(Self::Confirm(Learner::Paper))),
                ("Back", Open(Self::Main)),
            ]),
            Self::Confirm(learner) => {
                Vec::from([("No, keep it", Close), ("Yes, start over", StartOver(learner))])
            }
            Self::Curve | Self::Brain => Vec::new(),
        }
    }
}
