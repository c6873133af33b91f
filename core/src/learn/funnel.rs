//! Our grid for the classic game, cut so that one cell leads to exactly one other.
//!
//! Over five frames a bird that flaps climbs 2850/256 px. One that last flapped *k* decisions ago
//! climbs *k* × 875/256 px less. So rows are 875/256 px high, and each column's rows are set
//! 2850/256 px above those of the column before. All the birds in a cell then land in the same
//! next cell, and rounding errors cannot pile up along a flight. Only a new gap brings chance in.
//! The exceptions are the cells with an open end: the opening, the outer rows and the last speed.
//!
//! ```text
//!            ┌─┐
//!            │ ├─┐               A column is five frames wide. It has rows only where the gap
//!          ┌─┤ │ ├─┐ ┃┃┃┃┃┃┃     can still be reached; beyond that, all heights share its
//!  opening │ │ │ │ ├─┬─┬─┬─┐     top or bottom row.
//!          └─┤ │ │ ├─┴─┴─┴─┘
//!            │ ├─┴─┘ ┃┃┃┃┃┃┃     Each row has a cell for every speed, once for low gaps and
//!            └─┘                 once for the rest.
//! ```

use super::{Bounds, Divisor};
use crate::game::Gap;
use crate::game::classic::{
    DANGER, FLAP, Flight, Frames, GRAVITY, HEADROOM, PIPE_SPACING, Pixels, Speed,
};

// Heights and speeds in this file are raw: in the game's unit of 1/256 px.

const PERIOD: i32 = Funnel::PERIOD as i32;
/// What a period adds to the speed.
const SPEED_STEP: i32 = GRAVITY.to_bits() * PERIOD;
/// The height of a row: the extra fall that one step of speed causes in a period.
const ROW: i32 = SPEED_STEP * PERIOD;
/// The climb in a period that starts with a flap.
const CLIMB: i32 = -FLAP.to_bits() * PERIOD - SPEED_STEP * (PERIOD - 1) / 2;

/// Gaps up to this one are low. After a low gap the next can hardly be lower, so the bird may leave
/// it in ways that would be fatal after a high one. With this split there are cells from which any
/// bird can survive any course. With a split at 29 or 32, or with none, the worst-case solver in
/// `tests/learning.rs` finds no such cells that every game can reach.
const LAST_LOW_GAP: Gap = Gap(31);
/// Where the rows' edges fall against the lip of the pipe. It is a tuned value, and the solver's
/// results are for this one.
const ROW_OFFSET: i32 = 400;
/// How fast the funnel's roof rises with each column before the pipe: enough for the solver's safe
/// flights to stay under it. Its floor drops by [`CLIMB`].
const DIVE: i32 = 2400;
/// Speeds told apart before a pipe. The last one stands for any faster fall too.
const SPEEDS_OUTSIDE: i32 = 13;
/// Speeds told apart inside a pipe, where there is no room for a long fall.
const SPEEDS_INSIDE: i32 = 8;
/// The long approach to the first pipe needs rows this far above and below the lip.
const OPENING_REACH: i32 = 64 * Pixels::ONE.to_bits();
/// Speeds told apart during that approach. Its one column cannot tell the time, so unlike the
/// others it is not safe in the worst case: a run that gives up on it has to start again.
const SPEEDS_OPENING: i32 = 6;

/// Columns between two pipes. One more holds the whole approach to the first.
const COLUMNS: usize = (PIPE_SPACING / Funnel::PERIOD) as usize;
/// Each column's place in the table, from the one that ends as the pipe is cleared.
static LAYOUT: [Column; COLUMNS + 1] = layout();
/// The column in which a new gap is first seen. It comes first in the table.
const ENTRY: Column = layout()[COLUMNS - 1];

const BY_PERIOD: Divisor = Divisor::new(PERIOD as u32, Frames::MAX as u32);
const BY_ROW: Divisor = Divisor::new(ROW as u32, (ENTRY.rows * ROW) as u32);
const BY_SPEED_STEP: Divisor =
    Divisor::new(SPEED_STEP as u32, (SPEEDS_OUTSIDE * SPEED_STEP) as u32);

#[derive(Clone, Copy)]
struct Column {
    first_cell: i32,
    /// The clearance at which its bottom row starts.
    bottom: i32,
    rows: i32,
    speeds: i32,
}

impl Column {
    const fn cells(&self) -> i32 {
        self.speeds * 2 * self.rows
    }

    #[inline]
    fn row(&self, flight: &Flight) -> i32 {
        let above_bottom = flight.clearance().to_bits() - self.bottom;
        BY_ROW.quotient(above_bottom.max(0).min(self.rows * ROW - 1) as u32) as i32
    }

    #[inline]
    fn cell(&self, speed: i32, gap: Gap, row: i32) -> usize {
        (self.first_cell + (speed * 2 + i32::from(gap > LAST_LOW_GAP)) * self.rows + row) as usize
    }
}

const fn layout() -> [Column; COLUMNS + 1] {
    let mut columns = [Column { first_cell: 0, bottom: 0, rows: 0, speeds: 0 }; COLUMNS + 1];
    let (mut placed, mut first_cell) = (0, 0);
    while placed <= COLUMNS {
        let index = if placed < COLUMNS { COLUMNS - 1 - placed } else { COLUMNS };
        let periods_left = index as i32 + 1;
        let before_pipe = periods_left - DANGER as i32 / PERIOD;
        let (low, high, speeds) = if index == COLUMNS {
            (-OPENING_REACH, OPENING_REACH, SPEEDS_OPENING)
        } else if before_pipe > 0 {
            let roof = HEADROOM.to_bits() + before_pipe * DIVE;
            (-before_pipe * CLIMB - ROW, roof + ROW, SPEEDS_OUTSIDE)
        } else {
            (0, HEADROOM.to_bits(), SPEEDS_INSIDE)
        };
        let bottom = low - (low - ROW_OFFSET + periods_left * CLIMB).rem_euclid(ROW);
        columns[index] = Column { first_cell, bottom, rows: (high - bottom) / ROW + 1, speeds };
        first_cell += columns[index].cells();
        placed += 1;
    }
    columns
}

/// All the birds that meet a new gap in the same cell: they differ only in height, by under a row.
#[derive(Clone, Debug)]
pub struct Flock {
    /// Their cell. Slower flocks have smaller numbers, from 0.
    pub cell: usize,
    /// The least clearance among them.
    pub lowest: Pixels,
    /// The bird asked about would be in this same flock for every later gap up to this one.
    pub through: Gap,
}

impl Flock {
    /// The distance from its lowest bird to its highest.
    pub const SPREAD: Pixels = Pixels::from_bits(ROW - 1);
}

/// The grid of the `fledgling` learner: time to the pipe, height against the gap, speed, and
/// whether the gap is a low one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Funnel;

impl Funnel {
    /// Frames from one decision to the next. It divides the time between pipes.
    pub const PERIOD: Frames = 5;
    /// How many cells there are.
    pub const CELLS: usize = (layout()[COLUMNS].first_cell + layout()[COLUMNS].cells()) as usize;
    /// Every bird that can leave a pipe alive joins a [`Flock`] whose cell is below this.
    pub const FLOCKS: usize = (SPEEDS_INSIDE * 2 * ENTRY.rows) as usize;

    #[inline]
    pub(super) fn decides(flight: &Flight) -> bool {
        BY_PERIOD.exact(flight.left.into()).is_some()
    }

    #[inline]
    pub(super) fn cell(flight: &Flight) -> usize {
        let periods_left = BY_PERIOD.quotient(u32::from(flight.left) - 1) as usize;
        let column = &LAYOUT[periods_left.min(COLUMNS)];
        let gained = (flight.bird.speed - FLAP).to_bits().max(1).min(column.speeds * SPEED_STEP);
        let speed = BY_SPEED_STEP.quotient(gained as u32 - 1) as i32;
        column.cell(speed, flight.gap, column.row(flight))
    }

    /// The flock of a bird that has just met its gap, unless its cell is an open-ended one.
    #[inline]
    pub(super) fn flock(flight: &Flight) -> Option<Flock> {
        let speed = BY_SPEED_STEP.exact((flight.bird.speed - FLAP).to_bits())? as i32 - 1;
        let row = ENTRY.row(flight);
        let closed = (0..SPEEDS_INSIDE).contains(&speed) && (1..ENTRY.rows - 1).contains(&row);
        if flight.left != PIPE_SPACING || !closed {
            return None;
        }
        let lowest = Pixels::from_bits(ENTRY.bottom + row * ROW);
        // Each later gap is a pixel higher, which takes a pixel off the clearance.
        let through = Gap(flight.gap.0 + (flight.clearance() - lowest).to_num::<u16>());
        Some(Flock {
            cell: ENTRY.cell(speed, flight.gap, row),
            lowest,
            through: if flight.gap > LAST_LOW_GAP { through } else { through.min(LAST_LOW_GAP) },
        })
    }

    pub(super) fn bounds(cell: usize) -> Option<Bounds> {
        let cell = i32::try_from(cell).ok()?;
        let (index, column) = (0..).zip(&LAYOUT).find(|(_, column)| {
            (column.first_cell..column.first_cell + column.cells()).contains(&cell)
        })?;
        let within = cell - column.first_cell;
        let (speed, high, row) =
            (within / column.rows / 2, within / column.rows % 2 == 1, within % column.rows);
        let edge = |row| Pixels::from_bits(column.bottom + row * ROW);
        let after = |periods| FLAP + Speed::from_bits(periods * SPEED_STEP);
        Some(Bounds {
            left: (
                Some(index * Self::PERIOD + 1),
                (usize::from(index) < COLUMNS).then(|| (index + 1) * Self::PERIOD),
            ),
            clearance: (
                (row > 0).then(|| edge(row)),
                (row < column.rows - 1).then(|| edge(row + 1) - Pixels::DELTA),
            ),
            speed: (
                (speed > 0).then(|| after(speed) + Speed::DELTA),
                (speed < column.speeds - 1).then(|| after(speed + 1)),
            ),
            gap: if high {
                (Some(Gap(LAST_LOW_GAP.0 + 1)), None)
            } else {
                (None, Some(LAST_LOW_GAP))
            },
        })
    }
}
