//! Decimal numbers as input has them, read without allocating.

use std::fmt;
use std::ops::Neg;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::Exact;

/// The most digits on either side of the point. A double written in full has 1,074 places, and a
/// total cost has the places of an amount and of a cost together.
const MAX_DIGITS: i64 = 2200;

/// Every power of ten in 128 bits.
const TENS: [u128; 39] = {
    let (mut tens, mut power) = ([1; 39], 1);
    while power < tens.len() {
        tens[power] = 10 * tens[power - 1];
        power += 1;
    }
    tens
};

/// `magnitude * 2^twos * 5^fives`, with a sign. The sign stands apart so that negation cannot
/// overflow.
///
/// The two exponents differ only for a number of more than 38 digits. That makes room for any
/// double written in full, as `%f` writes 1e308.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decimal {
    negative: bool,
    pub(super) magnitude: u128,
    pub(super) twos: i32,
    pub(super) fives: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberError {
    Malformed,
    /// It has more than 38 significant digits, and is no double.
    TooManyDigits,
    /// It is far beyond the range of doubles.
    OutOfRange,
}

/// A number as written, and then rounded: `digits * 10^exponent`.
struct Written {
    negative: bool,
    digits: BigUint,
    exponent: i32,
    is_rounded: bool,
}

impl Decimal {
    pub(crate) fn new(units: i128, places: u32) -> Self {
        Self::scaled(units < 0, units.unsigned_abs(), -(places as i32))
    }

    fn scaled(negative: bool, magnitude: u128, exponent: i32) -> Self {
        Self {
            negative,
            magnitude,
            twos: exponent,
            fives: exponent,
        }
    }

    /// Reads `-12.5`, `+.5`, `3.` or `1.25E-7` with as few places as the value needs.
    pub(crate) fn parse(text: &str) -> Result<Self, NumberError> {
        Ok(Self::parse_rounded(text, None)?.0)
    }

    /// Also rounds to `most_places`, halves away from zero, and says if that changed the value.
    #[inline]
    pub(crate) fn parse_rounded(
        text: &str,
        most_places: Option<u32>,
    ) -> Result<(Self, bool), NumberError> {
        match Self::parse_short(text, b".") {
            Some((number, _)) => Ok(number.rounded(most_places)),
            None => Self::parse_long(text, most_places),
        }
    }

    /// Rounds a short number as [`Self::parse_rounded`] does.
    #[inline]
    pub(crate) fn rounded(self, most_places: Option<u32>) -> (Self, bool) {
        let Some(most) = most_places.filter(|&most| most < self.places()) else {
            return (self, false);
        };
        let unit = TENS[((self.places() - most) as usize).min(TENS.len() - 1)];
        let digits = (self.magnitude + unit / 2) / unit;
        (
            Self::shortest(self.negative, digits as u64, -(most as i32)),
            true,
        )
    }

    #[inline]
    fn shortest(negative: bool, mut digits: u64, mut exponent: i32) -> Self {
        if digits == 0 {
            return Self::default();
        }
        while exponent < 0 && digits.is_multiple_of(10) {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Self::scaled(negative, digits.into(), exponent)
    }

    /// The usual number, of up to 19 significant digits and three in the exponent, and which of
    /// the decimal `marks` it has.
    #[inline(always)]
    pub(crate) fn parse_short(text: &str, marks: &[u8]) -> Option<(Self, Option<u8>)> {
        let (negative, unsigned) = split_sign(text);
        let (mut digits, whole, mut rest) = take_digits(0, unsigned.as_bytes())?;
        let (mut places, mark) = (
            0,
            rest.first()
                .copied()
                .filter(|mark| marks.iter().any(|known| known == mark)),
        );
        if mark.is_some() {
            (digits, places, rest) = take_digits(digits, &rest[1..])?;
        }
        let exponent = match rest {
            _ if whole + places == 0 || places > 300 => return None,
            [] => 0,
            [b'e' | b'E', power @ ..] if power.len() <= 4 => {
                parse_exponent(&text[text.len() - power.len()..]).ok()?
            }
            _ => return None,
        } - places as i64;
        (exponent.abs() < 1000).then(|| (Self::shortest(negative, digits, exponent as i32), mark))
    }

    fn parse_long(text: &str, most_places: Option<u32>) -> Result<(Self, bool), NumberError> {
        let written = Written::parse(text, most_places)?;
        let mut number = Self::scaled(written.negative, 0, written.exponent);
        let mut digits = written.digits;
        if digits.bits() > 128 {
            let twos = digits.trailing_zeros().unwrap_or(0);
            (digits, number.twos) = (digits >> twos, number.twos + twos as i32);
            while (&digits % 5u32).is_zero() {
                (digits, number.fives) = (digits / 5u32, number.fives + 1);
            }
        }
        number.magnitude = digits.to_u128().ok_or(NumberError::TooManyDigits)?;
        Ok((number, written.is_rounded))
    }

    #[inline]
    pub(crate) fn places(self) -> u32 {
        self.twos.min(self.fives).min(0).unsigned_abs()
    }

    pub(crate) fn is_zero(self) -> bool {
        self.magnitude == 0
    }

    pub(crate) fn is_negative(self) -> bool {
        self.negative && self.magnitude > 0
    }

    /// Whether some double is near it. The largest, rounded to any number of digits from two on,
    /// is at most 1.8e308.
    #[inline]
    pub(crate) fn is_in_double_range(self) -> bool {
        const LOGARITHMS: std::ops::RangeInclusive<f64> = -323.61..=308.2553;
        let is_ordinary = self.twos == self.fives && self.twos.abs() < 260;
        is_ordinary || self.is_zero() || LOGARITHMS.contains(&self.logarithm())
    }

    fn logarithm(self) -> f64 {
        (self.magnitude as f64).log10()
            + f64::from(self.twos) * 2f64.log10()
            + f64::from(self.fives) * 5f64.log10()
    }

    pub(crate) fn minus(self, other: Self) -> Option<Self> {
        let places = self.places().max(other.places());
        Some(Self::new(
            self.units(places)?.checked_sub(other.units(places)?)?,
            places,
        ))
    }

    /// The value times `10^places`, if it fits and `places` is at least [`Self::places`].
    #[inline(always)]
    pub(crate) fn units(self, places: u32) -> Option<i128> {
        let shift = places.checked_add_signed(self.twos.min(self.fives))?;
        if self.twos == self.fives && self.magnitude >> 63 == 0 && shift < 19 {
            // Both factors fit in 64 bits.
            let size = self.magnitude as i64;
            let digits = if self.negative { -size } else { size };
            return Some(i128::from(digits) * i128::from(TENS[shift as usize] as i64));
        }
        self.long_units(shift)
    }

    fn long_units(self, shift: u32) -> Option<i128> {
        let magnitude = match self.magnitude {
            0 => 0,
            // Its digits alone did not fit.
            _ if self.twos != self.fives => return None,
            magnitude => magnitude.checked_mul(*TENS.get(shift as usize)?)?,
        };
        match self.negative {
            true => 0i128.checked_sub_unsigned(magnitude),
            false => magnitude.try_into().ok(),
        }
    }

    /// The value and the number of the digits, up to eight, that start `text`. They are read as one
    /// word, so their number costs no branch. Without a digit the value means nothing.
    #[inline(always)]
    pub(crate) fn leading_digits(text: &[u8]) -> Option<(i64, usize)> {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let word = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH_BYTE * 0x30);
        // A digit is now 0 to 9. Only a byte that is no digit can carry into the next.
        let others = (word | word.wrapping_add(EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80);
        let length = others.trailing_zeros() / 8;
        Some((
            eight_digits(word.wrapping_shl(64 - 8 * length)),
            length as usize,
        ))
    }
}

impl Written {
    fn parse(text: &str, most_places: Option<u32>) -> Result<Self, NumberError> {
        let (negative, unsigned) = split_sign(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let written = || whole.bytes().chain(fraction.bytes());
        if written().next().is_none() || !written().all(|digit| digit.is_ascii_digit()) {
            return Err(NumberError::Malformed);
        }
        let mut exponent = parse_exponent(exponent)? - fraction.len() as i64;
        let values = written().map(|digit| digit - b'0');
        let mut digits: Vec<u8> = values.skip_while(|&digit| digit == 0).collect();

        let dropped = most_places.map_or(0, |most| (-exponent - i64::from(most)).max(0));
        let kept = usize::try_from(digits.len() as i64 - dropped).ok();
        let rounds_up = kept.and_then(|kept| digits.get(kept)) >= Some(&5);
        let is_rounded = digits.drain(kept.unwrap_or(0)..).any(|digit| digit > 0);
        exponent += dropped;
        // Rounding up turns the last nines into zeros.
        let spent = if rounds_up { 9 } else { 0 };
        while digits.pop_if(|digit| *digit == spent).is_some() {
            exponent += 1;
        }
        match digits.last_mut() {
            Some(last) => *last += u8::from(rounds_up),
            None if rounds_up => digits.push(1),
            None => exponent = 0,
        }
        if (exponent + digits.len() as i64).abs() > MAX_DIGITS {
            return Err(NumberError::OutOfRange);
        } else if exponent < -MAX_DIGITS {
            return Err(NumberError::TooManyDigits);
        }
        Ok(Self {
            negative,
            digits: BigUint::from_radix_be(&digits, 10).unwrap_or_default(),
            exponent: exponent as i32,
            is_rounded,
        })
    }
}

/// `sum` with the digits that start `text` appended, their number, and the rest of `text`.
#[inline(always)]
fn take_digits(mut sum: u64, text: &[u8]) -> Option<(u64, usize, &[u8])> {
    let mut rest = text;
    while let Some((value, 8)) = Decimal::leading_digits(rest) {
        sum = sum.checked_mul(100_000_000)?.checked_add(value as u64)?;
        rest = &rest[8..];
    }
    // At most seven digits are left.
    let (mut last, mut length) = (0, 0);
    while let Some(digit @ ..10) = rest.get(length).map(|byte| byte.wrapping_sub(b'0')) {
        (last, length) = (10 * last + u64::from(digit), length + 1);
    }
    sum = (sum.checked_mul(TENS[length] as u64)?).checked_add(last)?;
    Some((sum, text.len() - rest.len() + length, &rest[length..]))
}

/// The number whose digits are the bytes of `word`, the lowest byte first.
#[inline(always)]
fn eight_digits(word: u64) -> i64 {
    // Joins neighbours into pairs, the pairs into fours, and the fours into eight digits.
    let pairs = (word.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as i64
}

#[inline]
fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Saturates far beyond any exponent that fits.
fn parse_exponent(text: &str) -> Result<i64, NumberError> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(NumberError::Malformed);
    }
    let size = digits.bytes().fold(0, |sum: i64, digit| {
        (sum * 10 + i64::from(digit - b'0')).min(1 << 50)
    });
    Ok(if negative { -size } else { size })
}

impl Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            negative: !self.negative,
            ..self
        }
    }
}

/// Plain digits, without an exponent or trailing zeros.
impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Exact::from(*self), formatter)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(text: &str, places: Option<u32>) -> Result<String, NumberError> {
        Decimal::parse_rounded(text, places).map(|(number, _)| number.to_string())
    }

    #[test]
    fn reads_every_spelling_exactly() {
        for (text, value) in [
            ("-0.0", "0"),
            ("+.5", "0.5"),
            ("3.", "3"),
            ("007.2500", "7.25"),
            ("1.5E3", "1500"),
            ("1200e-2", "12"),
            ("0.30000000000000004", "0.30000000000000004"),
            ("-1.25e-07", "-0.000000125"),
            ("0e99999999999999999999999", "0"),
            ("1.000000000000000000000000000000000000000000000000", "1"),
        ] {
            assert_eq!(read(text, None).as_deref(), Ok(value), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_number_or_does_not_fit() {
        for text in [
            "", "-", ".", "e5", "1e", "1e+", "1.2.3", "--1", "0x10", "1_000", "NaN", "٣",
        ] {
            assert_eq!(read(text, None), Err(NumberError::Malformed), "{text}");
        }
        for text in ["1e-3000", "1e99999999999999999999"] {
            assert_eq!(read(text, None), Err(NumberError::OutOfRange), "{text}");
        }
        assert_eq!(read(&"7".repeat(40), None), Err(NumberError::TooManyDigits));
    }

    #[test]
    fn knows_the_range_of_doubles() {
        let is_in_range = |text| Decimal::parse(text).unwrap().is_in_double_range();
        assert!(
            ["0", "-1.8e308", "4.9e-324", "1e-259"]
                .into_iter()
                .all(is_in_range)
        );
        assert!(
            !["1.81e308", "-1e309", "2e-324"]
                .into_iter()
                .any(is_in_range)
        );
    }

    #[test]
    fn rounds_halves_away_from_zero() {
        for (text, places, value) in [
            ("2.5", 0, "3"),
            ("-2.5", 0, "-3"),
            ("0.049", 1, "0"),
            ("5e-2", 1, "0.1"),
            ("5e-3", 1, "0"),
            ("9.996", 2, "10"),
            ("1250", 0, "1250"),
            ("1e-999999999999", u32::MAX, "0"),
            (
                "0.1000000000000000055511151231257827021181583404541015625",
                9,
                "0.1",
            ),
        ] {
            assert_eq!(read(text, Some(places)).as_deref(), Ok(value), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_is_written_reads_back(units: i128, places in 0..60u32) {
            let text = Decimal::new(units, places).to_string();
            prop_assert_eq!(Decimal::parse(&text).unwrap().units(places), Some(units));
        }

        #[test]
        fn holds_any_double_written_in_full(bits in 1..f64::INFINITY.to_bits()) {
            let text = format!("{:.1074}", f64::from_bits(bits));
            let number = Decimal::parse(&text).unwrap();
            prop_assert!(number.is_in_double_range());
            prop_assert_eq!(number.to_string(), text.trim_end_matches('0').trim_end_matches('.'));
            let written = Written::parse(&text, None).unwrap();
            let size = written.digits * BigUint::from(10u32).pow(1100u32.saturating_add_signed(written.exponent));
            prop_assert_eq!(crate::base::Whole::scaled(number, 1100).big(), size.into());
        }

        #[test]
        fn agrees_with_floats_on_their_shortest_form(float in -1e30..1e30f64, shift in 0..300) {
            let float = float / 10f64.powi(shift);
            prop_assert_eq!(read(&format!("{float:e}"), None), Ok(float.to_string()));
        }
    }
}
