//! A k-d tree whose boxes bound the prices of their points.
//!
//! A price falls or rises steeply across a box whenever the plan moves its points far, so the
//! highest price alone would bound little. Each box has a slope, the mean gradient of the distance
//! to its points' partners, and bounds the prices above the plane of that slope.

use super::super::cloud::COORDINATES_PER_CHECKPOINT;
use super::super::metric::Metric;
use super::super::pricing::{Checkpoint, Side};
use super::margin_of_error;
use crate::base::Error;

/// The points in a leaf in the plane. In more dimensions boxes prune less, and leaves are larger.
const LEAF_LENGTH: usize = 8;
const LONGEST_LEAF: usize = 64;

/// One axis of a box.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub centre: f64,
    pub radius: f64,
    pub slope: f64,
}

/// A complete binary tree: box 1 is the root, and box i holds boxes 2i and 2i + 1.
pub(super) struct Boxes {
    pub leaf_length: usize,
    /// The number of the first leaf.
    pub leaves: usize,
    pub spans: Vec<Span>,
    /// No price in the box is above this plus slope · step, where the step leads from the centre;
    /// for squared distances, plus the step's square too. Minus infinity for an empty box.
    pub heights: Vec<f64>,
}

impl Boxes {
    /// `prices` are upper bounds for those of `side`. O(n log n).
    pub fn new(
        side: Side<'_, f64>,
        prices: &[f64],
        metric: Metric,
        checkpoint: Checkpoint<'_>,
    ) -> Result<Self, Error> {
        match side.cloud.dimension {
            2 => Self::in_dimension(side, prices, metric, 2, checkpoint),
            any => Self::in_dimension(side, prices, metric, any, checkpoint),
        }
    }

    /// Inlined, so that the loops over the axes of a plane are unrolled.
    #[inline(always)]
    fn in_dimension(
        side: Side<'_, f64>,
        prices: &[f64],
        metric: Metric,
        dimension: usize,
        checkpoint: Checkpoint<'_>,
    ) -> Result<Self, Error> {
        let (cloud, count) = (side.cloud, side.cloud.len());
        let leaf_length = (LEAF_LENGTH * dimension / 2)
            .next_power_of_two()
            .min(LONGEST_LEAF);
        let leaves = count.div_ceil(leaf_length).next_power_of_two();
        // The least and greatest coordinate, and the sum of the gradients.
        let empty = (f64::INFINITY, f64::NEG_INFINITY, 0.0);
        let mut sums = vec![empty; 2 * leaves * dimension];
        for index in 0..count {
            let point = &cloud.point(index)[..dimension];
            let partner = &side.opposite.point(side.partners[index] as usize)[..dimension];
            let factor = match metric {
                Metric::Euclidean => {
                    1.0 / (metric.distance(point, partner) + f64::MIN_POSITIVE.sqrt())
                }
                _ => 2.0,
            };
            let leaf = &mut sums[(leaves + index / leaf_length) * dimension..][..dimension];
            for ((low, high, sum), (&own, far)) in leaf.iter_mut().zip(point.iter().zip(partner)) {
                (*low, *high) = (low.min(own), high.max(own));
                *sum += match metric {
                    Metric::Manhattan => (own - far).signum(),
                    _ => factor * (own - far),
                };
            }
        }
        for position in (dimension..leaves * dimension).rev() {
            let first = position + position / dimension * dimension;
            let (one, other) = (sums[first], sums[first + dimension]);
            sums[position] = (one.0.min(other.0), one.1.max(other.1), one.2 + other.2);
        }

        let error = margin_of_error(dimension);
        let mut spans = vec![Span::default(); sums.len()];
        let mut heights = vec![f64::NEG_INFINITY; 2 * leaves];
        let mut unreported = 0;
        for number in 1..2 * leaves {
            let length = (leaf_length * leaves) >> number.ilog2();
            let start = (number - (1 << number.ilog2())) * length;
            let points = start..count.min(start + length);
            if points.is_empty() {
                continue;
            }
            unreported += points.len() * dimension;
            if unreported >= COORDINATES_PER_CHECKPOINT {
                unreported = 0;
                checkpoint()?;
            }
            let spans = &mut spans[number * dimension..][..dimension];
            // The size of the terms that a bound adds up, for its rounding error.
            let mut size = 0.0;
            for (span, &(low, high, sum)) in spans.iter_mut().zip(&sums[number * dimension..]) {
                let centre = 0.5 * (low + high);
                let radius = (high - centre).max(centre - low);
                *span = Span {
                    centre,
                    radius,
                    slope: sum / points.len() as f64,
                };
                let squared = metric == Metric::SquaredEuclidean;
                size += radius * (span.slope.abs() + if squared { radius } else { 1.0 });
            }
            let mut height = f64::NEG_INFINITY;
            for index in points {
                let mut level = prices[index];
                for (span, own) in spans.iter().zip(&cloud.point(index)[..dimension]) {
                    let step = own - span.centre;
                    level -= step
                        * if metric == Metric::SquaredEuclidean {
                            span.slope + step
                        } else {
                            span.slope
                        };
                }
                height = if level > height { level } else { height };
            }
            heights[number] =
                height + error * (height.abs() + 4.0 * size) + f64::MIN_POSITIVE.sqrt();
        }
        Ok(Self {
            leaf_length,
            leaves,
            spans,
            heights,
        })
    }
}
