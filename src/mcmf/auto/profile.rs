//! What `auto` measures of a network before it chooses.

use fastrand::Rng;

use crate::mcmf::instance::Instance;
use crate::mcmf::residual::total_excess;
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
    /// How many arcs of median capacity that excess would fill: a guess at the number of paths.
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

/// The positive values that `measure` gives for a sample of the `arcs`, in order.
fn sampled(arcs: usize, measure: &dyn Fn(usize) -> i128) -> Vec<i128> {
    // An even stride would fall in step with a file that gives each node the same kinds of arc.
    let mut rng = Rng::with_seed(0);
    let mut values: Vec<i128> = (0..arcs.min(SAMPLE))
        .map(|_| measure(rng.usize(..arcs)))
        .collect();
    values.retain(|&value| value > 0);
    values.sort_unstable();
    values
}

fn median(values: &[i128]) -> Option<i128> {
    values.get(values.len() / 2).copied()
}

/// The exponents of the typical cost and of the spread.
fn cost_sizes(arcs: usize, cost: &dyn Fn(usize) -> i128) -> (i32, i32) {
    let costs = sampled(arcs, &|arc| cost(arc).abs());
    let gains = sampled(arcs, &|arc| -cost(arc));
    let gain = median(&gains).filter(|_| gains.len() * TELLING_SHARE >= arcs.min(SAMPLE));
    let dearer = &costs[costs.len() / 2..];
    let ranges = dearer.iter().zip(&dearer[dearer.len() / 2..]);
    (
        exponent(costs.get(costs.len() * 3 / 4).copied().max(gain)),
        exponent(ranges.map(|(low, high)| high - low).min()),
    )
}

impl Profile {
    /// Takes linear time.
    pub fn of<W: Width>(instance: &Instance<'_, W>) -> Self {
        let mut excess = instance.excess();
        for (arc, &cost) in instance.costs.iter().enumerate() {
            if cost < W::Value::ZERO {
                let (tail, head) = instance.ends(arc);
                excess[tail] -= instance.capacity(arc).cast();
                excess[head] += instance.capacity(arc).cast();
            }
        }
        let (mut sources, mut sinks) = (0, 0);
        for &excess in &excess {
            sources += usize::from(excess > W::Sum::ZERO);
            sinks += usize::from(excess < W::Sum::ZERO);
        }
        let arcs = instance.arc_count();
        let capacity = median(&sampled(arcs, &|arc| instance.capacity(arc).wide()));
        let (typical_cost, cost_spread) = cost_sizes(arcs, &|arc| instance.cost(arc).wide());
        Self {
            nodes: instance.node_count(),
            arcs,
            is_dense: simplex::is_dense(instance),
            sources,
            sinks,
            loads: u64::try_from(total_excess(&excess) / capacity.unwrap_or(1)).unwrap_or(u64::MAX),
            typical_cost,
            cost_spread,
            largest_cost: exponent(Some(instance.largest_cost.wide())),
        }
    }
}
