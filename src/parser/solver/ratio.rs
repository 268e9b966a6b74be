//! Exact fractions, since a formula may divide.

use std::cmp::Ordering;
use std::num::NonZeroI64;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::base::{Decimal, Exact, Whole, excel_number};
use crate::problem::Unit;

/// In lowest terms, with a positive denominator. `Large` holds only what `Small` cannot, so equal
/// values are equal variants.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Ratio {
    Small(i64, NonZeroI64),
    Large(Box<[BigInt; 2]>),
}

impl Ratio {
    pub(super) const ZERO: Self = Self::whole(0);
    pub(super) const ONE: Self = Self::whole(1);

    pub(super) const fn whole(value: i64) -> Self {
        Self::Small(value, NonZeroI64::new(1).unwrap())
    }

    /// A number as a workbook stores it, to the digits that Excel counts.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let short = Decimal::parse_short(text, b".").filter(|_| text.len() <= 15);
        let number = match short {
            Some((number, _)) => number,
            None => Decimal::parse(&excel_number(text.parse().ok()?)?).ok()?,
        };
        let places = number.places();
        Some(match (number.units(places), 10i128.checked_pow(places)) {
            (Some(units), Some(unit)) => Self::reduced(units, unit),
            _ => Self::large(
                Whole::scaled(number, places).big(),
                BigInt::from(10).pow(places),
            ),
        })
    }

    /// The denominator is positive.
    #[inline]
    fn reduced(numerator: i128, denominator: i128) -> Self {
        let narrow = |numerator: i128, denominator: i128| {
            Some((
                i64::try_from(numerator).ok()?,
                i64::try_from(denominator).ok()?,
            ))
        };
        let small = match narrow(numerator, denominator) {
            Some((whole, 1)) => Some((whole, 1)),
            Some((numerator, denominator)) => {
                let common = numerator.unsigned_abs().gcd(&denominator.unsigned_abs()) as i64;
                Some((numerator / common, denominator / common))
            }
            None => {
                let common = numerator.gcd(&denominator);
                narrow(numerator / common, denominator / common)
            }
        };
        match small {
            Some((numerator, denominator)) => {
                Self::Small(numerator, NonZeroI64::new(denominator).expect("positive"))
            }
            None => Self::large(numerator.into(), denominator.into()),
        }
    }

    /// The denominator is not 0.
    #[cold]
    fn large(numerator: BigInt, denominator: BigInt) -> Self {
        let common = numerator.gcd(&denominator) * denominator.signum();
        let parts = [numerator / &common, denominator / &common];
        match (
            parts[0].to_i64(),
            parts[1].to_i64().and_then(NonZeroI64::new),
        ) {
            (Some(numerator), Some(denominator)) => Self::Small(numerator, denominator),
            _ => Self::Large(Box::new(parts)),
        }
    }

    #[inline]
    fn small_parts(&self) -> Option<[i128; 2]> {
        match *self {
            Self::Small(numerator, denominator) => {
                Some([numerator.into(), denominator.get().into()])
            }
            Self::Large(_) => None,
        }
    }

    fn parts(&self) -> [BigInt; 2] {
        match self {
            Self::Small(numerator, denominator) => [(*numerator).into(), denominator.get().into()],
            Self::Large(parts) => (**parts).clone(),
        }
    }

    pub(super) fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0, _))
    }

    pub(super) fn is_negative(&self) -> bool {
        match self {
            Self::Small(numerator, _) => *numerator < 0,
            Self::Large(parts) => parts[0].is_negative(),
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        match self {
            Self::Small(_, denominator) => denominator.get() == 1,
            Self::Large(parts) => parts[1].bits() == 1,
        }
    }

    /// Whether it is longer than the product of a few doubles, so that arithmetic would crawl.
    pub(super) fn is_vast(&self) -> bool {
        matches!(self, Self::Large(parts) if parts[0].bits() + parts[1].bits() > 4096)
    }

    pub(super) fn size(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    /// `None` for 0.
    pub(super) fn inverse(&self) -> Option<Self> {
        (!self.is_zero()).then(|| match self.small_parts() {
            Some([above, below]) => Self::reduced(below * above.signum(), above.abs()),
            None => {
                let [above, below] = self.parts();
                Self::large(below, above)
            }
        })
    }

    /// Its whole part, as Excel takes an index.
    pub(super) fn truncated(&self) -> Option<i64> {
        let [numerator, denominator] = self.small_parts()?;
        Some((numerator / denominator) as i64)
    }

    /// To `places` decimal places, with halves away from zero.
    pub(super) fn rounded(&self, places: u32) -> Self {
        let ([numerator, denominator], unit) = (self.parts(), BigInt::from(10).pow(places));
        let half = &denominator * numerator.signum();
        Self::large((numerator * &unit * 2 + half) / (denominator * 2), unit)
    }

    /// The least factor that makes it a decimal, and the places of that decimal.
    pub(super) fn decimal_form(&self) -> (Self, u32) {
        let mut rest = match self {
            Self::Small(_, denominator) if denominator.get() == 1 => return (Self::ONE, 0),
            Self::Small(_, denominator) => Self::whole(denominator.get()),
            Self::Large(parts) => Self::large(parts[1].clone(), 1.into()),
        };
        let mut places = 0;
        for prime in [2, 5] {
            let mut count = 0;
            while let Some(quotient) = rest.exact_quotient(prime) {
                (rest, count) = (quotient, count + 1);
            }
            places = places.max(count);
        }
        (rest, places)
    }

    /// This whole number over `divisor`, if that is whole too.
    fn exact_quotient(&self, divisor: i64) -> Option<Self> {
        match self {
            Self::Small(value, _) => (value % divisor == 0).then(|| Self::whole(value / divisor)),
            Self::Large(parts) => {
                Some(Self::large(parts[0].clone(), divisor.into())).filter(Self::is_whole)
            }
        }
    }

    /// `None` unless it is a decimal of at most 38 digits.
    pub(super) fn to_decimal(&self) -> Option<Decimal> {
        let (factor, places) = self.decimal_form();
        let units = match (self.small_parts(), places) {
            _ if factor != Self::ONE => return None,
            (Some([whole, _]), 0) => whole,
            (Some([above, below]), ..=18) => above * (10i128.pow(places) / below),
            _ => {
                let [above, below] = self.parts();
                let units = above * BigInt::from(10).pow(places) / below;
                return Decimal::parse(&format!("{units}e-{places}")).ok();
            }
        };
        Some(Decimal::new(units, places))
    }

    pub(super) fn to_f64(&self) -> f64 {
        match self.truncated().filter(|_| self.is_whole()) {
            Some(whole) => whole as f64,
            None => self.shown().to_f64(),
        }
    }

    /// Exact for a decimal, and otherwise to more digits than a double has.
    pub(super) fn shown(&self) -> Exact {
        let ((factor, places), [above, below]) = (self.decimal_form(), self.parts());
        let [factor, _] = factor.parts();
        let units = above * &factor * BigInt::from(10).pow(places) / below;
        let divisor = factor.into();
        Unit { places, divisor }.times(units.into())
    }
}

impl From<&Exact> for Ratio {
    fn from(number: &Exact) -> Self {
        if let Some(whole) = number.to_i128() {
            return Self::reduced(whole, 1);
        }
        let text = number.to_string();
        let places = text
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len() as u32);
        let units = number.units(places).expect("it has so many places");
        Self::large(units.big(), BigInt::from(10).pow(places))
    }
}

impl Add for &Ratio {
    type Output = Ratio;

    fn add(self, other: Self) -> Ratio {
        if let (Some([a, b]), Some([c, d])) = (self.small_parts(), other.small_parts()) {
            // Each product is below 2^126.
            return Ratio::reduced(a * d + c * b, b * d);
        }
        let ([a, b], [c, d]) = (self.parts(), other.parts());
        Ratio::large(a * &d + c * &b, b * d)
    }
}

impl Mul for &Ratio {
    type Output = Ratio;

    fn mul(self, other: Self) -> Ratio {
        if *other == Ratio::ONE {
            return self.clone();
        } else if let (Some([a, b]), Some([c, d])) = (self.small_parts(), other.small_parts()) {
            return Ratio::reduced(a * c, b * d);
        }
        let ([a, b], [c, d]) = (self.parts(), other.parts());
        Ratio::large(a * c, b * d)
    }
}

impl Neg for &Ratio {
    type Output = Ratio;

    fn neg(self) -> Ratio {
        self * &Ratio::whole(-1)
    }
}

impl Sub for &Ratio {
    type Output = Ratio;

    fn sub(self, other: Self) -> Ratio {
        self + &-other
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Some([a, b]), Some([c, d])) = (self.small_parts(), other.small_parts()) {
            return (a * d).cmp(&(c * b));
        }
        let ([a, b], [c, d]) = (self.parts(), other.parts());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
