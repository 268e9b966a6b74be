//! Supplies and demands as whole units with equal totals.

use crate::base::Error;
use crate::transport::powers::{magnitude, times_power_of_two};

/// Weights become about 2⁶⁰ units in all: far finer than a double, and sums still fit 63 bits.
const TOTAL_BITS: i32 = 61;
const MAX_TOTAL: u64 = i64::MAX as u64;
/// How far two totals of weights may differ, relative to the larger. Weights that were normalised
/// in single precision are off by a few times 10⁻⁷.
const TOLERANCE: f64 = 2e-6;

/// What each row sends and each column receives. The totals are equal and below 2⁶³.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Amounts {
    pub supplies: Vec<u64>,
    pub demands: Vec<u64>,
    /// A unit weighs 2 to this power.
    pub exponent: i32,
}

impl Amounts {
    /// Rounds weights to units of about 2⁻⁶⁰ of the supplies' total, and stretches the demands to
    /// that total. The unit is a power of two, so whole weights with equal totals stay exact.
    pub fn from_weights(supplies: &[f64], demands: &[f64]) -> Result<Self, Error> {
        let largest = largest_weight(supplies, "supply")?.max(largest_weight(demands, "demand")?);
        // Relative to the largest weight, no total overflows.
        let top = magnitude(largest);
        let total = |weights: &[f64]| -> f64 {
            let scaled = weights.iter().map(|&x| times_power_of_two(x, -top));
            scaled.fold(0.0, |sum, weight| sum + weight)
        };
        let (supply, demand) = (total(supplies), total(demands));
        if (supply - demand).abs() > TOLERANCE * supply.max(demand) {
            let [supply, demand] = [supply, demand].map(|total| times_power_of_two(total, top));
            return Err(unequal(
                format_args!("{supply:?}"),
                format_args!("{demand:?}"),
            ));
        }
        let exponent = top + magnitude(supply) - TOTAL_BITS;
        let units = |weights: &[f64]| -> Vec<u64> {
            let scaled = weights.iter().map(|&x| times_power_of_two(x, -exponent));
            scaled.map(|units| units.round() as u64).collect()
        };
        let (supplies, mut demands) = (units(supplies), units(demands));
        stretch(&mut demands, supplies.iter().sum());
        Ok(Self {
            supplies,
            demands,
            exponent,
        })
    }

    /// Takes whole amounts as they are.
    pub fn from_whole(supplies: &[u64], demands: &[u64]) -> Result<Self, Error> {
        let total = |amounts: &[u64]| amounts.iter().map(|&units| u128::from(units)).sum::<u128>();
        let (supply, demand) = (total(supplies), total(demands));
        if supply != demand {
            return Err(unequal(supply, demand));
        }
        if supply > u128::from(MAX_TOTAL) {
            return Err(Error::TooLarge {
                what: "the total supply",
                limit: MAX_TOTAL,
            });
        }
        Ok(Self {
            supplies: supplies.to_vec(),
            demands: demands.to_vec(),
            exponent: 0,
        })
    }
}

fn largest_weight(weights: &[f64], side: &str) -> Result<f64, Error> {
    let is_bad = |weight: &f64| !(0.0..f64::INFINITY).contains(weight);
    match weights.iter().position(is_bad) {
        Some(position) => Err(Error::invalid(format!(
            "{side} {position} is {:?}, but weights must be finite and not negative",
            weights[position]
        ))),
        None => Ok(weights.iter().copied().fold(0.0, f64::max)),
    }
}

fn unequal(supply: impl std::fmt::Display, demand: impl std::fmt::Display) -> Error {
    Error::invalid(format!(
        "the supplies add up to {supply}, but the demands to {demand}"
    ))
}

/// Scales `amounts` to add up to `total`. Rounding the running sums keeps each amount within one
/// unit of its share, and zeros at zero.
fn stretch(amounts: &mut [u64], total: u64) {
    let present: u64 = amounts.iter().sum();
    if present == total {
        return;
    }
    let (mut sum, mut dealt) = (0, 0);
    for amount in amounts {
        sum += u128::from(*amount);
        let due = (sum * u128::from(total) / u128::from(present)) as u64;
        *amount = due - std::mem::replace(&mut dealt, due);
    }
}
