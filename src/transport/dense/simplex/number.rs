//! What the simplex counts costs in: doubles to come close, and wide integers to be exact.

use std::ops::{Add, Sub};

use crate::base::Binary;
use crate::transport::dense::costs::Costs;
use crate::transport::fixed::Fixed;
use crate::transport::powers::times_power_of_two;

pub(super) trait Number: Copy + Add<Output = Self> + Sub<Output = Self> {
    const ZERO: Self;

    fn cost(costs: &Costs<'_>, row: usize, column: usize) -> Self;

    fn is_below(self, other: Self) -> bool;
}

impl Number for f64 {
    const ZERO: Self = 0.0;

    #[inline]
    fn cost(costs: &Costs<'_>, row: usize, column: usize) -> Self {
        costs.estimate(row, column)
    }

    #[inline]
    fn is_below(self, other: Self) -> bool {
        self < other
    }
}

/// In multiples of the costs' lowest bit. It must have [`Costs::exact_bits`].
impl<const WORDS: usize> Number for Fixed<WORDS> {
    const ZERO: Self = Self::ZERO;

    #[inline(always)]
    fn cost(costs: &Costs<'_>, row: usize, column: usize) -> Self {
        // The mantissa of a double or of a negated `i64` is odd here, so it is below 2⁶³ in size.
        let Binary { mantissa, exponent } = costs.exact(row, column);
        Self::shifted(mantissa as i64, exponent - costs.lowest_bit)
    }

    #[inline]
    fn is_below(self, other: Self) -> bool {
        self.is_below(other)
    }
}

impl<const WORDS: usize> Fixed<WORDS> {
    /// A number near `estimate`, in the range that potentials keep to.
    pub(super) fn near(estimate: f64, costs: &Costs<'_>) -> Self {
        let bound = times_power_of_two(2.0, costs.highest_bit - costs.shrink);
        Self::floor(
            estimate.max(-bound).min(bound),
            costs.lowest_bit - costs.shrink,
        )
    }

    /// On the scale of [`Costs::estimate`].
    pub(super) fn estimate(self, costs: &Costs<'_>) -> f64 {
        self.approximate(costs.lowest_bit - costs.shrink)
    }
}
