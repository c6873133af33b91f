//! The numbers that learning is done in. They are fixed-point, so every machine gets the same bits.

use fixed::types::{I16F16, U1F15};

/// A Q-value: the reward to come after taking an action in a cell.
pub type Q = I16F16;
/// A step size, a discount or a chance: from 0 to 1.
pub type Fraction = U1F15;

/// What becomes of the bits of a product that a [`Q`] has no room for.
#[derive(Clone, Copy)]
pub(super) enum Rounding {
    /// To the nearest, so that a mean has no bias.
    Nearest,
    /// Downward, so that a negative value stays negative however often it is scaled.
    Down,
}

impl Rounding {
    /// `value × fraction`, in two halves because a Cortex-M0 has no 64-bit multiply.
    #[inline]
    pub fn times(self, value: Q, fraction: Fraction) -> Q {
        const SHIFT: u32 = Fraction::FRAC_NBITS;
        let nudge = match self {
            Self::Nearest => 1 << (SHIFT - 1),
            Self::Down => 0,
        };
        let fraction = i32::from(fraction.to_bits());
        let high = value.to_bits() >> SHIFT;
        let low = value.to_bits() & ((1 << SHIFT) - 1);
        Q::from_bits(high * fraction + ((low * fraction + nudge) >> SHIFT))
    }
}
