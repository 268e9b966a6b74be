//! Integers of any size that cost little while they fit in 128 bits.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::base::Decimal;
use crate::network::Column;

/// `Big` holds only what `Small` cannot, so equal values are equal variants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Whole {
    Small(i128),
    Big(BigInt),
}

impl Whole {
    pub(crate) const ZERO: Self = Self::Small(0);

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
        number
            .units(places)
            .map_or_else(|| Self::Big(number.big_units(places)), Self::Small)
    }

    pub(crate) fn power_of_ten(exponent: u32) -> Self {
        let small = 10i128.checked_pow(exponent);
        small.map_or_else(|| Self::Big(BigInt::from(10).pow(exponent)), Self::Small)
    }
}

impl Default for Whole {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i128> for Whole {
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
                    None => self.big().$method(other.big()).into(),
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

/// A list of [`Whole`]s, as compact as a [`Column`] while they are all small.
#[derive(Clone, Debug)]
pub(crate) enum Wholes {
    Small(Column),
    Big(Vec<Whole>),
}

impl Wholes {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Whole {
        match self {
            Self::Small(column) => column.get(index).into(),
            Self::Big(values) => values[index].clone(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: Whole) {
        match (&mut *self, value) {
            (Self::Small(column), Whole::Small(value)) => column.set(index, value),
            (Self::Big(values), value) => values[index] = value,
            (Self::Small(column), value) => {
                *self = Self::Big(column.iter().map(Whole::from).collect());
                self.set(index, value);
            }
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, index: usize, term: impl Into<Whole>) {
        self.set(index, self.get(index) + term);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_big_integers_on_both_sides_of_128_bits() {
        let edge = BigInt::from(i128::MAX);
        let values = [
            &edge + 1,
            edge.clone(),
            7.into(),
            BigInt::ZERO,
            -&edge - 1,
            -&edge - 2,
        ];
        for left in &values {
            for right in &values {
                let (first, second) = (|| Whole::from(left.clone()), || Whole::from(right.clone()));
                assert_eq!(first() + second(), (left + right).into());
                assert_eq!(first() - second(), (left - right).into());
                assert_eq!(first() * second(), (left * right).into());
                assert_eq!(first().cmp(&second()), left.cmp(right));
            }
        }
    }
}
