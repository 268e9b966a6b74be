//! Walks the boxes with eight neighbouring points at once.

use std::ops::Range;

use super::super::metric::Metric;
use super::boxes::{Boxes, Span};
use super::lanes::{LANES, Lanes};
use super::{Search, margin_of_error};

/// The points of a leaf that are priced together, so that their sums do not wait for each other.
const BATCH: usize = 4;

/// The pairs of least reduced cost for each of the points `askers`.
#[inline(always)]
pub(super) fn find(
    search: &Search<'_>,
    boxes: &Boxes,
    prices: &[f64],
    askers: Range<usize>,
    metric: Metric,
    dimension: usize,
) -> Vec<(u32, u32)> {
    let error = margin_of_error(dimension);
    let cloud = search.offers.cloud;
    let mut pairs = Vec::new();
    let mut points = vec![Lanes::splat(0.0); dimension];
    let points = &mut points[..dimension];
    let mut lists: [Vec<(f64, u32)>; LANES] = Default::default();
    let mut stack = Vec::new();
    for first in askers.clone().step_by(LANES) {
        // A pair is wanted if its distance minus its offer's price is below the asker's bar.
        let mut bars = Lanes::splat(f64::NEG_INFINITY);
        for lane in 0..LANES {
            let asker = (first + lane).min(askers.end - 1);
            for (lanes, &value) in points.iter_mut().zip(search.askers.cloud.point(asker)) {
                lanes.0[lane] = value;
            }
            if asker == first + lane {
                let price = search.askers.prices[asker];
                bars.0[lane] = price + error * price.abs() + f64::MIN_POSITIVE;
            }
        }
        // The nearest boxes come first: a partner's leaf, then the siblings on its way up.
        let latest = pairs.last().map_or(0, |&(_, offer)| offer);
        let partner = search
            .askers
            .partners
            .get(first)
            .map_or(latest, |&partner| partner);
        let home = boxes.leaves + partner as usize / boxes.leaf_length;
        stack.extend((0..home.ilog2()).rev().map(|height| (home >> height) ^ 1));
        stack.push(home);
        while let Some(number) = stack.pop() {
            let spans = &boxes.spans[number * dimension..][..dimension];
            let bounds =
                least_distances(points, spans, metric) - Lanes::splat(boxes.heights[number]);
            if bounds.below(bars) == 0 {
                continue;
            }
            if number < boxes.leaves {
                stack.extend([2 * number + 1, 2 * number]);
                continue;
            }
            let start = (number - boxes.leaves) * boxes.leaf_length;
            let end = cloud.len().min(start + boxes.leaf_length);
            for batch in (start..end).step_by(BATCH) {
                let offers: [&[f64]; BATCH] = std::array::from_fn(|place| {
                    &cloud.coordinates[(batch + place).min(end - 1) * dimension..][..dimension]
                });
                let distances = distances(points, offers, metric);
                for offer in batch..end.min(batch + BATCH) {
                    let values = distances[offer - batch] - Lanes::splat(prices[offer]);
                    let mut wanted = values.below(bars);
                    while wanted != 0 {
                        let lane = wanted.trailing_zeros() as usize;
                        wanted &= wanted - 1;
                        let (asker, value) = (first + lane, values.0[lane]);
                        let price = search.askers.prices[asker];
                        let doubt =
                            4.0 * error * (price.abs() + prices[offer].abs()) + f64::MIN_POSITIVE;
                        if value < price - doubt || (search.is_violated)(asker, offer) {
                            enter(
                                &mut lists[lane],
                                search.keep,
                                (value, offer as u32),
                                &mut bars.0[lane],
                            );
                        }
                    }
                }
            }
        }
        for (lane, list) in lists.iter_mut().enumerate() {
            pairs.extend(
                list.drain(..)
                    .map(|(_, offer)| ((first + lane) as u32, offer)),
            );
        }
    }
    pairs
}

/// Puts `entry` into a sorted list of at most `keep`. Once that is full, its last is the bar.
#[inline(always)]
fn enter(list: &mut Vec<(f64, u32)>, keep: usize, entry: (f64, u32), bar: &mut f64) {
    if list.len() < keep {
        list.push(entry);
    }
    let mut place = list.len() - 1;
    while place > 0 && list[place - 1].0 > entry.0 {
        list[place] = list[place - 1];
        place -= 1;
    }
    list[place] = entry;
    if list.len() == keep {
        *bar = list[keep - 1].0;
    }
}

#[inline(always)]
fn distances(points: &[Lanes], offers: [&[f64]; BATCH], metric: Metric) -> [Lanes; BATCH] {
    let mut sums = [Lanes::splat(-0.0); BATCH];
    for (axis, &point) in points.iter().enumerate() {
        for place in 0..BATCH {
            let step = point - Lanes::splat(offers[place][axis]);
            sums[place] = sums[place]
                + if metric == Metric::Manhattan {
                    step.map(f64::abs)
                } else {
                    step * step
                };
        }
    }
    if metric == Metric::Euclidean {
        for sum in &mut sums {
            *sum = sum.map(f64::sqrt);
        }
    }
    sums
}

/// For each point, a lower bound over a box of the distance minus what the prices add to the
/// box's height. The Euclidean distances are convex, so their tangents at the centre bound them.
#[inline(always)]
fn least_distances(points: &[Lanes], spans: &[Span], metric: Metric) -> Lanes {
    let (mut distance, mut gain) = (Lanes::splat(0.0), Lanes::splat(0.0));
    let shrink = Lanes::splat(1.0 - margin_of_error(points.len()));
    if metric == Metric::Manhattan {
        // No slope is steeper than 1, so the nearest place in the box is the best.
        for (&point, span) in points.iter().zip(spans) {
            let step = point - Lanes::splat(span.centre);
            let nearest = step.map(|step| {
                if step < span.radius {
                    step
                } else {
                    span.radius
                }
            });
            let nearest = nearest.map(|step| {
                if step > -span.radius {
                    step
                } else {
                    -span.radius
                }
            });
            distance = distance + (step - nearest).map(f64::abs);
            gain = gain + nearest * Lanes::splat(span.slope);
        }
        return distance * shrink - gain;
    }
    for (&point, span) in points.iter().zip(spans) {
        let step = Lanes::splat(span.centre) - point;
        distance = distance + step * step;
    }
    let mut factor = Lanes::splat(2.0);
    if metric == Metric::Euclidean {
        distance = distance.map(f64::sqrt);
        factor = distance.map(|distance| 1.0 / (distance + f64::MIN_POSITIVE.sqrt()));
    }
    for (&point, span) in points.iter().zip(spans) {
        let tilt = (Lanes::splat(span.centre) - point) * factor - Lanes::splat(span.slope);
        gain = gain + tilt.map(f64::abs) * Lanes::splat(span.radius);
    }
    distance * shrink - gain
}
