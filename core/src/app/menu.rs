//! The menu: a tap moves on, and a hold chooses.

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
#[derive(Clone, Copy, Debug)]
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

    /// The page, if it is a list. Holding on and on never starts over: "No" comes first.
    pub fn list(&self) -> Option<MenuView> {
        let (title, warning, items): (_, _, &[_]) = match self.page {
            Page::Main => ("Fledgling", None, &["Learning curve", "Brain", "Start over", "Back"]),
            Page::Learners => ("Start over as", None, &["Our learner", "The paper's", "Back"]),
            Page::Confirm(_) => (
                "Start over?",
                Some("The bird forgets everything!"),
                &["No, keep it", "Yes, start over"],
            ),
            Page::Curve | Page::Brain => return None,
        };
        Some(MenuView { title, warning, items, selected: self.selected, hold: None })
    }

    pub fn handle(&mut self, gesture: Gesture) -> Option<Choice> {
        match (gesture, self.list()) {
            (Gesture::Press, _) => {}
            (Gesture::Tap, Some(list)) => self.selected = (self.selected + 1) % list.items.len(),
            (Gesture::Hold, Some(_)) => return Some(self.choice()),
            (_, None) => {
                *self = Self { page: Page::Main, selected: usize::from(self.page == Page::Brain) }
            }
        }
        None
    }

    fn choice(&self) -> Choice {
        match (self.page, self.selected) {
            (Page::Main, 0) => Choice::Open(Page::Curve),
            (Page::Main, 1) => Choice::Open(Page::Brain),
            (Page::Main, 2) => Choice::Open(Page::Learners),
            (Page::Learners, 0) => Choice::Open(Page::Confirm(Learner::Fledgling)),
            (Page::Learners, 1) => Choice::Open(Page::Confirm(Learner::Paper)),
            (Page::Learners, _) => Choice::Open(Page::Main),
            (Page::Confirm(learner), 1) => Choice::StartOver(learner),
            _ => Choice::Close,
        }
    }
}
