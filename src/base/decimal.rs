//! Exact decimal numbers.

use std::fmt;
use std::ops::Neg;

/// The most decimal places read. The smallest 64-bit float has 340 when written with 17 digits,
/// and a total cost has the places of an amount and of a cost together.
const MAX_PLACES: i64 = 1000;

/// `magnitude / 10^places`, with a sign. The sign stands apart so that negation cannot overflow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decimal {
    negative: bool,
    magnitude: u128,
    places: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberError {
    Malformed,
    DoesNotFit,
}

impl Decimal {
    pub(crate) fn new(units: i128, places: u32) -> Self {
        Self {
            negative: units < 0,
            magnitude: units.unsigned_abs(),
            places,
        }
    }

    /// Reads `-12.5`, `+.5`, `3.` or `1.25E-7` with as few places as the value needs.
    pub(crate) fn parse(text: &str) -> Result<Self, NumberError> {
        Ok(Self::parse_rounded(text, None)?.0)
    }

    /// Also rounds to `most_places`, halves away from zero, and says if that changed the value.
    pub(crate) fn parse_rounded(
        text: &str,
        most_places: Option<u32>,
    ) -> Result<(Self, bool), NumberError> {
        let (negative, unsigned) = split_sign(text);
        let (mantissa, exponent) = match unsigned
            .bytes()
            .position(|byte| matches!(byte, b'e' | b'E'))
        {
            Some(mark) => (&unsigned[..mark], parse_exponent(&unsigned[mark + 1..])?),
            None => (unsigned, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        let written = whole.len() + fraction.len();
        if written == 0 || !digits.clone().all(|digit| digit.is_ascii_digit()) {
            return Err(NumberError::Malformed);
        }
        let zeros = digits
            .clone()
            .rev()
            .take_while(|&digit| digit == b'0')
            .count();
        if zeros == written {
            return Ok((Self::default(), false));
        }

        let places = fraction.len() as i64 - zeros as i64 - exponent;
        let dropped = most_places.map_or(0, |most| (places - i64::from(most)).max(0));
        let kept = usize::try_from((written - zeros) as i64 - dropped).ok();
        let rounds_up = dropped > 0 && kept.and_then(|kept| digits.clone().nth(kept)) >= Some(b'5');
        let mut places = places - dropped;
        let mut magnitude = digits
            .take(kept.unwrap_or(0))
            .try_fold(0u128, |sum, digit| {
                sum.checked_mul(10)?.checked_add((digit - b'0').into())
            })
            .and_then(|sum| sum.checked_add(rounds_up.into()))
            .and_then(|sum| shifted(sum, u32::try_from((-places).max(0)).ok()?))
            .ok_or(NumberError::DoesNotFit)?;
        while dropped > 0 && places > 0 && magnitude % 10 == 0 {
            (magnitude, places) = (magnitude / 10, if magnitude == 0 { 0 } else { places - 1 });
        }
        if places > MAX_PLACES {
            return Err(NumberError::DoesNotFit);
        }
        Ok((
            Self {
                negative,
                magnitude,
                places: places.max(0) as u32,
            },
            dropped > 0,
        ))
    }

    pub(crate) fn places(self) -> u32 {
        self.places
    }

    pub(crate) fn is_zero(self) -> bool {
        self.magnitude == 0
    }

    pub(crate) fn is_negative(self) -> bool {
        self.negative && self.magnitude > 0
    }

    pub(crate) fn minus(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self::new(
            self.units(places)?.checked_sub(other.units(places)?)?,
            places,
        ))
    }

    /// The value times `10^places`, if it fits and `places` is at least [`Self::places`].
    pub(crate) fn units(self, places: u32) -> Option<i128> {
        let magnitude = shifted(self.magnitude, places.checked_sub(self.places)?)?;
        match self.negative {
            true => 0i128.checked_sub_unsigned(magnitude),
            false => magnitude.try_into().ok(),
        }
    }
}

fn shifted(magnitude: u128, places: u32) -> Option<u128> {
    if magnitude == 0 || places == 0 {
        return Some(magnitude);
    }
    magnitude.checked_mul(10u128.checked_pow(places)?)
}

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
        if self.is_negative() {
            formatter.write_str("-")?;
        }
        if self.places == 0 || self.magnitude == 0 {
            return write!(formatter, "{}", self.magnitude);
        }
        formatter.write_str(&with_point(&self.magnitude.to_string(), self.places))
    }
}

/// Puts the decimal point `places` from the end of `digits`.
pub(crate) fn with_point(digits: &str, places: u32) -> String {
    let padded = format!("{digits:0>width$}", width = places as usize + 1);
    let (whole, fraction) = padded.split_at(padded.len() - places as usize);
    match fraction.trim_end_matches('0') {
        "" => whole.to_owned(),
        fraction => format!("{whole}.{fraction}"),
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
        for text in ["1e39", "1e-1001", "1e99999999999999999999", &"7".repeat(40)] {
            assert_eq!(read(text, None), Err(NumberError::DoesNotFit), "{text}");
        }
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
        fn agrees_with_floats_on_their_shortest_form(float in -1e30..1e30f64, shift in 0..300) {
            let float = float / 10f64.powi(shift);
            prop_assert_eq!(read(&format!("{float:e}"), None), Ok(float.to_string()));
        }
    }
}
