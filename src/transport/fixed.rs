//! Integers of a fixed number of 64-bit words, which count costs in a power of two.

use std::ops::{Add, Neg, Sub};

use num_bigint::{BigInt, Sign};

use super::powers::times_power_of_two;

/// A two's-complement integer, lowest word first. Arithmetic wraps, so terms may drift as long
/// as the result fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixed<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Fixed<WORDS> {
    pub const ZERO: Self = Self([0; WORDS]);
    /// Half the largest value, which is more than any price or cost.
    pub const HUGE: Self = {
        let mut words = [0; WORDS];
        words[WORDS - 1] = 1 << 62;
        Self(words)
    };

    /// ⌊`value` / 2^`unit`⌋.
    #[inline]
    pub fn floor(value: f64, unit: i32) -> Self {
        if WORDS == 1
            && let scaled @ 0.0..9e18 = times_power_of_two(value, -unit)
        {
            return Self([scaled as i64 as u64; WORDS]);
        }
        let (mantissa, exponent) = decompose(value);
        Self::shifted(mantissa, exponent - unit)
    }

    /// ⌊`mantissa` · 2^`shift`⌋.
    pub fn shifted(mantissa: i64, shift: i32) -> Self {
        let mut words = [0; WORDS];
        for (index, word) in words.iter_mut().enumerate() {
            *word = match shift - 64 * index as i32 {
                64.. => 0,
                shift @ 0.. => (mantissa << shift) as u64,
                shift => (mantissa >> (-shift).min(63)) as u64,
            };
        }
        Self(words)
    }

    /// The value times 2^`unit`, within a relative 2⁻⁵¹ unless it underflows.
    pub fn approximate(self, unit: i32) -> f64 {
        if WORDS == 1 {
            return times_power_of_two(self.0[0] as i64 as f64, unit);
        }
        let words = self.abs().0;
        let top = (1..WORDS).rfind(|&word| words[word] != 0).unwrap_or(1);
        let leading = times_power_of_two(words[top] as f64, 64) + words[top - 1] as f64;
        let size = times_power_of_two(leading, unit + 64 * (top as i32 - 1));
        if self.is_negative() { -size } else { size }
    }

    /// A key that sorts values of 0 or more by their first 20 bits.
    #[inline]
    pub fn rank(self) -> u32 {
        (self.approximate(-32 * WORDS as i32).to_bits() >> 32) as u32
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        if WORDS == 1 {
            return Self([(self.0[0] as i64).min(other.0[0] as i64) as u64; WORDS]);
        }
        if other.is_below(self) { other } else { self }
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        (self.0[WORDS - 1] as i64) < 0
    }

    /// The difference must fit.
    #[inline]
    pub fn is_below(self, other: Self) -> bool {
        if WORDS == 1 {
            return (self.0[0] as i64) < other.0[0] as i64;
        }
        (self - other).is_negative()
    }

    #[inline]
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    pub fn to_big(self) -> BigInt {
        BigInt::from_signed_bytes_le(&bytes_of(&self.0))
    }

    pub fn from_big(value: &BigInt) -> Self {
        let mut size = Self::ZERO;
        for (word, digit) in size.0.iter_mut().zip(value.iter_u64_digits()) {
            *word = digit;
        }
        if value.sign() == Sign::Minus {
            -size
        } else {
            size
        }
    }

    /// Applies a wrapping operation word by word, with its carry.
    #[inline]
    fn ripple(mut self, other: Self, operation: impl Fn(u64, u64) -> (u64, bool)) -> Self {
        let mut carry = false;
        for word in 0..WORDS {
            let (partial, first) = operation(self.0[word], other.0[word]);
            let (whole, second) = operation(partial, u64::from(carry));
            (self.0[word], carry) = (whole, first | second);
        }
        self
    }
}

impl<const WORDS: usize> Add for Fixed<WORDS> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.ripple(other, u64::overflowing_add)
    }
}

impl<const WORDS: usize> Sub for Fixed<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.ripple(other, u64::overflowing_sub)
    }
}

impl<const WORDS: usize> Neg for Fixed<WORDS> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// Runs `$body` with the constant `$name` set to the fewest words, of those compiled, that hold
/// `$bits`. The most, 34, hold any sum of 2⁶⁴ doubles exactly.
macro_rules! with_words {
    ($bits:expr, $name:ident => $body:expr) => {
        match $bits {
            ..=64 => {
                const $name: usize = 1;
                $body
            }
            ..=128 => {
                const $name: usize = 2;
                $body
            }
            ..=320 => {
                const $name: usize = 5;
                $body
            }
            _ => {
                const $name: usize = 34;
                $body
            }
        }
    };
}

pub(super) use with_words;

/// The bits of the widest integers that [`with_words`] gives.
pub(super) const MOST_BITS: u64 = 64 * 34;

/// The exponent of the least positive double.
pub(super) const FINEST: i32 = -1074;

fn bytes_of(words: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(8 * words.len());
    for word in words {
        bytes.extend_from_slice(&word.to_le_bytes());
    }
    bytes
}

/// A finite double as mantissa × 2^exponent.
#[inline]
fn decompose(value: f64) -> (i64, i32) {
    let bits = value.to_bits();
    let (field, fraction) = ((bits >> 52 & 0x7ff) as i32, bits as i64 & ((1 << 52) - 1));
    let size = fraction | i64::from(field > 0) << 52;
    (
        if value < 0.0 { -size } else { size },
        field.max(1) - 1 + FINEST,
    )
}

/// The greatest e such that 2^e divides `value`, unless that is 0.
pub(super) fn grain(value: f64) -> Option<i32> {
    let (mantissa, exponent) = decompose(value);
    (mantissa != 0).then(|| exponent + mantissa.trailing_zeros() as i32)
}
