//! Numbers that are never rounded.
//!
//! [`Whole`] holds any integer, and [`Exact`] any decimal or double. [`Decimal`] and [`Binary`] are
//! one number of the input taken apart. They are `Copy`, for the loops that see every cell: reading
//! and scaling a decimal takes three times as long through `Exact`, and a double twice as long.

mod binary;
#[cfg(test)]
mod tests;
mod whole;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};

pub(crate) use binary::Binary;
use num_bigint::BigInt;
pub(crate) use whole::Whole;

use super::Decimal;

/// The most digits, and the largest exponent, that [`Exact::parse`] takes. Doubles span about 650
/// decimal digits, and a total is the product of two numbers.
const MOST_DIGITS: usize = 4000;

/// A decimal number of any length: what decimals and doubles add up to when nothing is rounded.
///
/// It prints with every digit, and adds, subtracts, multiplies and compares exactly.
///
/// ```
/// use queenflow::Exact;
///
/// let [large, small] = [1e22, 0.25].map(|value| Exact::from_f64(value).unwrap());
/// let sum = large + small;
/// assert_eq!(sum.to_string(), "10000000000000000000000.25");
/// assert_eq!(sum.to_f64(), 1e22);
/// ```
// The number is `mantissa · 2^twos · 5^fives`, and need not be in lowest terms.
#[derive(Clone, Default)]
pub struct Exact {
    mantissa: Whole,
    twos: i64,
    fives: i64,
}

impl Exact {
    /// The number `mantissa · 2^exponent`.
    pub(crate) fn new(mantissa: impl Into<Whole>, exponent: i32) -> Self {
        Self::from_parts(mantissa.into(), exponent.into(), 0)
    }

    /// The number `units / 10^places`.
    pub(crate) fn decimal(units: impl Into<Whole>, places: u32) -> Self {
        Self::from_parts(units.into(), -i64::from(places), -i64::from(places))
    }

    #[inline]
    fn from_parts(mantissa: Whole, twos: i64, fives: i64) -> Self {
        Self {
            mantissa,
            twos,
            fives,
        }
    }

    /// The value of a double; `None` for NaN and the infinities.
    pub fn from_f64(value: f64) -> Option<Self> {
        Binary::from_f64(value).map(|value| Self::new(value.mantissa, value.exponent))
    }

    /// Reads a number as JSON writes it.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i32 = exponent.parse().ok()?;
        if digits.len().max(exponent.unsigned_abs() as usize) > MOST_DIGITS {
            return None;
        }
        Self::parse_digits(digits, exponent.into())
    }

    /// Digits that may have a sign and a point, times `10^exponent`.
    fn parse_digits(text: &str, exponent: i64) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let digits = [whole, fraction].concat();
        let mantissa = match digits.parse::<i128>() {
            Ok(mantissa) => Whole::from(mantissa),
            Err(_) => digits.parse::<BigInt>().ok()?.into(),
        };
        let tens = exponent - fraction.len() as i64;
        Some(Self::from_parts(mantissa, tens, tens))
    }

    /// The nearest double, or the even one of two that are as near. Past the largest double it
    /// is infinite.
    pub fn to_f64(&self) -> f64 {
        let (leading, cut) = self.mantissa.leading_bits();
        // Within these powers the product is normal, so only the cast rounds.
        match (self.twos + cut, self.fives) {
            (twos @ -1022..=895, 0) => {
                leading as f64 * f64::from_bits((1023 + twos).unsigned_abs() << 52)
            }
            _ => self.to_string().parse().expect("plain digits are a float"),
        }
    }

    /// The number, if it is whole and fits.
    pub fn to_i128(&self) -> Option<i128> {
        self.units(0)?.small()
    }

    /// Whether the number is 0.
    pub fn is_zero(&self) -> bool {
        self.mantissa == Whole::ZERO
    }

    /// The number times `10^places`, if that is whole.
    pub(crate) fn units(&self, places: u32) -> Option<Whole> {
        self.divided(-i64::from(places), -i64::from(places))
    }

    /// The number as a count of `2^unit`, if that is whole.
    pub(crate) fn count_of(&self, unit: i32) -> Option<Whole> {
        self.divided(unit.into(), 0)
    }

    /// The arguments of [`new`](Self::new), if it made the number from a mantissa of 128 bits.
    #[cfg(feature = "serde")]
    pub(crate) fn as_count(&self) -> Option<(i128, i32)> {
        (self.mantissa.small().zip(self.twos.try_into().ok())).filter(|_| self.fives == 0)
    }

    /// The number divided by `2^twos · 5^fives`, if that is whole.
    fn divided(&self, twos: i64, fives: i64) -> Option<Whole> {
        let (least_twos, least_fives) = (twos.min(self.twos), fives.min(self.fives));
        let dividend = self.mantissa_at(least_twos, least_fives);
        if (least_twos, least_fives) == (twos, fives) {
            return Some(dividend);
        }
        dividend.divided_exactly(Whole::power(twos - least_twos, fives - least_fives))
    }

    /// The mantissa that goes with these powers, which are at most the number's own.
    fn mantissa_at(&self, twos: i64, fives: i64) -> Whole {
        if (twos, fives) == (self.twos, self.fives) || self.is_zero() {
            return self.mantissa.clone();
        }
        Whole::power(self.twos - twos, self.fives - fives) * self.mantissa.clone()
    }

    /// The powers of 2 and of 5 in a unit that counts both numbers.
    fn common_unit(&self, other: &Self) -> (i64, i64) {
        (self.twos.min(other.twos), self.fives.min(other.fives))
    }
}

impl From<i128> for Exact {
    fn from(value: i128) -> Self {
        Self::new(value, 0)
    }
}

impl From<Decimal> for Exact {
    fn from(number: Decimal) -> Self {
        let size = i128::try_from(number.magnitude)
            .map_or_else(|_| BigInt::from(number.magnitude).into(), Whole::from);
        let mantissa = if number.is_negative() { -size } else { size };
        Self::from_parts(mantissa, number.twos.into(), number.fives.into())
    }
}

impl Add for Exact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (twos, fives) = self.common_unit(&other);
        let sum = self.mantissa_at(twos, fives) + other.mantissa_at(twos, fives);
        Self::from_parts(sum, twos, fives)
    }
}

impl Neg for Exact {
    type Output = Self;

    fn neg(self) -> Self {
        Self::from_parts(-self.mantissa, self.twos, self.fives)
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
        let product = self.mantissa * other.mantissa;
        Self::from_parts(product, self.twos + other.twos, self.fives + other.fives)
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        let (twos, fives) = self.common_unit(other);
        (self.mantissa_at(twos, fives)).cmp(&other.mantissa_at(twos, fives))
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Exact {}

/// Equal numbers have equal digits, whatever their fields.
impl Hash for Exact {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

/// Every digit, with no exponent and no trailing zeros. A precision in the format is ignored: round
/// with [`to_f64`](Exact::to_f64) first.
impl fmt::Display for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tens = self.twos.min(self.fives).min(0);
        let signed = match self.mantissa_at(tens, tens) {
            Whole::Small(units) if tens == 0 => return fmt::Display::fmt(&units, formatter),
            Whole::Small(units) => units.to_string(),
            Whole::Big(units) => units.to_string(),
        };
        let (digits, places) = (signed.trim_start_matches('-'), -tens as usize);
        let mut shown = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
        shown.insert(shown.len() - places, '.');
        let shown = shown.trim_end_matches('0').trim_end_matches('.');
        formatter.pad_integral(digits.len() == signed.len(), "", shown)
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
        (Self::parse_digits(&text, 0).filter(|number| number.to_string() == text))
            .ok_or_else(|| serde::de::Error::custom("not a decimal in its shortest plain digits"))
    }
}
