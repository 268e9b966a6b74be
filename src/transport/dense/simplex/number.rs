//! What the simplex counts costs in: doubles to come close, and wide integers to be exact.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use num_bigint::BigInt;

use crate::base::Binary;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::powers::times_power_of_two;

pub(super) trait Number:
    Copy + Send + Sync + PartialOrd + Add<Output = Self> + Sub<Output = Self>
{
    const ZERO: Self;

    fn cost(costs: &Costs<'_>, row: usize, column: usize) -> Self;
}

impl Number for f64 {
    const ZERO: Self = 0.0;

    #[inline(always)]
    fn cost(costs: &Costs<'_>, row: usize, column: usize) -> Self {
        costs.estimate(row, column)
    }
}

/// A multiple of the costs' lowest bit, in two's complement with the low limb first. Sums wrap, so
/// it must have [`Costs::exact_bits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixed<const LIMBS: usize>([u64; LIMBS]);

impl<const LIMBS: usize> Fixed<LIMBS> {
    /// Drops what lies below `lowest_bit`, rounding down.
    #[inline(always)]
    fn new(Binary { mantissa, exponent }: Binary, lowest_bit: i32) -> Self {
        let shift = exponent - lowest_bit;
        let (limb, bits) = match shift {
            ..0 => (0, mantissa >> (-shift).min(127)),
            _ => (shift as usize / 64, mantissa << (shift % 64)),
        };
        let sign = (bits >> 127) as u64;
        Self(std::array::from_fn(|place| match place.cmp(&limb) {
            Ordering::Less => 0,
            Ordering::Equal => bits as u64,
            Ordering::Greater if place == limb + 1 => (bits >> 64) as u64,
            Ordering::Greater => sign,
        }))
    }

    /// A number near `estimate`, in the range that potentials keep to.
    pub fn near(estimate: f64, costs: &Costs<'_>) -> Self {
        let bound = times_power_of_two(2.0, costs.highest_bit - costs.shrink);
        let estimate = Binary::from_f64(estimate.max(-bound).min(bound)).expect("it is bounded");
        Self::new(estimate, costs.lowest_bit - costs.shrink)
    }

    /// On the scale of [`Costs::estimate`], and right to 2⁻⁵¹ of itself unless it underflows.
    pub fn estimate(self, costs: &Costs<'_>) -> f64 {
        let sign = (self.0[LIMBS - 1] as i64 >> 63) as u64;
        let top = (1..LIMBS).rfind(|&limb| self.0[limb] != sign);
        // For a negative number, the complement is its size less one.
        let size = match top {
            Some(top) => (self.0[top] ^ sign) as f64 * TWO_TO_64 + (self.0[top - 1] ^ sign) as f64,
            None => (self.0[0] ^ sign) as f64 + (sign & 1) as f64,
        };
        let exponent = 64 * top.map_or(0, |top| top as i32 - 1) + costs.lowest_bit - costs.shrink;
        times_power_of_two(if sign == 0 { size } else { -size }, exponent)
    }

    pub fn to_bigint(self) -> BigInt {
        BigInt::from_signed_bytes_le(self.0.map(u64::to_le_bytes).as_flattened())
    }
}

const TWO_TO_64: f64 = (1u128 << 64) as f64;

impl<const LIMBS: usize> Number for Fixed<LIMBS> {
    const ZERO: Self = Self([0; LIMBS]);

    #[inline(always)]
    fn cost(costs: &Costs<'_>, row: usize, column: usize) -> Self {
        Self::new(costs.exact(row, column), costs.lowest_bit)
    }
}

impl<const LIMBS: usize> Add for Fixed<LIMBS> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        let mut carry = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            let (sum, first) = limb.overflowing_add(other);
            let (sum, second) = sum.overflowing_add(carry.into());
            (*limb, carry) = (sum, first || second);
        }
        self
    }
}

impl<const LIMBS: usize> Sub for Fixed<LIMBS> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        let mut borrow = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            let (difference, first) = limb.overflowing_sub(other);
            let (difference, second) = difference.overflowing_sub(borrow.into());
            (*limb, borrow) = (difference, first || second);
        }
        self
    }
}

impl<const LIMBS: usize> PartialOrd for Fixed<LIMBS> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let top = |number: &Self| number.0[LIMBS - 1] as i64;
        let rest = || self.0.iter().rev().cmp(other.0.iter().rev());
        Some(top(self).cmp(&top(other)).then_with(rest))
    }
}
