//! A map of worlds: a column for each gravity, a row for each gap, and in each square its result.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::page::{self, AXIS_ROOM, COLOURS, MARGIN};
use super::runs::CsvRows;

const SQUARE_HEIGHT: i32 = 30;
/// The room on the left, for the gaps and their axis's label.
const LEFT: i32 = 70;
const LEGEND_WIDTH: i32 = 160;
/// Pale enough for black text.
const OPACITY: f64 = 0.45;
/// Each kind of square, and its colour.
const KINDS: [(&str, RGBColor); 4] = [
    ("fits a Pico", COLOURS[2]),
    ("desktop only", COLOURS[5]),
    ("missed", COLOURS[4]),
    ("impossible", COLOURS[7]),
];

/// What became of one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldResult {
    Proved {
        table_bytes: usize,
    },
    /// It was neither proved nor shown to be impossible.
    Missed,
    Impossible,
}

#[derive(Debug)]
pub struct Atlas {
    pub title: String,
    /// Each gravity, with the result of each gap. All have the same gaps, from the top row down.
    pub columns: Vec<(f64, Vec<(u16, WorldResult)>)>,
    /// The largest table that a Pico can hold.
    pub board_bytes: usize,
}

impl Atlas {
    pub(super) fn records(&self, seeds: &[u64]) -> CsvRows {
        let mut records =
            vec![["seed", "gravity", "gap", "fate", "table bytes"].map(Into::into).into()];
        for (gravity, results) in &self.columns {
            for (gap, result) in results {
                let (result, bytes) = match result {
                    WorldResult::Proved { table_bytes } => ("proved", table_bytes.to_string()),
                    WorldResult::Missed => ("missed", String::new()),
                    WorldResult::Impossible => ("impossible", String::new()),
                };
                let seed = seeds[0].to_string();
                records.push(vec![
                    seed,
                    gravity.to_string(),
                    gap.to_string(),
                    result.into(),
                    bytes,
                ]);
            }
        }
        records
    }

    pub(super) fn plot(&self, seeds: &[u64]) -> Result<String> {
        let key = format!("Seed {}. A number is the size of the proved table, in KB.", seeds[0]);
        let bottom = MARGIN + self.columns[0].1.len() as i32 * SQUARE_HEIGHT;
        let right = page::WIDTH as i32 - LEGEND_WIDTH;
        let width = (right - LEFT) / self.columns.len() as i32;
        let top = |row: i32| MARGIN + row * SQUARE_HEIGHT;
        page::page(&self.title, &key, (bottom + MARGIN) as u32 + AXIS_ROOM, |body| {
            let write = |text: &str, side, at| body.draw_text(text, &page::text(side), at);
            let square = |x, y, width, colour: RGBColor| {
                let corners = [(x + 1, y + 1), (x + width - 1, y + SQUARE_HEIGHT - 1)];
                body.draw(&Rectangle::new(corners, colour.mix(OPACITY).filled()))
            };
            for (x, (gravity, results)) in (LEFT..).step_by(width as usize).zip(&self.columns) {
                let middle = x + width / 2;
                write(&format!("{gravity:.3}"), HPos::Center, (middle, bottom + MARGIN))?;
                for (y, &(gap, result)) in (0..).map(top).zip(results) {
                    let (kind, text) = self.square(result);
                    square(x, y, width, KINDS[kind].1)?;
                    write(&text, HPos::Center, (middle, y + SQUARE_HEIGHT / 2))?;
                    if x == LEFT {
                        write(&gap.to_string(), HPos::Right, (x - 6, y + SQUARE_HEIGHT / 2))?;
                    }
                }
            }
            for (y, (name, colour)) in (0..).map(top).zip(KINDS) {
                square(right + MARGIN, y, SQUARE_HEIGHT, colour)?;
                let beside = (right + MARGIN + SQUARE_HEIGHT + 6, y + SQUARE_HEIGHT / 2);
                write(name, HPos::Left, beside)?;
            }
            let below = (LEFT.midpoint(right), bottom + 3 * MARGIN);
            write("Gravity, in pixels a frame each frame", HPos::Center, below)?;
            let upright = page::text(HPos::Center).transform(FontTransform::Rotate270);
            Ok(body.draw_text("Gap, in pixels", &upright, (MARGIN + 6, bottom / 2))?)
        })
    }

    /// A result's place in [`KINDS`], and its text.
    fn square(&self, result: WorldResult) -> (usize, String) {
        match result {
            WorldResult::Proved { table_bytes } => {
                let kilobytes = table_bytes as f64 / 1000.0;
                let decimals = usize::from(kilobytes < 100.0);
                (usize::from(table_bytes > self.board_bytes), format!("{kilobytes:.decimals$}"))
            }
            WorldResult::Missed => (2, "?".into()),
            WorldResult::Impossible => (3, "×".into()),
        }
    }
}
