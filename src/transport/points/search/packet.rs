//! Walks the boxes with eight neighbouring points at once.

use std::ops::Range;

use super::super::cloud::COORDINATES_PER_CHECKPOINT;
use super::super::metric::Metric;
use super::super::pricing::Checkpoint;
use super::boxes::{Boxes, Span};
use super::lanes::{LANES, Lanes, Stored};
use super::{Search, margin_of_error};
use crate::base::Error;
use crate::transport::vector::{Kernel, Vector, dispatch};

/// The points of a leaf that are priced together, so that their sums do not wait for each other.
const BATCH: usize = 4;

/// A search for eight queries, one in each lane.
pub(super) struct Packet<'a> {
    search: &'a Search<'a>,
    boxes: &'a Boxes,
    /// Upper bounds for those of the references.
    prices: &'a [f64],
    /// The queries' coordinates, axis by axis.
    points: Vec<Stored>,
    /// The boxes that are still to be visited.
    stack: Vec<usize>,
    /// The coordinates of references read since the last checkpoint.
    unreported: usize,
    found: Found,
}

struct Found {
    /// The query of the first lane.
    first: usize,
    /// A pair is wanted if its distance minus its reference's price is below its query's threshold.
    thresholds: Stored,
    /// The best references so far, sorted by that value.
    lists: [Vec<(f64, u32)>; LANES],
}

impl<'a> Packet<'a> {
    pub fn new(search: &'a Search<'a>, boxes: &'a Boxes, prices: &'a [f64]) -> Self {
        Self {
            search,
            boxes,
            prices,
            points: vec![Stored([0.0; LANES]); search.references.cloud.dimension],
            stack: Vec::new(),
            unreported: 0,
            found: Found {
                first: 0,
                thresholds: Stored([0.0; LANES]),
                lists: Default::default(),
            },
        }
    }

    /// Adds the pairs of least reduced cost for each of `queries`, which are at most [`LANES`].
    pub fn find(
        &mut self,
        queries: Range<usize>,
        pairs: &mut Vec<(u32, u32)>,
        checkpoint: Checkpoint<'_>,
    ) -> Result<(), Error> {
        let (side, first) = (self.search.queries, queries.start);
        let error = margin_of_error(self.points.len());
        self.found.first = first;
        for lane in 0..LANES {
            let query = (first + lane).min(queries.end - 1);
            for (lanes, &value) in self.points.iter_mut().zip(side.cloud.point(query)) {
                lanes.0[lane] = value;
            }
            let price = side.prices[query];
            self.found.thresholds.0[lane] = match lane < queries.len() {
                true => price + error * price.abs() + f64::MIN_POSITIVE,
                false => f64::NEG_INFINITY,
            };
        }
        // The nearest boxes come first: a partner's leaf, then the siblings on its way up.
        let latest = pairs.last().map_or(0, |&(_, reference)| reference);
        let partner = side.partners.get(first).map_or(latest, |&partner| partner);
        let home = self.boxes.leaves + partner as usize / self.boxes.leaf_length;
        self.stack
            .extend((0..home.ilog2()).rev().map(|height| (home >> height) ^ 1));
        self.stack.push(home);
        // In many dimensions, or where most pairs tie, one walk reads nearly every reference.
        while !self.stack.is_empty() {
            if self.unreported >= COORDINATES_PER_CHECKPOINT {
                self.unreported = 0;
                checkpoint()?;
            }
            dispatch(&mut *self);
        }
        for (query, list) in queries.zip(&mut self.found.lists) {
            pairs.extend(list.iter().map(|&(_, reference)| (query as u32, reference)));
            list.clear();
        }
        Ok(())
    }

    /// Visits boxes until none is left, or a checkpoint is due.
    #[inline(always)]
    fn walk<V: Vector>(&mut self, metric: Metric, dimension: usize) {
        let (search, boxes, prices) = (self.search, self.boxes, self.prices);
        let (cloud, points) = (search.references.cloud, &self.points[..dimension]);
        let (stack, found) = (&mut self.stack, &mut self.found);
        while let Some(number) = stack.pop() {
            let spans = &boxes.spans[number * dimension..][..dimension];
            let bounds =
                least_distances::<V>(points, spans, metric) - Lanes::splat(boxes.heights[number]);
            if bounds.below(Lanes::load(&found.thresholds)) == 0 {
                continue;
            }
            if number < boxes.leaves {
                stack.extend_from_slice(&[2 * number + 1, 2 * number]);
                continue;
            }
            let mut batch = (number - boxes.leaves) * boxes.leaf_length;
            let end = cloud.len().min(batch + boxes.leaf_length);
            while batch < end {
                let point = |reference: usize| {
                    &cloud.coordinates[reference.min(end - 1) * dimension..][..dimension]
                };
                let references = [
                    point(batch),
                    point(batch + 1),
                    point(batch + 2),
                    point(batch + 3),
                ];
                let distances = distances::<V>(points, references, metric);
                for reference in batch..end.min(batch + BATCH) {
                    let values = distances[reference - batch] - Lanes::splat(prices[reference]);
                    let wanted = values.below(Lanes::load(&found.thresholds));
                    if wanted != 0 {
                        found.consider(
                            search,
                            reference,
                            prices[reference],
                            wanted,
                            &values.store(),
                        );
                    }
                }
                batch += BATCH;
            }
            self.unreported += boxes.leaf_length * dimension;
            if self.unreported >= COORDINATES_PER_CHECKPOINT {
                return;
            }
        }
    }
}

impl Kernel for &mut Packet<'_> {
    type Output = ();

    /// Each arm is compiled for what it knows of the metric and the dimension.
    #[inline(always)]
    fn run<V: Vector>(self) {
        use Metric::{Euclidean, Manhattan, SquaredEuclidean};
        let (metric, dimension) = (self.search.metric, self.points.len());
        if !V::IS_USUAL {
            return self.walk::<V>(metric, dimension);
        }
        match (metric, dimension) {
            (SquaredEuclidean, 2) => self.walk::<V>(SquaredEuclidean, 2),
            (SquaredEuclidean, _) => self.walk::<V>(SquaredEuclidean, dimension),
            (Euclidean, _) => self.walk::<V>(Euclidean, dimension),
            (Manhattan, _) => self.walk::<V>(Manhattan, dimension),
            (Metric::Haversine, _) => unreachable!("points on the globe are solved from a matrix"),
        }
    }
}

impl Found {
    /// Lists `reference`, which has this `price`, for the queries in the mask `lanes` if it is violated.
    fn consider(
        &mut self,
        search: &Search<'_>,
        reference: usize,
        price: f64,
        mut lanes: u32,
        values: &Stored,
    ) {
        let error = margin_of_error(search.references.cloud.dimension);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            lanes &= lanes - 1;
            let (query, value) = (self.first + lane, values.0[lane]);
            let own = search.queries.prices[query];
            let doubt = 4.0 * error * (own.abs() + price.abs()) + f64::MIN_POSITIVE;
            if value < own - doubt || (search.is_violated)(query, reference) {
                let (list, threshold) = (&mut self.lists[lane], &mut self.thresholds.0[lane]);
                enter(list, search.keep, (value, reference as u32), threshold);
            }
        }
    }
}

/// Puts `entry` into a sorted list of at most `keep`. Once that is full, its last is the threshold.
fn enter(list: &mut Vec<(f64, u32)>, keep: usize, entry: (f64, u32), threshold: &mut f64) {
    if list.len() < keep {
        list.push(entry);
    }
    let mut position = list.len() - 1;
    while position > 0 && list[position - 1].0 > entry.0 {
        list[position] = list[position - 1];
        position -= 1;
    }
    list[position] = entry;
    if list.len() == keep {
        *threshold = list[keep - 1].0;
    }
}

#[inline(always)]
fn distances<V: Vector>(
    points: &[Stored],
    references: [&[f64]; BATCH],
    metric: Metric,
) -> [Lanes<V>; BATCH] {
    let mut sums = [Lanes::splat(-0.0); BATCH];
    for (axis, point) in points.iter().enumerate() {
        for position in 0..BATCH {
            let step = Lanes::load(point) - Lanes::splat(references[position][axis]);
            let term = if metric == Metric::Manhattan {
                step.abs()
            } else {
                step * step
            };
            sums[position] = sums[position] + term;
        }
    }
    if metric == Metric::Euclidean {
        for sum in &mut sums {
            *sum = sum.sqrt();
        }
    }
    sums
}

/// For each point, a lower bound over a box of the distance minus what the prices add to the
/// box's height. The Euclidean distances are convex, so their tangents at the centre bound them.
#[inline(always)]
fn least_distances<V: Vector>(points: &[Stored], spans: &[Span], metric: Metric) -> Lanes<V> {
    let (mut distance, mut gain) = (Lanes::splat(0.0), Lanes::splat(0.0));
    let shrink = Lanes::splat(1.0 - margin_of_error(points.len()));
    if metric == Metric::Manhattan {
        // No slope is steeper than 1, so the nearest point of the box is the best.
        for (point, span) in points.iter().zip(spans) {
            let step = Lanes::load(point) - Lanes::splat(span.centre);
            let nearest = step
                .min(Lanes::splat(span.radius))
                .max(Lanes::splat(-span.radius));
            distance = distance + (step - nearest).abs();
            gain = gain + nearest * Lanes::splat(span.slope);
        }
        return distance * shrink - gain;
    }
    for (point, span) in points.iter().zip(spans) {
        let step = Lanes::splat(span.centre) - Lanes::load(point);
        distance = distance + step * step;
    }
    let mut factor = Lanes::splat(2.0);
    if metric == Metric::Euclidean {
        distance = distance.sqrt();
        factor = Lanes::splat(1.0) / (distance + Lanes::splat(f64::MIN_POSITIVE.sqrt()));
    }
    for (point, span) in points.iter().zip(spans) {
        let step = Lanes::splat(span.centre) - Lanes::load(point);
        let tilt = step * factor - Lanes::splat(span.slope);
        gain = gain + tilt.abs() * Lanes::splat(span.radius);
    }
    distance * shrink - gain
}
