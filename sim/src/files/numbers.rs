//! Course and action files: whole numbers, as people type or paste them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fledgling_core::game::{Action, Gap, Gaps};

use super::input;

/// Room for millions of numbers.
const MOST_MIB: u64 = 64;
/// What a spreadsheet puts between its cells.
const DELIMITERS: [char; 2] = [',', ';'];
/// What counts as white space too. Brackets come with a pasted list, quotes from a spreadsheet, and
/// a byte-order mark from Windows.
const PADDING: [char; 4] = ['[', ']', '"', '\u{FEFF}'];
/// How much of a bad value an error shows.
const SHOWN_CHARS: usize = 24;

/// Reads a course, each of whose gaps must be one of `gaps`.
pub fn read_course(path: &Path, gaps: Gaps) -> Result<Vec<Gap>> {
    let (first, last) = (gaps.first.0, gaps.last().0);
    let wanted = match (gaps.count, gaps.spacing) {
        (1, _) => format!("{first}, the only gap of this game"),
        (_, 1) => format!("a gap of this game: a whole number from {first} to {last}"),
        (_, step) => format!("a gap of this game: from {first} to {last} in steps of {step}"),
    };
    read(path, &wanted, |number| {
        let allowed = (first..=last).contains(&number) && (number - first) % gaps.spacing == 0;
        allowed.then_some(Gap(number))
    })
}

/// Reads an action for each frame.
pub fn read_actions(path: &Path) -> Result<Vec<Action>> {
    let actions = [Action::Glide, Action::Flap];
    read(path, "an action: 0 or 1", |number| actions.get(usize::from(number)).copied())
}

fn read<T>(path: &Path, wanted: &str, accept: impl Fn(u16) -> Option<T>) -> Result<Vec<T>> {
    input::read(path, MOST_MIB, |bytes| {
        let text = str::from_utf8(bytes).context("it is not UTF-8 text; save it as that")?;
        let mut values = Vec::new();
        for (line, row) in (1..).zip(text.lines()) {
            let row = row.trim_matches(|c| is_blank(c) || DELIMITERS.contains(&c));
            for cell in row.split_terminator(DELIMITERS).map(|cell| cell.trim_matches(is_blank)) {
                // Skipping it would move every later value up by one.
                ensure!(!cell.is_empty(), "line {line}: a number is missing between two others");
                for word in cell.split(is_blank).filter(|word| !word.is_empty()) {
                    values.push(whole_number(word).and_then(&accept).with_context(|| {
                        let shown: String = word.chars().take(SHOWN_CHARS).collect();
                        format!("line {line}: {shown:?} is not {wanted}")
                    })?);
                }
            }
        }
        ensure!(!values.is_empty(), "it is empty: there are no numbers in it");
        Ok(values)
    })
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || PADDING.contains(&c)
}

/// Reads 53, or the 53.0 that pandas writes for it, or NumPy's 5.3e+01.
fn whole_number(word: &str) -> Option<u16> {
    let number: f64 = word.parse().ok()?;
    Some(number as u16).filter(|&whole| f64::from(whole) == number)
}
