//! Division by multiplying. A Cortex-M0+ has no divide instruction, and lacks the 64-bit multiply
//! with which the compiler would do this for us.

/// Divides numbers up to a stated limit with one 32-bit multiply and a shift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Divisor {
    divisor: u32,
    limit: u32,
    reciprocal: u32,
    shift: u32,
}

impl Divisor {
    /// Fails, at compile time in a constant, if 32 bits cannot divide exactly up to `limit`.
    pub const fn new(divisor: u32, limit: u32) -> Self {
        let mut shift = 31;
        while (1u32 << shift).div_ceil(divisor).checked_mul(limit).is_none() {
            shift -= 1;
        }
        let reciprocal = (1u32 << shift).div_ceil(divisor);
        let excess = reciprocal * divisor - (1 << shift);
        assert!((excess as u64 * limit as u64) < 1 << shift, "the limit is too high");
        Self { divisor, limit, reciprocal, shift }
    }

    /// `number / divisor`, rounded down, for a number up to the limit.
    #[inline]
    pub const fn quotient(self, number: u32) -> u32 {
        debug_assert!(number <= self.limit);
        (number * self.reciprocal) >> self.shift
    }

    /// The greatest quotient that there can be.
    #[inline]
    pub const fn most(self) -> u32 {
        self.quotient(self.limit)
    }

    /// `number / divisor`, if the number is within the limit and nothing is left over.
    #[inline]
    pub fn exact(self, number: i32) -> Option<u32> {
        let number = u32::try_from(number).ok().filter(|&number| number <= self.limit)?;
        Some(self.quotient(number)).filter(|quotient| quotient * self.divisor == number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_real_division_up_to_its_limit() {
        for (by, limit) in [(5, 284), (25, 40_000), (175, 3_000), (875, 66_500)] {
            let divisor = Divisor::new(by, limit);
            for number in 0..=limit {
                assert_eq!(divisor.quotient(number), number / by);
                assert_eq!(divisor.exact(number as i32), (number % by == 0).then_some(number / by));
            }
            assert_eq!(divisor.exact(-(by as i32)), None);
            assert_eq!(divisor.exact((by * limit) as i32), None);
        }
    }
}
