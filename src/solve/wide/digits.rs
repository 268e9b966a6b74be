//! Reads a long whole number a stretch of bits at a time.

use num_bigint::{BigInt, Sign};

use crate::base::Binary;

/// A whole number as a sign and the bits of its size. Positions count from 0 at the lowest bit.
pub(crate) trait Digits {
    fn is_negative(&self) -> bool;

    /// The length in bits of what lies below `position`.
    fn length_below(&self, position: u64) -> u64;

    /// The bits at the positions `low..high`, which are at most 127, without the sign.
    fn stretch(&self, low: u64, high: u64) -> u128;

    fn whole(self) -> BigInt;
}

#[inline]
pub(super) fn bit_length(value: u128) -> u64 {
    (u128::BITS - value.leading_zeros()).into()
}

/// The lowest `count` bits of `value`.
#[inline]
fn lowest(value: u128, count: u64) -> u128 {
    match count {
        ..128 => value & ((1 << count) - 1),
        _ => value,
    }
}

impl Digits for BigInt {
    fn is_negative(&self) -> bool {
        self.sign() == Sign::Minus
    }

    fn length_below(&self, position: u64) -> u64 {
        let mut words = self.iter_u64_digits().enumerate().rev();
        let length = words.find_map(|(index, word)| {
            let start = 64 * index as u64;
            let kept = lowest(word.into(), position.saturating_sub(start));
            (kept != 0).then(|| start + bit_length(kept))
        });
        length.unwrap_or(0)
    }

    fn stretch(&self, low: u64, high: u64) -> u128 {
        let mut words = self.iter_u64_digits().skip((low / 64) as usize);
        let [first, second, third] = [(); 3].map(|()| u128::from(words.next().unwrap_or(0)));
        let offset = low % 64;
        let bits = (first >> offset) | ((second | (third << 64)) << (64 - offset));
        lowest(bits, high - low)
    }

    fn whole(self) -> BigInt {
        self
    }
}

/// The exponent must not be negative, unless the number is 0.
impl Digits for Binary {
    #[inline]
    fn is_negative(&self) -> bool {
        self.mantissa < 0
    }

    #[inline]
    fn length_below(&self, position: u64) -> u64 {
        let start = u64::from(self.exponent.unsigned_abs());
        match lowest(self.mantissa.unsigned_abs(), position.saturating_sub(start)) {
            0 => 0,
            kept => start + bit_length(kept),
        }
    }

    #[inline]
    fn stretch(&self, low: u64, high: u64) -> u128 {
        let start = u64::from(self.exponent.unsigned_abs());
        match lowest(self.mantissa.unsigned_abs(), high.saturating_sub(start)) {
            0 => 0,
            kept if start >= low => kept << (start - low),
            kept => kept.unbounded_shr((low - start) as u32),
        }
    }

    fn whole(self) -> BigInt {
        BigInt::from(self.mantissa) << self.exponent.unsigned_abs()
    }
}
