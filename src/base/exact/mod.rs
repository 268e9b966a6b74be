//! Sums and products of doubles, without rounding.

mod binary;

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

pub(crate) use binary::Binary;
use num_bigint::{BigInt, BigUint, Sign};
use num_traits::ToPrimitive;

/// A whole number of any size times a power of two: what doubles add up to when nothing is rounded.
///
/// It prints as a decimal with every digit, and adds, subtracts, multiplies and compares exactly.
///
/// ```
/// use queenflow::Exact;
///
/// let [large, small] = [1e22, 0.25].map(|value| Exact::from_f64(value).unwrap());
/// let sum = large + small;
/// assert_eq!(sum.to_string(), "10000000000000000000000.25");
/// assert_eq!(sum.to_f64(), 1e22);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Exact {
    /// Odd, or 0 with an exponent of 0, so that equal numbers have equal fields.
    mantissa: BigInt,
    exponent: i64,
}

impl Exact {
    /// The number `mantissa · 2^exponent`.
    pub(crate) fn new(mantissa: impl Into<BigInt>, exponent: impl Into<i64>) -> Self {
        let mantissa: BigInt = mantissa.into();
        mantissa
            .trailing_zeros()
            .map_or_else(Self::default, |zeros| Self {
                mantissa: mantissa >> zeros,
                exponent: exponent.into() + zeros as i64,
            })
    }

    /// The value of a double; `None` for NaN and the infinities.
    pub fn from_f64(value: f64) -> Option<Self> {
        Binary::from_f64(value).map(|value| Self::new(value.mantissa, value.exponent))
    }

    /// The nearest double, or the even one of two that are as near. Past the largest double it
    /// is infinite.
    pub fn to_f64(&self) -> f64 {
        const DIGITS: i64 = f64::MANTISSA_DIGITS as i64;
        /// The exponent of the least positive double.
        const LEAST: i64 = f64::MIN_EXP as i64 - DIGITS;
        let size = self.mantissa.magnitude();
        let end = self.exponent + size.bits() as i64;
        let rounded = if size.bits() == 0 {
            0.0
        } else if end > f64::MAX_EXP.into() {
            f64::INFINITY
        } else {
            let unit = (end - DIGITS).max(LEAST);
            let units = match u64::try_from(unit - self.exponent) {
                Ok(cut @ 1..) => {
                    // The size is odd, so it lies halfway only if one bit is cut.
                    let rounds_up = size.bit(cut - 1) && (cut > 1 || size.bit(1));
                    (size >> cut) + u8::from(rounds_up)
                }
                _ => size << (self.exponent - unit),
            };
            // The leading bit, and a carry out of it, add to the exponent's field.
            let field = ((unit - LEAST) as u64) << (DIGITS - 1);
            f64::from_bits(field + units.iter_u64_digits().next().unwrap_or(0))
        };
        match self.mantissa.sign() {
            Sign::Minus => -rounded,
            _ => rounded,
        }
    }

    /// The number, if it is whole and fits.
    pub fn to_i128(&self) -> Option<i128> {
        self.count_of(0)?.to_i128()
    }

    /// The number as a count of `2^unit`, if that is whole.
    pub(crate) fn count_of(&self, unit: i32) -> Option<BigInt> {
        match self.mantissa.sign() {
            Sign::NoSign => Some(BigInt::ZERO),
            _ => (self.exponent >= unit.into()).then(|| self.in_units(unit.into())),
        }
    }

    /// The number as a count of `2^unit`, where `unit` is at most its exponent.
    fn in_units(&self, unit: i64) -> BigInt {
        &self.mantissa << (self.exponent - unit)
    }
}

impl From<i128> for Exact {
    fn from(value: i128) -> Self {
        Self::new(value, 0)
    }
}

impl Add for Exact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let unit = self.exponent.min(other.exponent);
        Self::new(self.in_units(unit) + other.in_units(unit), unit)
    }
}

impl Neg for Exact {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.mantissa, self.exponent)
    }
}

impl Sub for Exact {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Exact {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(
            self.mantissa * other.mantissa,
            self.exponent + other.exponent,
        )
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        let unit = self.exponent.min(other.exponent);
        self.in_units(unit).cmp(&other.in_units(unit))
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Every digit, with no exponent. A precision in the format is ignored: round with
/// [`to_f64`](Exact::to_f64) first.
impl fmt::Display for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.mantissa.magnitude();
        let text = if self.exponent >= 0 {
            (size << self.exponent).to_string()
        } else {
            // 2^-k = 5^k / 10^k
            let places = self.exponent.unsigned_abs() as usize;
            let digits = (size * num_traits::pow(BigUint::from(5u8), places)).to_string();
            let mut text = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
            text.insert(text.len() - places, '.');
            text
        };
        formatter.pad_integral(self.mantissa.sign() != Sign::Minus, "", &text)
    }
}

impl fmt::Debug for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// As the string that [`Display`](fmt::Display) writes.
#[cfg(feature = "serde")]
impl serde::Serialize for Exact {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Exact {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        let fifths = num_traits::pow(BigInt::from(5), fraction.len());
        (format!("{whole}{fraction}").parse::<BigInt>().ok())
            .map(|digits| Self::new(digits / fifths, -(fraction.len() as i64)))
            .filter(|number| number.to_string() == text)
            .ok_or_else(|| serde::de::Error::custom("not the decimal of a binary fraction"))
    }
}
