//! Our grid for the classic game, cut so that one cell leads to just one other.
//!
//! In a period between two decisions, a bird that flaps climbs by some amount. One that last
//! flapped *k* decisions ago climbs less, by *k* × gravity × period². So that is the height of a
//! row, and each column's rows are set one climb above those of the column before. All the birds
//! in a cell then land in the same next cell, and rounding errors cannot pile up along a flight.
//!
//! ```text
//!             ┌─┐
//!             │ ├─┐               A column is one period wide. It has rows only where the gap
//!   ┌───┬───┐ │ │ ├─┐ ┃┃┃┃┃┃┃     can still be reached, and a stray from beyond them is read
//!   approach├─┤ │ │ ├─┬─┬─┬─┐     as if it were in the nearest.
//!   └───┴───┘ │ │ ├─┴─┴─┴─┴─┘
//!             │ ├─┘   ┃┃┃┃┃┃┃     Each row has a cell for every speed, in every band of gaps.
//!             └─┘                 The last speed stands for any faster fall too.
//! ```
//!
//! If the period does not divide the spacing, a bird glides through the odd frames as it leaves a
//! pipe. It then *lags* until its next flap, and has rows of its own that allow for that. The flap
//! can land it in either of two cells.
//!
//! On the long approach to the first pipe the bird ignores the gap, so it makes one exact flight.

use core::ops::RangeInclusive;

use super::zone::{Position, Zone};
use super::{Bands, Bounds, Grid, HABIT_ROWS, Layout, Shape, ZONES, layout};
use crate::game::classic::{Bird, Classic, Flight, lip};
use crate::game::{Action, Course, Frames, Game, Gap, Outcome, Pixels, Speed};

/// The heights that a habit tells apart, under low gaps and again under the others…
const HABIT_HEIGHTS: i32 = HABIT_ROWS as i32 / 2;
/// …and how far beyond the gap they reach on either side, in pixels.
const HABIT_MARGIN: i32 = 8;
/// A band is of low gaps if it has none above this, which is a third of the way up.
const LOW_GAP: Gap = Gap(35);

/// The grid of the `fledgling` learner: time to the pipe, height against the gap, speed, and
/// roughly which gap it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Funnel {
    game: Classic,
    shape: Option<Shape>,
    bands: Bands,
    zones: [Zone; ZONES],
    approach: Zone,
    /// The odd frames after a pipe.
    lag: i32,
}

/// All the living birds of one cell, as their two extremes.
#[derive(Clone, Copy, Debug)]
pub struct Flock {
    /// The lowest and the highest of them, under the highest of their gaps.
    pub ends: [Flight; 2],
    /// How much lower they all are under the lowest of their gaps.
    pub depth: Pixels,
    /// Whether some of them are falling faster than these two.
    pub or_faster: bool,
}

/// The rows that one column has for one speed and band.
struct Stack<'a> {
    zone: &'a Zone,
    position: Position,
    since_flap: Frames,
    /// The height at which the lowest row starts.
    bottom: i32,
}

impl Stack<'_> {
    /// The row for a height, which may be one that the stack does not have.
    #[inline]
    fn row(&self, height: Pixels) -> i32 {
        (height.to_bits() - self.bottom).div_euclid(self.zone.row_height)
    }

    /// The least and the most height in a row.
    #[inline]
    fn heights(&self, row: i32) -> [Pixels; 2] {
        let least = self.bottom + row * self.zone.row_height;
        [least, least + self.zone.row_height - 1].map(Pixels::from_bits)
    }

    #[inline]
    fn cell(&self, row: i32) -> usize {
        self.zone.cell(self.position) + row as usize
    }

    #[inline]
    fn is_fastest(&self) -> bool {
        self.position.speed == self.zone.speeds - 1
    }
}

impl Funnel {
    /// The funnel of this shape over a game.
    ///
    /// # Panics
    ///
    /// Unless the shape [suits](Shape::suits) the world. The proof holds for no other.
    pub fn new(game: Classic, shape: Shape) -> Self {
        assert!(shape.suits(game.world), "there is no such funnel");
        let mut funnel = Self::unshaped(game);
        funnel.reshape(shape);
        funnel
    }

    /// One with no cells, which is of no use until it is [reshaped](Self::reshape).
    #[inline]
    pub(crate) fn unshaped(game: Classic) -> Self {
        let bands = Bands::narrowing(1);
        let unset = Zone::default();
        Self { game, shape: None, bands, zones: [unset; ZONES], approach: unset, lag: 0 }
    }

    /// A funnel whose cells have been laid out by hand. For a proof to hold, the zones before each
    /// pipe have to see the gap.
    pub fn laid_out(game: Classic, layout: Layout) -> Self {
        let Layout { bands, zones, approach } = layout;
        debug_assert!(zones.iter().all(|zone| zone.bands == bands.count && !zone.ignores_gap()));
        let mut funnel = Self { game, shape: None, bands, zones, approach, lag: 0 };
        funnel.number_cells();
        funnel
    }

    /// Takes another shape, in the same memory.
    pub(crate) fn reshape(&mut self, shape: Shape) {
        let world = self.game.world;
        self.shape = Some(shape);
        self.bands = Bands::narrowing(shape.bands);
        for (place, zone) in self.zones.iter_mut().zip(layout::zones(world, shape)) {
            *place = zone;
        }
        self.approach = layout::approach(world, shape.period.into());
        self.number_cells();
    }

    fn number_cells(&mut self) {
        let mut cells: usize = 0;
        for zone in self.zones.iter_mut().rev() {
            zone.first = cells;
            cells = cells.saturating_add(zone.cells());
        }
        self.approach.first = cells;
        self.lag = i32::from(self.game.world.spacing()) % self.zones[0].period;
    }

    /// How fine it is, unless it was laid out by hand.
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// Frames from one decision to the next, once past the approach.
    pub fn period(&self) -> Frames {
        self.zones[0].period as Frames
    }

    /// How many cells lie between two pipes. They come first, in the order of flight.
    pub fn pipe_cells(&self) -> usize {
        self.approach.first
    }

    /// Whether a bird has yet to come within one spacing of the first pipe.
    #[inline]
    pub fn in_approach(&self, flight: &Flight) -> bool {
        flight.frames_left > self.game.world.spacing()
    }

    /// The lowest and the highest gap of each band that this game has.
    #[inline]
    pub fn bands(&self) -> impl Iterator<Item = [Gap; 2]> {
        let gaps = self.game.gaps();
        (self.bands.of(gaps.first)..self.bands.of(gaps.last()) + 1).map(|band| self.gaps(band))
    }

    /// The cells of all the birds from `lowest` to `highest`, which are past the approach and differ
    /// only in clearance, or `None` if any of them is a stray.
    #[inline]
    pub fn cells_between(
        &self,
        lowest: &Flight,
        highest: &Flight,
    ) -> Option<RangeInclusive<usize>> {
        let stack = self.stack_of(lowest);
        let (from, to) = (stack.row(lowest.clearance()), stack.row(highest.clearance()));
        let has_speed = lowest.bird.since_flap == stack.since_flap || stack.is_fastest();
        (has_speed && from >= 0 && to < stack.zone.rows).then(|| stack.cell(from)..=stack.cell(to))
    }

    /// The birds of one of the [`pipe_cells`](Self::pipe_cells), strays apart.
    #[inline]
    pub fn flock(&self, cell: usize) -> Flock {
        let (world, (stack, row)) = (self.game.world, self.stack_with(cell));
        let frames_left = stack.zone.frames_left(stack.position.column) as Frames;
        let [lowest_gap, gap] = self.gaps(stack.position.band);
        let ends = stack.heights(row).map(|mut clearance| {
            if frames_left <= world.danger() {
                clearance = clearance.max(Pixels::ZERO).min(world.gap_height());
            }
            let bird = Bird { y: lip(gap) - clearance, since_flap: stack.since_flap };
            Flight { bird, frames_left, gap }
        });
        Flock { ends, depth: lip(lowest_gap) - lip(gap), or_faster: stack.is_fastest() }
    }

    pub(super) fn bounds(&self, cell: usize) -> Bounds {
        let (world, (stack, row)) = (self.game.world, self.stack_with(cell));
        let Stack { zone, position: Position { column, speed, band }, .. } = stack;
        let in_approach = cell >= self.approach.first;
        let frames_left = zone.frames_left(column) as Frames;
        let [least, most] = stack.heights(row);
        let heights = ((row > 0).then_some(least), (row < zone.rows - 1).then_some(most));
        let lag = if in_approach { 0 } else { self.lag };
        let after = |periods| world.speed((periods * zone.period + lag) as Frames);
        let [lowest, highest] = self.bands.gaps(band);
        let opening = Flight::opening(Classic::MIDDLE_GAP).frames_left;
        let has_earlier_birds = in_approach
            && column == zone.columns - 1
            && frames_left + zone.period as Frames <= opening;
        let bounds = Bounds {
            frames_left: (
                Some(frames_left + 1 - zone.period as Frames),
                (!has_earlier_birds).then_some(frames_left),
            ),
            clearance: heights,
            speed: (
                (speed > 0).then(|| after(speed) + Speed::DELTA),
                (!stack.is_fastest()).then(|| after(speed + 1)),
            ),
            gap: ((band > 0).then_some(lowest), (band < zone.bands - 1).then_some(highest)),
            y: (None, None),
        };
        if zone.ignores_gap() {
            let y = |height: Option<Pixels>| height.map(|height| lip(Classic::MIDDLE_GAP) - height);
            return Bounds { clearance: (None, None), y: (y(heights.1), y(heights.0)), ..bounds };
        }
        bounds
    }

    #[inline]
    fn gaps(&self, band: i32) -> [Gap; 2] {
        let (gaps, [lowest, highest]) = (self.game.gaps(), self.bands.gaps(band));
        [lowest.max(gaps.first), highest.min(gaps.last())]
    }

    /// The frames until a bird next decides: a whole period, if it decides now.
    #[inline]
    fn frames_to_decide(&self, flight: &Flight) -> i32 {
        let zone = if self.in_approach(flight) { &self.approach } else { &self.zones[0] };
        let to_end = i32::from(flight.frames_left) - zone.ends;
        if to_end <= zone.period { to_end + self.lag } else { (to_end - 1) % zone.period + 1 }
    }

    #[inline]
    fn stack<'a>(&self, zone: &'a Zone, position: Position) -> Stack<'a> {
        let in_step = (position.speed + 1) * zone.period;
        let since_pipe = i32::from(self.game.world.spacing()) - zone.frames_left(position.column);
        let lag = if (0..in_step).contains(&since_pipe) { self.lag } else { 0 };
        let bottom = zone.bottom(position.column, self.game.world.gravity().to_bits() * lag);
        Stack { zone, position, since_flap: (in_step + lag) as Frames, bottom }
    }

    /// The stack that a bird is in, or is nearest to.
    #[inline]
    fn stack_of(&self, flight: &Flight) -> Stack<'_> {
        let frames_left = i32::from(flight.frames_left);
        let (zone, lag) = if self.in_approach(flight) {
            (&self.approach, 0)
        } else {
            // A bird meets the zones in order, so a host predicts this scan. Bisecting is slower.
            let ahead = self.zones[1..].iter().take_while(|zone| zone.ends < frames_left).count();
            (&self.zones[ahead], self.lag)
        };
        let column = ((frames_left - zone.ends - 1) / zone.period).min(zone.columns - 1);
        let speed = (i32::from(flight.bird.since_flap) - lag - 1).max(0) / zone.period;
        let band = self.bands.of(flight.gap).min(zone.bands - 1);
        self.stack(zone, Position { column, speed: speed.min(zone.speeds - 1), band })
    }

    /// The stack and the row that a bird is in, or is nearest to.
    #[inline]
    fn place(&self, flight: &Flight) -> (Stack<'_>, i32) {
        let stack = self.stack_of(flight);
        let gap = if stack.zone.ignores_gap() { Classic::MIDDLE_GAP } else { flight.gap };
        let row = stack.row(lip(gap) - flight.bird.y).max(0).min(stack.zone.rows - 1);
        (stack, row)
    }

    #[inline]
    fn habit_row_in(&self, stack: &Stack, row: i32) -> usize {
        let [height, _] = stack.heights(row);
        let span = self.game.world.gap_height().floor() + 2 * HABIT_MARGIN;
        let level = (height.floor() + HABIT_MARGIN).max(0).min(span) * HABIT_HEIGHTS / (span + 1);
        let [_, gap] = self.bands.gaps(stack.position.band);
        (if gap <= LOW_GAP { HABIT_HEIGHTS + level } else { level }) as usize
    }

    /// The stack that has this cell, and its row there.
    #[inline]
    fn stack_with(&self, cell: usize) -> (Stack<'_>, i32) {
        let zone = if cell >= self.approach.first {
            &self.approach
        } else {
            &self.zones[self.zones.partition_point(|zone| zone.first > cell)]
        };
        let (position, row) = zone.position(cell);
        (self.stack(zone, position), row)
    }
}

impl Grid for Funnel {
    type Game = Classic;
    type State = Flight;

    #[inline]
    fn game(&self) -> &Classic {
        &self.game
    }

    fn cells(&self) -> usize {
        self.approach.first.saturating_add(self.approach.cells())
    }

    #[inline]
    fn decides(&self, flight: &Flight) -> bool {
        let zone = if self.in_approach(flight) { &self.approach } else { &self.zones[0] };
        (i32::from(flight.frames_left) - zone.ends) % zone.period == 0
    }

    #[inline]
    fn cell(&self, flight: &Flight) -> usize {
        let (stack, row) = self.place(flight);
        stack.cell(row)
    }

    /// Only the height against the gap, and whether that is a low one. The approach has none.
    #[inline]
    fn habit_row(&self, cell: usize) -> Option<usize> {
        let (stack, row) = self.stack_with(cell);
        (cell < self.pipe_cells()).then(|| self.habit_row_in(&stack, row))
    }

    #[inline]
    fn cell_and_row(&self, flight: &Flight) -> (usize, Option<usize>) {
        let (stack, row) = self.place(flight);
        (stack.cell(row), (!self.in_approach(flight)).then(|| self.habit_row_in(&stack, row)))
    }

    /// As for any grid, but without a division in every frame.
    #[inline]
    fn act(&self, flight: &mut Flight, mut action: Action, course: &mut impl Course) -> Outcome {
        let mut scored = false;
        for _ in 0..self.frames_to_decide(flight) {
            let frame = self.game.step(flight, action, course);
            scored |= frame.scored;
            action = Action::Glide;
            if frame.died {
                return Outcome { scored, died: true };
            }
        }
        Outcome { scored, died: false }
    }
}
