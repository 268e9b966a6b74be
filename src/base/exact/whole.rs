//! Integers of any size that cost little while they fit in 128 bits.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_traits::{Pow, ToPrimitive};

use crate::base::{Decimal, Exact};

/// `Big` holds only what `Small` cannot, so equal values are equal variants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Whole {
    Small(i128),
    Big(BigInt),
}

impl Whole {
    pub(crate) const ZERO: Self = Self::Small(0);

    #[inline]
    pub(crate) fn small(&self) -> Option<i128> {
        match *self {
            Self::Small(value) => Some(value),
            Self::Big(_) => None,
        }
    }

    pub(crate) fn big(self) -> BigInt {
        match self {
            Self::Small(value) => value.into(),
            Self::Big(value) => value,
        }
    }

    /// `number` times `10^places`, which are at least the places that it has.
    pub(crate) fn scaled(number: Decimal, places: u32) -> Self {
        let long = || Exact::from(number).units(places).expect("no place is lost");
        number.units(places).map_or_else(long, Self::Small)
    }

    pub(crate) fn power_of_ten(exponent: u32) -> Self {
        Self::power(exponent.into(), exponent.into())
    }

    /// `2^twos · 5^fives`, where neither exponent is negative.
    pub(super) fn power(twos: i64, fives: i64) -> Self {
        // 5 is below 2³.
        if twos + 3 * fives < 127 {
            return Self::Small(5i128.pow(fives as u32) << twos);
        }
        (Pow::pow(BigInt::from(5), fives.unsigned_abs()) << twos).into()
    }

    /// The quotient by a positive `divisor`, if that leaves no remainder.
    pub(super) fn divided_exactly(self, divisor: Self) -> Option<Self> {
        let quotient: Self = match self.small().zip(divisor.small()) {
            Some((dividend, divisor)) => (dividend / divisor).into(),
            None => (self.clone().big() / divisor.clone().big()).into(),
        };
        (quotient.clone() * divisor == self).then_some(quotient)
    }

    /// The leading bits, and how many others are cut off. If any of those is set, so is the last
    /// one kept, which makes them round to a double as the whole would.
    pub(super) fn leading_bits(&self) -> (i128, i64) {
        match self {
            Self::Small(value) => (*value, 0),
            Self::Big(value) => {
                let cut = value.bits() - 100;
                let leading = (value >> cut).to_i128().expect("100 bits fit");
                let is_inexact = value.trailing_zeros() < Some(cut);
                (leading | i128::from(is_inexact), cut as i64)
            }
        }
    }

    /// Keeps the code for big integers out of every sum.
    #[cold]
    #[inline(never)]
    fn combine(self, other: Self, operation: fn(BigInt, BigInt) -> BigInt) -> Self {
        operation(self.big(), other.big()).into()
    }
}

impl Default for Whole {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i128> for Whole {
    #[inline]
    fn from(value: i128) -> Self {
        Self::Small(value)
    }
}

impl From<BigInt> for Whole {
    fn from(value: BigInt) -> Self {
        value.to_i128().map_or(Self::Big(value), Self::Small)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $checked:ident) => {
        impl<Other: Into<Whole>> $name<Other> for Whole {
            type Output = Self;

            #[inline]
            fn $method(self, other: Other) -> Self {
                let other = other.into();
                let small = self.small().zip(other.small());
                match small.and_then(|(left, right)| left.$checked(right)) {
                    Some(value) => Self::Small(value),
                    None => self.combine(other, $name::$method),
                }
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);

impl Neg for Whole {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<Term: Into<Whole>> Sum<Term> for Whole {
    fn sum<Terms: Iterator<Item = Term>>(terms: Terms) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Ord for Whole {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(left), Self::Small(right)) => left.cmp(right),
            (Self::Big(left), Self::Big(right)) => left.cmp(right),
            (Self::Big(left), Self::Small(_)) => left.cmp(&BigInt::ZERO),
            (Self::Small(_), Self::Big(right)) => BigInt::ZERO.cmp(right),
        }
    }
}

impl PartialOrd for Whole {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
