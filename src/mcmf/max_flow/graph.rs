//! The state of a maximum flow.

use std::cmp::Ordering;

use crate::mcmf::residual::{Residual, has_sign};
use crate::mcmf::width::Width;

/// Stands for no node.
pub(super) const NONE: u32 = u32::MAX;
/// What a visit to a node costs, in looks at an arc.
pub(super) const NODE_STEPS: usize = 6;

/// A flow that respects capacities, and what it leaves over at each node.
pub(super) struct Graph<W: Width> {
    pub residual: Residual<W::Value, ()>,
    /// Negative for a deficit.
    pub excess: Vec<W::Sum>,
}

impl<W: Width> Graph<W> {
    #[inline(always)]
    pub fn node_count(&self) -> usize {
        self.excess.len()
    }

    /// Evenly spread nodes, enough to tell a share of a tenth from one of a twentieth.
    pub fn sample(&self) -> impl Iterator<Item = usize> {
        const SAMPLE: usize = 1000;
        (0..self.node_count()).step_by((self.node_count() / SAMPLE) | 1)
    }

    /// Whether each node can be reached from an excess (`Greater`), or can reach a deficit (`Less`).
    pub fn reach(&self, sign: Ordering) -> Vec<bool> {
        let mut is_reached = has_sign(&self.excess, sign);
        self.residual.spread(&mut is_reached, sign.is_gt());
        is_reached
    }
}
