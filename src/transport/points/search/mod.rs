//! Prices all pairs through a k-d tree, in doubles, and misses no violated pair.
//!
//! Every bound is loosened by more than its rounding error, and a pair that doubles leave in doubt
//! is put to exact arithmetic.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod boxes;
mod lanes;
mod packet;

use std::ops::Range;

use boxes::Boxes;
use rayon::prelude::*;

use super::metric::Metric;
use super::pricing::{Checkpoint, Side};
use crate::base::Error;

/// The askers that one thread takes at a time.
const TASK: usize = 128;
/// Fewer tasks are over before another thread has woken.
const PARALLEL_TASKS: usize = 8;

/// Finds the violated pairs: those whose two prices add up to more than their distance. Each price
/// is within a relative 2⁻⁵¹ of the exact one.
pub(super) struct Search<'a> {
    pub metric: Metric,
    pub askers: Side<'a, f64>,
    pub offers: Side<'a, f64>,
    /// The most pairs for one asker.
    pub keep: usize,
    /// The exact test, for an asker and an offer.
    pub is_violated: &'a (dyn Fn(usize, usize) -> bool + Sync),
}

/// Several times the relative error of a sum over the axes.
#[inline(always)]
pub(super) fn margin_of_error(dimension: usize) -> f64 {
    4.0 * f64::EPSILON * (dimension + 4) as f64
}

/// Evaluates `$body` with a metric, and a dimension of 2 or 3, that the compiler knows.
macro_rules! specialised {
    ($search:expr, |$metric:ident, $dimension:ident| $body:expr) => {
        match $search.offers.cloud.dimension {
            2 => specialised!($search.metric, 2, $metric, $dimension, $body),
            3 => specialised!($search.metric, 3, $metric, $dimension, $body),
            any => specialised!($search.metric, any, $metric, $dimension, $body),
        }
    };
    ($which:expr, $axes:expr, $metric:ident, $dimension:ident, $body:expr) => {{
        let $dimension = $axes;
        match $which {
            $metric @ Metric::SquaredEuclidean => $body,
            $metric @ Metric::Euclidean => $body,
            $metric @ Metric::Manhattan => $body,
        }
    }};
}

impl Search<'_> {
    /// The most violated pairs of each asker, as an asker and an offer.
    pub fn run(&self, checkpoint: Checkpoint<'_>) -> Result<Vec<(u32, u32)>, Error> {
        let error = margin_of_error(self.offers.cloud.dimension);
        let prices: Vec<f64> = self
            .offers
            .prices
            .iter()
            .map(|price| price + error * price.abs())
            .collect();
        let boxes = specialised!(self, |metric, dimension| {
            Boxes::new(self.offers, &prices, metric, dimension)
        });
        let count = self.askers.cloud.len();
        let task = |task: usize| {
            checkpoint()?;
            let askers = task * TASK..count.min(task * TASK + TASK);
            #[cfg(target_arch = "x86_64")]
            if let Some(pairs) = avx2::find(self, &boxes, &prices, askers.clone()) {
                return Ok(pairs);
            }
            Ok(self.find(&boxes, &prices, askers))
        };
        let tasks = 0..count.div_ceil(TASK);
        let found: Result<Vec<_>, Error> = if tasks.len() < PARALLEL_TASKS {
            tasks.map(task).collect()
        } else {
            tasks.into_par_iter().map(task).collect()
        };
        Ok(found?.concat())
    }

    #[inline(always)]
    fn find(&self, boxes: &Boxes, prices: &[f64], askers: Range<usize>) -> Vec<(u32, u32)> {
        specialised!(self, |metric, dimension| packet::find(
            self, boxes, prices, askers, metric, dimension
        ))
    }
}
