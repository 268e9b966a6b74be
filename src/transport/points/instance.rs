//! The numbers that an answer is exact for: whole masses, and coordinates scaled by a power of two.

use super::cloud::Cloud;
use super::metric::Metric;
use super::set::PointSet;
use crate::base::Error;
use crate::transport::dense::Amounts;
use crate::transport::fixed::grain;
use crate::transport::powers::{magnitude, times_power_of_two};

/// Coordinates are scaled to below 2^this. Sums of their squares then stay far from overflow, and
/// only a difference under 2⁻⁹⁹⁰ of the largest coordinate loses digits to underflow when squared.
const MAGNITUDE: i32 = 480;
/// No mass is above 2^this.
const MASS_BITS: i32 = 62;

/// What one unit of mass weighs: 2^`exponent` / `divisor`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grain {
    exponent: i32,
    divisor: f64,
}

impl Grain {
    pub fn weight(self, mass: u64) -> f64 {
        times_power_of_two(mass as f64 / self.divisor, self.exponent)
    }
}

pub(super) struct Instance {
    pub metric: Metric,
    /// The sources and the targets in the caller's order, without the axes on which all agree.
    pub sides: [Cloud; 2],
    pub grain: Grain,
    /// The side whose masses are upper limits. They add up to no less than the other's.
    pub spare_side: Option<usize>,
    /// Distances here are 2^this times the caller's.
    pub scale: i32,
    /// Any alternating sum of distances along a path is below a quarter of 2^this.
    pub top: i32,
}

impl Instance {
    pub fn new(sets: [PointSet<'_>; 2], metric: Metric) -> Result<Self, Error> {
        let [dimension, other] = sets.map(|set| set.dimension);
        if dimension != other {
            return Err(Error::invalid(format!(
                "the sources are of dimension {dimension}, and the targets of dimension {other}"
            )));
        }
        let is_on_globe = metric == Metric::Haversine;
        if is_on_globe {
            check_degrees(sets)?;
        }
        let mut ranges = vec![(f64::INFINITY, f64::NEG_INFINITY); dimension];
        for point in sets.iter().flat_map(|set| set.points()) {
            for ((low, high), &value) in ranges.iter_mut().zip(point) {
                (*low, *high) = (low.min(value), high.max(value));
            }
        }
        let axes: Vec<usize> = (0..dimension)
            .filter(|&axis| is_on_globe || ranges[axis].0 < ranges[axis].1)
            .collect();
        let metric = match metric {
            Metric::Euclidean if axes.len() < 2 => Metric::Manhattan,
            other => other,
        };
        let sizes = axes.iter().map(|&axis| ranges[axis].1.max(-ranges[axis].0));
        let shift = match is_on_globe {
            true => 0,
            false => MAGNITUDE - magnitude(sizes.fold(0.0, f64::max)),
        };
        // Adding 0 turns −0 into 0.
        let scaled = |value: f64| times_power_of_two(value, shift) + 0.0;
        let corners = axes
            .iter()
            .map(|&axis| (scaled(ranges[axis].0), scaled(ranges[axis].1)));
        let (low, high): (Vec<f64>, Vec<f64>) = corners.unzip();

        let spare_side = sets.iter().position(|set| set.is_at_most);
        let (masses, grain) = match spare_side {
            Some(side) => masses_with_spare(sets, side)?,
            None => masses(sets)?,
        };
        // A line is solved as part of a plane.
        let dimension = axes.len().max(2);
        let mut sides = masses.map(|masses| Cloud {
            dimension,
            coordinates: vec![0.0; dimension * masses.len()],
            masses: masses.into_iter().map(|mass| mass as i64).collect(),
        });
        for (side, set) in sides.iter_mut().zip(sets) {
            for (copy, point) in side
                .coordinates
                .chunks_exact_mut(dimension)
                .zip(set.points())
            {
                for (copy, &axis) in copy.iter_mut().zip(&axes) {
                    *copy = scaled(point[axis]);
                    if shift < 0 && times_power_of_two(*copy, -shift) != point[axis] {
                        return Err(Error::invalid(format!(
                            "the coordinate {:e} is too small to be kept beside the largest",
                            point[axis]
                        )));
                    }
                }
            }
        }
        let nodes = sets[0].len() + sets[1].len();
        let longest = match is_on_globe {
            true => metric.distance(&[90.0, 0.0], &[-90.0, 0.0]),
            false => metric.distance(&low, &high),
        };
        Ok(Self {
            metric,
            spare_side,
            sides,
            grain,
            scale: shift * metric.degree(),
            top: magnitude(longest.max(1.0)) + (nodes + 8).ilog2() as i32 + 2,
        })
    }

    /// Whether it is solved from a matrix, in which every distance is a double.
    pub fn needs_matrix(&self) -> bool {
        self.metric == Metric::Haversine || self.spare_side.is_some()
    }

    pub fn distance(&self, source: u32, target: u32) -> f64 {
        let [sources, targets] = &self.sides;
        self.metric.distance(
            sources.point(source as usize),
            targets.point(target as usize),
        )
    }

    /// The coarsest unit, as an exponent, at which a [`Quantizer`](super::metric::Quantizer) measures the
    /// `used` distances exactly, and no other as longer than it is.
    pub fn exact_unit(&self, used: impl Iterator<Item = f64>) -> i32 {
        let finest = if self.metric == Metric::Manhattan && !self.needs_matrix() {
            let values = self.sides.iter().flat_map(|side| &side.coordinates);
            values.copied().filter_map(grain).min()
        } else {
            used.filter_map(grain).min()
        };
        finest.unwrap_or(self.top)
    }

    pub fn distances<'a>(&'a self, moves: &'a [Move]) -> impl Iterator<Item = f64> + 'a {
        moves
            .iter()
            .map(|step| self.distance(step.source, step.target))
    }

    /// The total cost in the caller's units, by Kahan's compensated sum.
    pub fn cost(&self, moves: &[Move]) -> f64 {
        let (mut sum, mut excess) = (0.0, 0.0);
        for (step, distance) in moves.iter().zip(self.distances(moves)) {
            let term = times_power_of_two(step.mass as f64, -MASS_BITS) * distance - excess;
            let next = sum + term;
            (sum, excess) = (next, (next - sum) - term);
        }
        times_power_of_two(
            sum / self.grain.divisor,
            MASS_BITS + self.grain.exponent - self.scale,
        )
    }
}

/// Mass that goes from a source to a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub source: u32,
    pub target: u32,
    pub mass: u64,
}

fn masses(sets: [PointSet<'_>; 2]) -> Result<([Vec<u64>; 2], Grain), Error> {
    let [rows, columns] = sets.map(PointSet::len);
    // Bad weights are for `Amounts` to name, so they must not spoil the other side's.
    let even = |weights: &[f64], count: usize| {
        let sound = weights.iter().filter(|weight| weight.is_finite());
        vec![sound.map(|weight| weight.abs()).sum::<f64>() / count as f64; count]
    };
    let amounts = match sets.map(|set| set.weights) {
        [Some(supplies), Some(demands)] => Amounts::from_weights(supplies, demands)?,
        [Some(supplies), None] => Amounts::from_weights(supplies, &even(supplies, columns))?,
        [None, Some(demands)] => Amounts::from_weights(&even(demands, rows), demands)?,
        [None, None] => {
            let grain = Grain {
                exponent: 0,
                divisor: rows as f64 * columns as f64,
            };
            return Ok((
                [vec![columns as u64; rows], vec![rows as u64; columns]],
                grain,
            ));
        }
    };
    let grain = Grain {
        exponent: amounts.exponent,
        divisor: 1.0,
    };
    Ok(([amounts.supplies, amounts.demands], grain))
}

/// One more point takes what is spare while the weights become units.
fn masses_with_spare(
    sets: [PointSet<'_>; 2],
    side: usize,
) -> Result<([Vec<u64>; 2], Grain), Error> {
    if sets[1 - side].is_at_most {
        return Err(Error::invalid(
            "the weights of only one set can be upper limits",
        ));
    }
    let mut weights = sets.map(|set| set.weights.map_or(vec![1.0; set.len()], <[f64]>::to_vec));
    let [spare, met] = [side, 1 - side].map(|side| weights[side].iter().sum::<f64>());
    // A total that falls short by more than rounding is for `Amounts` to refuse.
    weights[1 - side].push((spare - met).max(0.0));
    let amounts = Amounts::from_weights(&weights[0], &weights[1])?;
    let mut masses = [amounts.supplies, amounts.demands];
    masses[1 - side].pop();
    let grain = Grain {
        exponent: amounts.exponent,
        divisor: 1.0,
    };
    Ok((masses, grain))
}

fn check_degrees(sets: [PointSet<'_>; 2]) -> Result<(), Error> {
    for (set, noun) in sets.iter().zip(["source", "target"]) {
        let is_place = |point: &[f64]| matches!(point, [-90.0..=90.0, -360.0..=360.0]);
        if let Some(point) = set.points().find(|point| !is_place(point)) {
            return Err(Error::invalid(format!(
                "the {noun} at {point:?} is not a latitude within ±90 and then a longitude within ±360 degrees"
            )));
        }
    }
    Ok(())
}
