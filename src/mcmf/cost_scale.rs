//! How large a problem's costs are, and how close together, from an even sample of them.

use super::instance::Instance;
use super::width::{Integer, Width};

/// Exponents of 2, rounded down. Signs are dropped and zeros left out.
pub(super) struct CostScale {
    /// The upper quartile. Unlike the largest cost, it is not misled by a few prohibitive arcs.
    pub typical: i32,
    /// The narrowest range that holds a quarter of the costs. It is far below `typical` when costs
    /// crowd together, so that small differences decide the optimum.
    pub spread: i32,
}

impl CostScale {
    pub fn of<W: Width>(instance: &Instance<'_, W>) -> Self {
        let sample = instance
            .costs
            .iter()
            .step_by((instance.arc_count() / 1024) | 1);
        let mut costs: Vec<i128> = sample.map(|cost| cost.wide().abs()).collect();
        costs.retain(|&cost| cost > 0);
        costs.sort_unstable();
        let ranges = costs.iter().zip(&costs[costs.len() / 4..]);
        let exponent = |value: Option<i128>| value.unwrap_or(1).max(1).ilog2() as i32;
        Self {
            typical: exponent(costs.get(costs.len() * 3 / 4).copied()),
            spread: exponent(ranges.map(|(low, high)| high - low).min()),
        }
    }
}
