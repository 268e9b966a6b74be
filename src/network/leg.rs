//! An arc and a direction: one arc of a residual network.

use super::{Column, Network};
use crate::base::{ArcId, NodeId};

/// An arc as a route follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The arc.
    pub arc: ArcId,
    /// Whether it is followed from its tail to its head. Otherwise the route lowers its flow.
    pub is_forward: bool,
}

impl Leg {
    #[inline]
    pub(crate) fn forward(arc: ArcId) -> Self {
        Self {
            arc,
            is_forward: true,
        }
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self {
            is_forward: !self.is_forward,
            ..self
        }
    }

    /// Numbers the legs of a network from 0.
    #[inline]
    pub(crate) fn index(self) -> usize {
        2 * self.arc.index() + usize::from(!self.is_forward)
    }

    /// What a unit along the leg adds to the arc's flow.
    #[inline]
    pub(crate) fn sign(self) -> i128 {
        if self.is_forward { 1 } else { -1 }
    }

    /// The arc's number from 1, negative if it is followed backwards.
    pub(crate) fn number(self) -> i64 {
        (self.arc.index() as i64 + 1) * self.sign() as i64
    }

    /// Where the leg starts and ends.
    #[inline]
    pub(crate) fn ends(self, network: &Network) -> [NodeId; 2] {
        let (tail, head) = (network.tail(self.arc), network.head(self.arc));
        if self.is_forward {
            [tail, head]
        } else {
            [head, tail]
        }
    }

    /// The cost of a unit along the leg.
    pub(crate) fn cost(self, network: &Network) -> i128 {
        self.sign() * network.costs.get(self.arc.index())
    }

    /// The residual capacity: how much more can follow the leg. `i128::MAX` stands for no limit.
    pub(crate) fn residual(self, network: &Network, flows: &Column) -> i128 {
        let (spec, flow) = (network.spec(self.arc), flows.get(self.arc.index()));
        match self.is_forward {
            true => (spec.capacity).map_or(i128::MAX, |capacity| capacity.saturating_sub(flow)),
            false => flow.saturating_sub(spec.lower),
        }
    }
}
