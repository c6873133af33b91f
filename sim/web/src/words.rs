//! What the page says, where it has more room than the device's screen.

use fledgling::proving::Possibility;
use fledgling_app::app::{Mode, TABLE_BYTES, runs_on_board};
use fledgling_app::save::Header;
use fledgling_core::train::Stage;

use crate::protocol::{Remark, Tone};

/// All that is known of a run.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    pub header: &'a Header,
    pub stage: Stage,
    /// What the solver said of this world, once it has.
    pub possibility: Option<Possibility>,
}

impl Standing<'_> {
    /// The name of the stage, and a sentence or two about it.
    pub fn story(self) -> (Remark, &'static str) {
        let record = &self.header.record;
        let (tone, title, story) = match self.stage {
            _ if self.is_impossible() => (
                Tone::Bad,
                "Impossible",
                "Whatever a bird does in this world, some run of pipes kills it. This one will do \
                 its best, but it can win no crown. Try a wider gap.",
            ),
            Stage::Checking => (
                Tone::Plain,
                "Checking",
                "A brain's word is not enough. The search is flying this one through every \
                 situation that it can reach, to see whether it has a weak spot.",
            ),
            Stage::Practising | Stage::Relearning if !record.seeks_proof() => (
                Tone::Plain,
                "Practising",
                "This bird learns as the textbook does, by trial and error alone. It gets better \
                 on average, and never looks for a proof.",
            ),
            Stage::Practising | Stage::Relearning if record.blank_at > 0 => (
                Tone::Plain,
                "Practising again",
                "The bird could not tell fine enough differences apart to be safe in this world. \
                 It has started again, with a larger blank table.",
            ),
            Stage::Practising | Stage::Relearning => (
                Tone::Plain,
                "Practising",
                "The bird starts out knowing nothing. Each speck is a practice flight, and each \
                 crash teaches it when to flap and when to glide.",
            ),
            Stage::Searching => (
                Tone::Plain,
                "Searching",
                "Now it tries every situation that any pipes could put it in, and mends each weak \
                 spot. A whole search that finds none is a proof.",
            ),
            Stage::Proved => (
                Tone::Good,
                "Proved",
                "A search of every situation that this bird can reach found no crash, so no pipes \
                 can ever kill it. Place them yourself and see.",
            ),
            Stage::Unproved(_) => (
                Tone::Bad,
                "Not proved",
                "Even the largest table cannot tell fine enough differences apart for this world, \
                 so learning has stopped. Try a wider gap.",
            ),
        };
        (remark(tone, title), story)
    }

    /// What is known of the world.
    pub fn verdict(self) -> Remark {
        let (tone, text) = match (self.stage, self.possibility) {
            (Stage::Proved, _) => (Tone::Good, "Proved: this bird can live in it for ever."),
            _ if self.is_impossible() => {
                (Tone::Bad, "Impossible: no bird can live in it for ever.")
            }
            (Stage::Unproved(_), Some(Possibility::Possible)) => {
                (Tone::Bad, "Not proved, though a perfect bird could live in it for ever.")
            }
            (Stage::Unproved(_), Some(_)) => {
                (Tone::Bad, "Not proved. Whether any bird could live in it is undecided.")
            }
            (Stage::Unproved(_), None) => {
                (Tone::Bad, "Not proved. Still working out whether any bird could live in it.")
            }
            (_, Some(Possibility::Possible)) => {
                (Tone::Plain, "A perfect bird could live in it for ever. Ours is still learning.")
            }
            _ => (Tone::Plain, "No verdict yet: the bird is still learning."),
        };
        remark(tone, text)
    }

    /// Whether a board can run the brain.
    pub fn fit(self) -> Remark {
        let sizes = format!(
            "its table takes {}, and a board has {}",
            size(self.header.table_bytes()),
            size(TABLE_BYTES)
        );
        let may_grow = self.header.record.seeks_proof() && !self.is_over();
        match runs_on_board(self.header) {
            true if self.is_impossible() => {
                remark(Tone::Plain, "A board can try this world, and will win no crown either.")
            }
            true if may_grow => remark(Tone::Plain, format!("It fits so far: {sizes}.")),
            true => remark(Tone::Good, format!("It fits: {sizes}.")),
            false if self.header.table_bytes() > TABLE_BYTES => {
                remark(Tone::Bad, format!("It does not fit: {sizes}."))
            }
            false => remark(Tone::Bad, "A board does not have this game or this learner."),
        }
    }

    /// Whether the table will change no more.
    pub fn is_over(self) -> bool {
        matches!(self.stage, Stage::Proved | Stage::Unproved(_))
    }

    fn is_impossible(self) -> bool {
        self.possibility == Some(Possibility::Impossible)
    }
}

/// What a press does, as the end of a sentence.
pub fn gesture(mode: Mode, paused: bool) -> &'static str {
    match mode {
        _ if paused => "goes on.",
        Mode::Watching => "lets you fly it yourself.",
        Mode::Ready | Mode::Flying => "flaps. Your turn!",
        Mode::Crashed => "goes again.",
        Mode::Placing => "places the next gap.",
        Mode::Won => "goes again.",
        Mode::Menu(_) => "moves; a hold chooses.",
    }
}

fn remark(tone: Tone, text: impl Into<String>) -> Remark {
    Remark { text: text.into(), tone }
}

fn size(bytes: usize) -> String {
    let (unit, name) = if bytes < 1_000_000 { (1000, "kB") } else { (1_000_000, "MB") };
    let tenths = (10 * bytes + unit / 2) / unit;
    format!("{}.{}\u{a0}{name}", tenths / 10, tenths % 10)
}

#[cfg(test)]
mod tests {
    use fledgling::agent::Agent;
    use fledgling_app::save::GameId;
    use fledgling_core::game::World;
    use fledgling_core::game::classic::Classic;
    use fledgling_core::learn::Learner;

    use super::*;

    /// A browser takes minutes to run out of grids.
    #[test]
    fn a_run_with_no_proof_is_called_impossible_only_if_the_solver_says_so() {
        let game = GameId::Classic(Classic::new(World::CLASSIC));
        let header = Agent::blank(game, Learner::Fledgling, None, 1).unwrap().header();
        for (possibility, title, verdict) in [
            (None, "Not proved", "Still working out"),
            (Some(Possibility::Possible), "Not proved", "a perfect bird could"),
            (Some(Possibility::Undecided), "Not proved", "undecided"),
            (Some(Possibility::Impossible), "Impossible", "no bird can"),
        ] {
            let standing = Standing {
                header: &header,
                stage: Stage::Unproved(fledgling_core::train::Obstacle::Grid),
                possibility,
            };
            assert_eq!(standing.story().0.text, title);
            assert!(standing.verdict().text.contains(verdict), "{possibility:?}");
        }
    }
}
