//! Checks a plan against all n·m pairs, one by one. It shares the definition of the numbers with
//! the solver, and nothing of its search or its simplex.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::fixed::{FINEST, Fixed, MOST_BITS, with_words};
use super::instance::Instance;
use super::metric::Ruler;
use super::solve::Proof;
use crate::base::{Control, Error};

/// About a millisecond of work, in coordinates.
const CHECKPOINT_INTERVAL: usize = 1 << 20;

/// Why a plan is not proven optimal. Points are given by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// The plan is of points that are not there, or its prices are of impossible sizes.
    Misfit,
    /// The moves of a point, on side 0 or 1, do not add up to its weight.
    Unbalanced { side: usize, point: usize },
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
        if let Some(point) = left.iter().position(|&mass| mass != 0) {
            return Ok(Some(Flaw::Unbalanced { side, point }));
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
        price_flaw(instance, proof, Ruler::<WORDS> { metric: instance.metric, unit }, control)
    })
}

fn price_flaw<const WORDS: usize>(
    instance: &Instance,
    proof: &Proof,
    ruler: Ruler<WORDS>,
    control: &Control,
) -> Result<Option<Flaw>, Error> {
    let [sources, targets] = &instance.sides;
    let prices = proof
        .prices
        .each_ref()
        .map(|side| side.iter().map(Fixed::from_big).collect::<Vec<_>>());
    let reduced = |source: usize, target: usize| {
        ruler.cost(sources.point(source), targets.point(target))
            - prices[0][source]
            - prices[1][target]
    };
    let mut pairs = proof
        .moves
        .iter()
        .map(|step| (step.source as usize, step.target as usize));
    if let Some((source, target)) =
        pairs.find(|&(source, target)| reduced(source, target) != Fixed::ZERO)
    {
        return Ok(Some(Flaw::Slack { source, target }));
    }

    // Doubles clear most pairs, against prices raised by more than every rounding error.
    let error = 4.0 * f64::EPSILON * (sources.dimension + 4) as f64;
    let raise = |price: &Fixed<WORDS>| {
        let price = price.approximate(ruler.unit);
        price + error * price.abs() + f64::MIN_POSITIVE
    };
    let raised: Vec<f64> = prices[1].iter().map(raise).collect();
    let interval = CHECKPOINT_INTERVAL.div_ceil(targets.coordinates.len());
    let done = AtomicU64::new(0);
    let first = (0..sources.len())
        .into_par_iter()
        .by_exponential_blocks()
        .find_map_first(|source| {
            let done = done.fetch_add(1, Ordering::Relaxed);
            if source % interval == 0
                && let Err(error) =
                    control.checkpoint("sources checked", done, Some(sources.len() as u64))
            {
                return Some(Err(error));
            }
            let (point, price) = (sources.point(source), raise(&prices[0][source]));
            let mut offers = targets
                .coordinates
                .chunks_exact(targets.dimension)
                .zip(&raised)
                .enumerate();
            let (target, _) = offers.find(|&(target, (other, offer))| {
                ruler.metric.distance(point, other) < price + offer
                    && reduced(source, target).is_negative()
            })?;
            Some(Ok(Flaw::Violated { source, target }))
        });
    first.transpose()
}
