//! What `auto` measures of a network before it chooses.

use fastrand::Rng;

use crate::mcmf::instance::Instance;
use crate::mcmf::simplex;
use crate::mcmf::width::{Integer, Width};

/// This many arcs are sampled: enough for quartiles that are right to a power of 2.
const SAMPLE: usize = 1024;
/// Negative costs set the scale if at least one arc in this many has one.
const TELLING_SHARE: usize = 16;

/// Costs are given without their signs, as exponents of 2 rounded down, and zeros are left out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    pub nodes: usize,
    pub arcs: usize,
    pub is_dense: bool,
    /// The nodes with an excess, once every arc of negative cost is full.
    pub sources: usize,
    /// The nodes with a deficit then.
    pub sinks: usize,
    /// How many arcs of median room that excess would fill: a guess at the number of paths.
    pub loads: u64,
    /// The upper quartile, which a few prohibitive arcs do not mislead. Or the median of the negative
    /// costs, if that is more: prices must climb as far to empty those arcs again.
    pub typical_cost: i32,
    /// The narrowest range that holds a quarter of the costs, all from the dearer half.
    pub cost_spread: i32,
    pub largest_cost: i32,
}

fn exponent(value: Option<i128>) -> i32 {
    value.unwrap_or(1).max(1).ilog2() as i32
}

impl Profile {
    /// Takes linear time.
    pub fn of<W: Width>(instance: &Instance<'_, W>) -> Self {
        // An even stride would fall in step with a file that gives each node the same kinds of arc.
        let (arcs, mut rng) = (instance.arc_count(), Rng::with_seed(0));
        let sample: Vec<usize> = (0..arcs.min(SAMPLE)).map(|_| rng.usize(..arcs)).collect();
        let positive = |measure: &dyn Fn(usize) -> i128| {
            let mut values: Vec<i128> = sample.iter().copied().map(measure).collect();
            values.retain(|&value| value > 0);
            values.sort_unstable();
            values
        };
        let costs = positive(&|arc| instance.cost(arc).wide().abs());
        let gains = positive(&|arc| -instance.cost(arc).wide());
        let rooms = positive(&|arc| instance.room(arc).wide());
        let median = |values: &[i128]| values.get(values.len() / 2).copied();
        let gain = median(&gains).filter(|_| gains.len() * TELLING_SHARE >= sample.len());
        let dearer = &costs[costs.len() / 2..];
        let ranges = dearer.iter().zip(&dearer[dearer.len() / 2..]);

        let mut excess: Vec<W::Sum> = instance
            .supplies
            .iter()
            .map(|supply| supply.cast())
            .collect();
        for (arc, &cost) in instance.costs.iter().enumerate() {
            if cost < W::Value::ZERO {
                let (tail, head) = instance.ends(arc);
                excess[tail] -= instance.room(arc).cast();
                excess[head] += instance.room(arc).cast();
            }
        }
        let total: i128 = excess.iter().map(|excess| excess.wide().max(0)).sum();
        Self {
            nodes: instance.node_count(),
            arcs: instance.arc_count(),
            is_dense: simplex::is_dense(instance),
            sources: excess
                .iter()
                .filter(|&&excess| excess > W::Sum::ZERO)
                .count(),
            sinks: excess
                .iter()
                .filter(|&&excess| excess < W::Sum::ZERO)
                .count(),
            loads: (total / median(&rooms).unwrap_or(1))
                .try_into()
                .unwrap_or(u64::MAX),
            typical_cost: exponent(costs.get(costs.len() * 3 / 4).copied().max(gain)),
            cost_spread: exponent(ranges.map(|(low, high)| high - low).min()),
            largest_cost: exponent(Some(instance.largest_cost.wide())),
        }
    }
}
