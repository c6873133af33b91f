//! The exits that a search has found, in order, each with the way that it was first reached.
//!
//! A bird that decides in step with the pipes can leave them only at evenly spaced heights and
//! speeds, so one bit for each point of that lattice records what has been seen. The lattice is
//! checked, never assumed: a bird that is off it does not fit, and the search gives up.

use fixed::types::U8F8;

use crate::game::classic::{
    Bird, FLAP, Frames, GRAVITY, PIPE_SPACING, Pixels, Speed, safe_heights,
};
use crate::game::{Game, Gap, classic::Classic};
use crate::learn::Divisor;

/// Points of the lattice that can be marked: 1,491 heights by 8 speeds for our grid, and 932 by 10
/// for the paper's.
pub(super) const POINTS: usize = 12_288;
/// A bit for each point of the lattice.
pub(super) type Seen = [u32; POINTS / 32];
/// No bird can fall for longer than this after a flap and still be inside the gap.
const LONGEST_FALL: u32 = 43;

/// A way of leaving a pipe.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    y: U8F8,
    since_flap: u8,
    gap: u8,
    /// The exit of the pipe before, counted from 1. 0 is the start of the game.
    parent: u16,
}

impl Exit {
    pub(super) const ZEROED: Self = Self { y: U8F8::ZERO, since_flap: 0, gap: 0, parent: 0 };

    pub(super) fn bird(&self) -> Bird {
        Bird { y: self.y.into(), speed: FLAP + GRAVITY * i32::from(self.since_flap) }
    }

    /// The gap of the pipe that it leaves.
    pub(super) fn gap(&self) -> Gap {
        Gap(self.gap.into())
    }

    pub(super) fn parent(&self) -> usize {
        self.parent.into()
    }
}

/// There is no room for an exit.
pub(super) struct Full;

/// A set of exits that is also a queue. They are numbered from 1.
#[derive(Debug)]
pub(super) struct Exits<'a> {
    list: &'a mut [Exit],
    len: usize,
    seen: &'a mut Seen,
    period: u32,
    by_speed_step: Divisor,
    spacing: i32,
    by_spacing: Divisor,
    /// The highest point of the lattice, which the first exit settles.
    top: Pixels,
}

impl<'a> Exits<'a> {
    pub fn new(list: &'a mut [Exit], seen: &'a mut Seen) -> Self {
        const UNSET: Divisor = Divisor::new(1, 0);
        let top = Pixels::ZERO;
        Self {
            list,
            len: 0,
            seen,
            period: 1,
            by_speed_step: UNSET,
            spacing: 1,
            by_spacing: UNSET,
            top,
        }
    }

    /// Empties the set, for a bird that decides every `period` frames.
    pub fn clear(&mut self, period: Frames) {
        let (period, gravity) = (i32::from(period), GRAVITY.to_bits());
        // From one exit to the next, a bird climbs as if it always flapped, less a whole number of
        // the steps that one period's gain in speed makes over another period.
        let climb = i32::from(PIPE_SPACING) * (-2 * FLAP.to_bits() - gravity * (period - 1)) / 2;
        self.spacing = greatest_common_divisor(climb.abs(), gravity * period * period);
        self.by_spacing = Divisor::new(self.spacing as u32, heights().1.to_bits() as u32);
        self.period = period as u32;
        self.by_speed_step = Divisor::new((gravity * period) as u32, LONGEST_FALL * gravity as u32);
        self.seen.fill(0);
        self.len = 0;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The exit with this number. There is none for 0, the start of the game.
    pub fn get(&self, number: usize) -> Option<&Exit> {
        self.list[..self.len].get(number.checked_sub(1)?)
    }

    pub fn contains(&self, bird: Bird) -> bool {
        self.point(bird).is_some_and(|(point, _)| self.seen[point / 32] >> (point % 32) & 1 == 1)
    }

    /// Adds the exit that `bird` made from `gap`, unless it is there already.
    #[inline]
    pub fn insert(&mut self, bird: Bird, gap: Gap, parent: usize) -> Result<(), Full> {
        if self.len == 0 {
            let highest = heights().0;
            self.top = highest + Pixels::from_bits((bird.y - highest).to_bits() % self.spacing);
        }
        let (point, since_flap) = self.point(bird).ok_or(Full)?;
        if self.seen[point / 32] >> (point % 32) & 1 == 0 {
            *self.list.get_mut(self.len).ok_or(Full)? =
                Exit { y: bird.y.to_num(), since_flap, gap: gap.0 as u8, parent: parent as u16 };
            self.seen[point / 32] |= 1 << (point % 32);
            self.len += 1;
        }
        Ok(())
    }

    /// A bird's point on the lattice, and the frames since its last flap.
    #[inline]
    fn point(&self, bird: Bird) -> Option<(usize, u8)> {
        let gained: Speed = bird.speed - FLAP;
        let periods = self.by_speed_step.exact(gained.to_bits())?;
        let height = self.by_spacing.exact((bird.y - self.top).to_bits())?;
        let point = (height * self.by_speed_step.most() + periods.checked_sub(1)?) as usize;
        (point < POINTS).then_some((point, (periods * self.period) as u8))
    }
}

/// The highest that a bird can leave any pipe, and how far below that the lowest is.
fn heights() -> (Pixels, Pixels) {
    let gaps = Classic::ORIGINAL.gaps();
    let highest = *safe_heights(gaps.last()).start();
    (highest, *safe_heights(gaps.first).end() - highest)
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
