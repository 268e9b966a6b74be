//! Checks a plan against all n·m pairs, one by one. It shares the definition of the numbers with
//! the solver, and nothing of its search or its simplex.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use num_bigint::BigInt;

use super::instance::Instance;
use super::metric::Quantizer;
use super::solve::Proof;
use crate::base::{Control, Error, parallel};
use crate::transport::fixed::{FINEST, Fixed, MOST_BITS, with_words};

/// About a millisecond of work, in coordinates.
const CHECKPOINT_INTERVAL: usize = 1 << 20;

/// Why a plan is not proven optimal. Points are given by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// The plan is of points that are not there, or its prices are of impossible sizes.
    Misfit,
    /// The moves of a point, on side 0 or 1, do not add up to its weight.
    Unbalanced { side: usize, point: usize },
    /// A point whose weight is an upper limit has a price above 0, or below 0 with weight to spare.
    Idle { side: usize, point: usize },
    /// A move's distance is not the sum of its two prices.
    Slack { source: usize, target: usize },
    /// A pair's distance is less than the sum of its two prices.
    Violated { source: usize, target: usize },
}

impl Flaw {
    /// `name` is that of a point, given its side and index.
    pub(crate) fn describe(self, name: impl Fn(usize, usize) -> String) -> String {
        let pair = |source, target| format!("{} and {}", name(0, source), name(1, target));
        match self {
            Self::Misfit => "the plan and its potentials are not of these points".into(),
            Self::Unbalanced { side, point } => format!(
                "the amounts of {} do not add up to its weight",
                name(side, point)
            ),
            Self::Idle { side, point } => format!(
                "the potential of {} does not suit what it keeps",
                name(side, point)
            ),
            Self::Slack { source, target } => {
                format!(
                    "the plan joins {}, whose potentials do not add up to their distance",
                    pair(source, target)
                )
            }
            Self::Violated { source, target } => {
                format!(
                    "the potentials of {} add up to more than their distance",
                    pair(source, target)
                )
            }
        }
    }
}

/// The first flaw, if there is one. O(n·m·d).
pub(super) fn flaw(
    instance: &Instance,
    proof: &Proof,
    control: &Control,
) -> Result<Option<Flaw>, Error> {
    let mut left = instance.sides.each_ref().map(|side| {
        side.masses
            .iter()
            .map(|&mass| i128::from(mass))
            .collect::<Vec<_>>()
    });
    for step in &proof.moves {
        for (left, point) in left.iter_mut().zip([step.source, step.target]) {
            match left.get_mut(point as usize) {
                Some(left) => *left -= i128::from(step.mass),
                None => return Ok(Some(Flaw::Misfit)),
            }
        }
    }
    for (side, left) in left.iter().enumerate() {
        if left.len() != proof.prices[side].len() {
            return Ok(Some(Flaw::Misfit));
        }
        let is_spare = instance.spare_side == Some(side);
        if let Some(point) = left
            .iter()
            .position(|&mass| mass < 0 || (mass > 0 && !is_spare))
        {
            return Ok(Some(Flaw::Unbalanced { side, point }));
        }
        let is_mispriced = |(price, &mass): (&BigInt, _)| {
            *price > BigInt::ZERO || (mass > 0 && *price != BigInt::ZERO)
        };
        let mut prices = proof.prices[side].iter().zip(left).filter(|_| is_spare);
        if let Some(point) = prices.position(is_mispriced) {
            return Ok(Some(Flaw::Idle { side, point }));
        }
    }
    let unit = proof.exponent.saturating_add(instance.scale);
    let widest = proof
        .prices
        .iter()
        .flatten()
        .map(|price| price.bits() + 3)
        .max()
        .unwrap_or(0);
    // The sum of two prices must fit a double.
    let fits = widest <= MOST_BITS && (FINEST..1023 - widest as i32).contains(&unit);
    if !fits || unit > instance.exact_unit(instance.distances(&proof.moves)) {
        return Ok(Some(Flaw::Misfit));
    }
    with_words!((instance.top - unit).max(widest as i32), WORDS => {
        price_flaw(instance, proof, Quantizer::<WORDS> { metric: instance.metric, unit }, control)
    })
}

fn price_flaw<const WORDS: usize>(
    instance: &Instance,
    proof: &Proof,
    quantizer: Quantizer<WORDS>,
    control: &Control,
) -> Result<Option<Flaw>, Error> {
    let [sources, targets] = &instance.sides;
    let fixed = |side: usize| Vec::from_iter(proof.prices[side].iter().map(Fixed::from_big));
    let prices = [fixed(0), fixed(1)];
    let reduced = |source: usize, target: usize| {
        let cost = match instance.needs_matrix() {
            true => quantizer.floor(instance.distance(source as u32, target as u32)),
            false => quantizer.cost(sources.point(source), targets.point(target)),
        };
        cost - prices[0][source] - prices[1][target]
    };
    for step in &proof.moves {
        let (source, target) = (step.source as usize, step.target as usize);
        if reduced(source, target) != Fixed::ZERO {
            return Ok(Some(Flaw::Slack { source, target }));
        }
    }
    first_violated(
        instance,
        &|side, point| prices[side][point].approximate(quantizer.unit),
        &|source, target| reduced(source, target).is_negative(),
        control,
    )
}

/// `price` is that of a side's point as a double, and `is_violated` the exact test of a pair.
fn first_violated(
    instance: &Instance,
    price: &(dyn Fn(usize, usize) -> f64 + Sync),
    is_violated: &(dyn Fn(usize, usize) -> bool + Sync),
    control: &Control,
) -> Result<Option<Flaw>, Error> {
    let ([sources, targets], metric) = (&instance.sides, instance.metric);
    // Doubles clear most pairs, against prices raised by more than every rounding error.
    let error = 4.0 * f64::EPSILON * (sources.dimension + 4) as f64;
    let raise = |price: f64| price + error * price.abs() + f64::MIN_POSITIVE;
    let raised = Vec::from_iter((0..targets.len()).map(|target| raise(price(1, target))));
    let first_target = |source: usize| {
        let (point, own) = (sources.point(source), raise(price(0, source)));
        let others = targets.coordinates.chunks_exact(targets.dimension);
        others
            .zip(&raised)
            .enumerate()
            .position(|(target, (other, price))| {
                metric.distance(point, other) < own + price && is_violated(source, target)
            })
    };
    let length = CHECKPOINT_INTERVAL.div_ceil(targets.coordinates.len());
    let (done, first_source) = (AtomicU64::new(0), AtomicUsize::new(sources.len()));
    parallel::for_each(sources.len().div_ceil(length), true, &|task| {
        let end = first_source
            .load(Ordering::Relaxed)
            .min((task + 1) * length);
        let mut range = task * length..end;
        let done = done.fetch_add(range.len() as u64, Ordering::Relaxed);
        control.checkpoint("sources checked", done, Some(sources.len() as u64))?;
        if let Some(source) = range.find(|&source| first_target(source).is_some()) {
            first_source.fetch_min(source, Ordering::Relaxed);
        }
        Ok(())
    })?;
    let source = first_source.into_inner();
    let target = (source < sources.len()).then(|| first_target(source));
    Ok(target
        .flatten()
        .map(|target| Flaw::Violated { source, target }))
}
