//! The distances, as doubles and as whole numbers.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, quoted};
use crate::transport::fixed::Fixed;

/// What it costs to move one unit of weight from one point to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// The sum of the squared differences, axis by axis, in doubles: `sqeuclidean`.
    #[default]
    SquaredEuclidean,
    /// The square root of that sum, as a double: `euclidean`.
    Euclidean,
    /// The sum of the absolute differences, not rounded: `cityblock` or `manhattan`.
    Manhattan,
    /// Kilometres along a great circle, between points given as latitude and then longitude in
    /// degrees: `haversine`. It takes a matrix of all distances.
    Haversine,
}

/// The mean radius of the Earth in kilometres, as the IUGG defines it.
const EARTH_RADIUS: f64 = 6371.0088;

fn great_circle(one: &[f64], other: &[f64]) -> f64 {
    let haversine = |axis: usize| ((one[axis] - other[axis]).to_radians() / 2.0).sin().powi(2);
    let narrowing = one[0].to_radians().cos() * other[0].to_radians().cos();
    // Rounding may carry opposite points just past 1.
    let half_chord = (haversine(0) + narrowing * haversine(1)).min(1.0).sqrt();
    2.0 * EARTH_RADIUS * half_chord.asin()
}

impl Metric {
    /// The distance in doubles. The vector code repeats these operations in this order.
    #[inline]
    pub(crate) fn distance(self, one: &[f64], other: &[f64]) -> f64 {
        match (one, other) {
            (&[x, y], &[to_x, to_y]) => self.sum(&[x, y], &[to_x, to_y]),
            _ => self.sum(one, other),
        }
    }

    #[inline(always)]
    fn sum(self, one: &[f64], other: &[f64]) -> f64 {
        let differences = one.iter().zip(other).map(|(one, other)| one - other);
        match self {
            Self::SquaredEuclidean => differences.map(|step| step * step).sum(),
            Self::Euclidean => differences.map(|step| step * step).sum::<f64>().sqrt(),
            Self::Manhattan => differences.map(f64::abs).sum(),
            Self::Haversine => great_circle(one, other),
        }
    }

    /// The power of the coordinates' scale by which distances grow.
    pub(super) fn degree(self) -> i32 {
        if self == Self::SquaredEuclidean { 2 } else { 1 }
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "sqeuclidean" => Ok(Self::SquaredEuclidean),
            "euclidean" => Ok(Self::Euclidean),
            "cityblock" | "manhattan" => Ok(Self::Manhattan),
            "haversine" => Ok(Self::Haversine),
            _ => Err(Error::invalid(format!(
                "the metric {} is none of sqeuclidean, euclidean, cityblock and haversine",
                quoted(name)
            ))),
        }
    }
}

/// SciPy's name for the metric, where it has one.
impl fmt::Display for Metric {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::SquaredEuclidean => "sqeuclidean",
            Self::Euclidean => "euclidean",
            Self::Manhattan => "cityblock",
            Self::Haversine => "haversine",
        })
    }
}

/// Rounds distances to whole multiples of 2^`unit`.
#[derive(Clone, Copy)]
pub(super) struct Quantizer<const WORDS: usize> {
    pub metric: Metric,
    pub unit: i32,
}

impl<const WORDS: usize> Quantizer<WORDS> {
    /// The distance, rounded down. For Manhattan distance the coordinates are rounded instead,
    /// which keeps its many ties.
    #[inline(always)]
    pub fn cost(self, one: &[f64], other: &[f64]) -> Fixed<WORDS> {
        match self.metric {
            Metric::Manhattan => self.manhattan(one, other),
            metric => self.floor(metric.distance(one, other)),
        }
    }

    fn manhattan(self, one: &[f64], other: &[f64]) -> Fixed<WORDS> {
        let axes = one.iter().zip(other);
        axes.fold(Fixed::ZERO, |sum, (&one, &other)| {
            sum + (self.floor(one) - self.floor(other)).abs()
        })
    }

    #[inline]
    pub fn floor(self, value: f64) -> Fixed<WORDS> {
        Fixed::floor(value, self.unit)
    }
}
