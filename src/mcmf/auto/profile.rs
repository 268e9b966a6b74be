//! What `auto` measures of a network before it chooses.

use crate::mcmf::instance::Instance;
use crate::mcmf::simplex;
use crate::mcmf::width::{Integer, Width};

/// About this many costs are sampled: enough for quartiles that are right to a power of 2.
const SAMPLE: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    pub nodes: usize,
    pub arcs: usize,
    pub is_dense: bool,
    /// The nodes that have a supply.
    pub sources: usize,
    /// The nodes that have a demand.
    pub sinks: usize,
    /// The upper quartile of the costs as an exponent of 2, with signs dropped and zeros left out.
    /// Unlike the largest cost, it is not misled by a few prohibitive arcs.
    pub typical_cost: i32,
    /// Likewise, the narrowest range that holds a quarter of the costs.
    pub cost_spread: i32,
}

impl Profile {
    /// Takes O(n).
    pub fn of<W: Width>(instance: &Instance<'_, W>) -> Self {
        // An odd stride does not fall in step with arcs that come in pairs.
        let stride = (instance.arc_count() / SAMPLE) | 1;
        let sample = instance.costs.iter().step_by(stride);
        let mut costs: Vec<i128> = sample.map(|cost| cost.wide().abs()).collect();
        costs.retain(|&cost| cost > 0);
        costs.sort_unstable();
        let ranges = costs.iter().zip(&costs[costs.len() / 4..]);
        let exponent = |value: Option<i128>| value.unwrap_or(1).max(1).ilog2() as i32;
        let supplies = || instance.supplies.iter();
        Self {
            nodes: instance.node_count(),
            arcs: instance.arc_count(),
            is_dense: simplex::is_dense(instance),
            sources: supplies()
                .filter(|&&supply| supply > W::Value::ZERO)
                .count(),
            sinks: supplies()
                .filter(|&&supply| supply < W::Value::ZERO)
                .count(),
            typical_cost: exponent(costs.get(costs.len() * 3 / 4).copied()),
            cost_spread: exponent(ranges.map(|(low, high)| high - low).min()),
        }
    }
}
