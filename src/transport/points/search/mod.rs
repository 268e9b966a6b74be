//! Prices all pairs through a k-d tree, in doubles, and misses no violated pair.
//!
//! Every bound is loosened by more than its rounding error, and a pair that doubles leave in doubt
//! is put to exact arithmetic.

mod boxes;
mod lanes;
mod packet;

use boxes::Boxes;
use lanes::LANES;
use packet::Packet;

use super::metric::Metric;
use super::pricing::{Checkpoint, Side};
use crate::base::{Error, parallel};

/// The queries that one thread takes at a time.
const TASK: usize = 128;
/// Fewer tasks are over before another thread has woken.
const PARALLEL_TASKS: usize = 8;

/// Finds the violated pairs: those whose two prices add up to more than their distance. Each price
/// is within a relative 2⁻⁵¹ of the exact one.
pub(super) struct Search<'a> {
    pub metric: Metric,
    pub queries: Side<'a, f64>,
    pub references: Side<'a, f64>,
    /// The most pairs for one query.
    pub keep: usize,
    /// The exact test, for a query and a reference.
    pub is_violated: &'a (dyn Fn(usize, usize) -> bool + Sync),
}

/// Several times the relative error of a sum over the axes.
#[inline]
pub(super) fn margin_of_error(dimension: usize) -> f64 {
    4.0 * f64::EPSILON * (dimension + 4) as f64
}

impl Search<'_> {
    /// The most violated pairs of each query, as a query and a reference.
    pub fn run(&self, checkpoint: Checkpoint<'_>) -> Result<Vec<(u32, u32)>, Error> {
        let error = margin_of_error(self.references.cloud.dimension);
        let prices: Vec<f64> = self
            .references
            .prices
            .iter()
            .map(|price| price + error * price.abs())
            .collect();
        let boxes = Boxes::new(self.references, &prices, self.metric, checkpoint)?;
        let count = self.queries.cloud.len();
        let tasks = count.div_ceil(TASK);
        let found = parallel::map(tasks, tasks >= PARALLEL_TASKS, &|task| {
            checkpoint()?;
            let (mut packet, mut pairs) = (Packet::new(self, &boxes, &prices), Vec::new());
            for first in (task * TASK..count.min((task + 1) * TASK)).step_by(LANES) {
                packet.find(first..count.min(first + LANES), &mut pairs, checkpoint)?;
            }
            Ok(pairs)
        })?;
        Ok(found.concat())
    }
}

#[cfg(test)]
mod tests {
    use super::super::cloud::Cloud;
    use super::{Metric, Search, Side};
    use crate::transport::vector::in_both_forms;

    #[test]
    fn both_forms_find_the_violated_pairs_and_no_other() {
        const COUNT: usize = 45;
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut draw = |count| (0..count).map(|_| rng.f64()).collect::<Vec<f64>>();
        for dimension in [2, 3, 7] {
            let [one, other] = [(); 2].map(|()| Cloud {
                dimension,
                coordinates: draw(COUNT * dimension),
                masses: vec![1; COUNT],
            });
            let prices = draw(COUNT);
            let side = |cloud, opposite| Side {
                cloud,
                prices: &prices[..],
                partners: &[0; COUNT],
                opposite,
            };
            for metric in [
                Metric::SquaredEuclidean,
                Metric::Euclidean,
                Metric::Manhattan,
            ] {
                let is_violated = |query: usize, reference: usize| {
                    metric.distance(one.point(query), other.point(reference))
                        < prices[query] + prices[reference]
                };
                let (queries, references) = (side(&one, &other), side(&other, &one));
                let search = Search {
                    metric,
                    queries,
                    references,
                    keep: COUNT,
                    is_violated: &is_violated,
                };
                let [mut portable, best] = in_both_forms(|| search.run(&|| Ok(())).unwrap());
                assert_eq!(portable, best);
                portable.sort_unstable();
                let all = (0..COUNT * COUNT).map(|pair| (pair / COUNT, pair % COUNT));
                let expected = all.filter(|&(query, reference)| is_violated(query, reference));
                assert!(
                    expected
                        .map(|(query, reference)| (query as u32, reference as u32))
                        .eq(portable)
                );
            }
        }
    }
}
