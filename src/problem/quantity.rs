//! The numbers of an answer.

use std::fmt;

use num_bigint::BigInt;

use super::Whole;

/// The most digits, and the largest exponent, that [`Quantity::parse`] takes. Doubles span about
/// 650 decimal digits, and a total is the product of two numbers.
const MOST_DIGITS: usize = 4000;

/// An exact decimal number of any size. It displays as plain digits, without trailing zeros.
#[derive(Clone, Debug)]
pub struct Quantity {
    units: Whole,
    places: u32,
}

impl Quantity {
    /// `units / 10^places`.
    pub(crate) fn new(units: impl Into<Whole>, places: u32) -> Self {
        let units = units.into();
        Self { units, places }
    }

    /// Reads a number as JSON writes it.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent: i32 = exponent.parse().ok()?;
        if mantissa.len().max(exponent.unsigned_abs() as usize) > MOST_DIGITS {
            return None;
        }
        let digits = [whole, fraction].concat();
        let units = match digits.parse::<i128>() {
            Ok(units) => Whole::from(units),
            Err(_) => digits.parse::<BigInt>().ok()?.into(),
        };
        let places = fraction.len() as i32 - exponent;
        let zeros = Whole::power_of_ten(places.min(0).unsigned_abs());
        Some(Self::new(units * zeros, places.max(0).unsigned_abs()))
    }

    /// The value times `10^places`, if that is whole.
    pub(crate) fn units(&self, places: u32) -> Option<Whole> {
        let (units, factor) = (
            self.units.clone(),
            Whole::power_of_ten(places.abs_diff(self.places)),
        );
        if places >= self.places {
            return Some(units * factor);
        }
        let quotient: Whole = match units.small().zip(factor.small()) {
            Some((units, factor)) => (units / factor).into(),
            None => (units.big() / factor.clone().big()).into(),
        };
        (quotient.clone() * factor == self.units).then_some(quotient)
    }

    /// The value, if it is a whole number that fits.
    pub fn to_i128(&self) -> Option<i128> {
        self.units(0)?.small()
    }

    /// The nearest double; infinite beyond their range.
    pub fn to_f64(&self) -> f64 {
        self.to_string().parse().expect("plain digits are a float")
    }

    /// Whether the value is 0.
    pub fn is_zero(&self) -> bool {
        self.units == Whole::ZERO
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        other.units(self.places).as_ref() == Some(&self.units)
    }
}

impl Eq for Quantity {}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signed = match &self.units {
            Whole::Small(units) if self.places == 0 => return units.fmt(formatter),
            Whole::Small(units) => units.to_string(),
            Whole::Big(units) => units.to_string(),
        };
        let digits = signed.trim_start_matches('-');
        let places = self.places as usize;
        let padded = format!("{digits:0>width$}", width = places + 1);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        let fraction = fraction.trim_end_matches('0');
        let plain = &padded[..whole.len() + fraction.len()];
        let mut shown = plain.to_owned();
        if !fraction.is_empty() {
            shown.insert(whole.len(), '.');
        }
        formatter.pad_integral(digits.len() == signed.len(), "", &shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_any_double_exactly() {
        for value in [
            0.0,
            -0.5,
            120.0,
            0.1 + 0.2,
            f64::MAX,
            f64::MIN,
            5e-324,
            -1.25e-250,
        ] {
            let quantity = Quantity::parse(&format!("{value:e}")).unwrap();
            assert_eq!(quantity.to_string(), value.to_string());
            assert_eq!(Quantity::parse(&value.to_string()), Some(quantity));
        }
    }

    #[test]
    fn drops_no_digit() {
        let quantity = Quantity::parse("2.50").unwrap();
        assert_eq!(
            (quantity.units(1), quantity.to_i128()),
            (Some(25.into()), None)
        );
        for text in ["\"2\"", "null", "[1]", "1e99999", "true"] {
            assert_eq!(Quantity::parse(text), None, "{text}");
        }
    }
}
