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
/// An empty cell of a single column, as Python writes it.
const EMPTY_CELL: &str = "\"\"";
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
    read(path, &wanted, |word| {
        let number = whole_number(word)?;
        let allowed = (first..=last).contains(&number) && (number - first) % gaps.spacing == 0;
        allowed.then_some(Gap(number))
    })
}

/// Reads an action for each frame.
pub fn read_actions(path: &Path) -> Result<Vec<Action>> {
    let actions = [Action::Glide, Action::Flap];
    read(path, "an action: 0 or 1, with a separator after each", |word| {
        // 001 is three actions run together, not the number 1.
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        actions.get(usize::from(whole_number(word).filter(|_| digits <= 1)?)).copied()
    })
}

fn read<T>(path: &Path, wanted: &str, accept: impl Fn(&str) -> Option<T>) -> Result<Vec<T>> {
    input::read(path, MOST_MIB, |bytes| {
        let text = str::from_utf8(bytes).context("it is not UTF-8 text; save it as that")?;
        let text = text.trim_end_matches(is_blank);
        refuse_tables(text)?;
        let mut values = Vec::new();
        for (line, row) in (1..).zip(text.lines()) {
            ensure!(row != EMPTY_CELL, "line {line}: a number is missing from its cell");
            let row = row.trim_matches(|c| is_blank(c) || DELIMITERS.contains(&c));
            for cell in row.split_terminator(DELIMITERS).map(|cell| cell.trim_matches(is_blank)) {
                // Skipping it would move every later value up by one.
                ensure!(!cell.is_empty(), "line {line}: a number is missing between two others");
                for word in cell.split(is_blank).filter(|word| !word.is_empty()) {
                    values.push(accept(word).with_context(|| {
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

/// Refuses what a spreadsheet can save that would pass for a plain list, but of other numbers.
fn refuse_tables(text: &str) -> Result<()> {
    let rows = || (1..).zip(text.lines());
    let is_numbered = |(line, row): (u32, &str)| {
        let words = row.split(|c| is_blank(c) || DELIMITERS.contains(&c));
        let mut words = words.filter(|word| !word.is_empty());
        words.next().and_then(|word| word.parse().ok()) == Some(line) && words.count() == 1
    };
    ensure!(
        rows().count() < 2 || !rows().all(is_numbered),
        "its first column only numbers the lines: remove it"
    );
    let cells = || text.split([';', '\n']).map(|cell| cell.trim_matches(is_blank));
    let cells = || cells().filter(|cell| !cell.is_empty());
    let ends_in_zeros = |cell: &str| {
        cell.split_once(',')
            .is_some_and(|(_, end)| !end.is_empty() && end.bytes().all(|c| c == b'0'))
    };
    ensure!(
        cells().count() < 2 || !cells().all(ends_in_zeros),
        "every value ends in \",0\", as if written with a decimal comma: remove the decimals"
    );
    Ok(())
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || PADDING.contains(&c)
}

/// Reads 53, or the 53.0 that pandas writes for it, or NumPy's 5.3e+01.
fn whole_number(word: &str) -> Option<u16> {
    let number: f64 = word.parse().ok()?;
    Some(number as u16).filter(|&whole| f64::from(whole) == number)
}
