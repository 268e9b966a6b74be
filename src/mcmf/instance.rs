//! What the engines read and what they return.

use std::borrow::Cow;

use super::normalize::Normalized;
use super::width::{Integer, Width};
use crate::base::NodeId;
use crate::network::Column;

/// A normalized network in flat arrays of one width. They are the network's own, not copies,
/// wherever it stores that width.
pub(super) struct Instance<'a, W: Width> {
    pub supplies: Vec<W::Value>,
    pub tails: &'a [NodeId],
    pub heads: &'a [NodeId],
    pub costs: Cow<'a, [W::Value]>,
    /// Above the lower bounds; negative where unlimited. Read them through [`capacity`](Self::capacity).
    pub capacities: Cow<'a, [W::Value]>,
    pub ceiling: W::Value,
    pub largest_cost: W::Value,
}

/// Optimal flows, and potentials that prove them so.
pub(super) struct Optimum {
    pub flows: Column,
    pub potentials: Column,
}

/// The values of `column` in one type. They are cut down to `most` if they must be copied.
pub(super) fn view<Value: Integer>(column: &Column, most: i128) -> Cow<'_, [Value]> {
    match Value::slice(column) {
        Some(values) => Cow::Borrowed(values),
        None => Cow::Owned(
            column
                .iter()
                .map(|value| Value::narrow(value.min(most)))
                .collect(),
        ),
    }
}

fn pick<Value: Integer>(values: &[Value], arcs: &[u32]) -> Cow<'static, [Value]> {
    Cow::Owned(arcs.iter().map(|&arc| values[arc as usize]).collect())
}

impl<'a, W: Width> Instance<'a, W> {
    pub fn new(problem: &Normalized<'a>) -> Self {
        let network = problem.network;
        Self {
            supplies: view(&problem.supplies, i128::MAX).into_owned(),
            tails: &network.tails,
            heads: &network.heads,
            costs: view(&network.costs, problem.largest_cost),
            capacities: view(&network.rooms, problem.ceiling),
            ceiling: problem.ceiling.cast(),
            largest_cost: problem.largest_cost.cast(),
        }
    }

    /// What is left of the problem on `arcs`, whose ends are renumbered as `tails` and `heads`.
    pub fn part<'b>(
        &self,
        supplies: Vec<W::Value>,
        arcs: &[u32],
        [tails, heads]: &'b [Vec<NodeId>; 2],
    ) -> Instance<'b, W> {
        Instance {
            supplies,
            tails,
            heads,
            costs: pick(&self.costs, arcs),
            capacities: pick(&self.capacities, arcs),
            ceiling: self.ceiling,
            largest_cost: self.largest_cost,
        }
    }

    /// The same problem with every arc and supply reversed. It has the same optimal flows, and the
    /// opposite potentials.
    pub fn reversed(&self) -> Instance<'_, W> {
        Instance {
            supplies: self.supplies.iter().map(|&supply| -supply).collect(),
            tails: self.heads,
            heads: self.tails,
            costs: Cow::Borrowed(&self.costs),
            capacities: Cow::Borrowed(&self.capacities),
            ceiling: self.ceiling,
            largest_cost: self.largest_cost,
        }
    }

    /// Each node's excess before any flow.
    pub fn excess(&self) -> Vec<W::Sum> {
        self.supplies.iter().map(|supply| supply.cast()).collect()
    }

    /// A cost above that of any path.
    pub fn penalty(&self) -> W::Sum {
        W::Sum::narrow(self.largest_cost.wide() * self.node_count() as i128 + 1)
    }

    #[inline(always)]
    pub fn node_count(&self) -> usize {
        self.supplies.len()
    }

    #[inline(always)]
    pub fn arc_count(&self) -> usize {
        self.tails.len()
    }

    #[inline(always)]
    pub fn ends(&self, arc: usize) -> (usize, usize) {
        (self.tails[arc].index(), self.heads[arc].index())
    }

    #[inline(always)]
    pub fn capacity(&self, arc: usize) -> W::Value {
        let capacity = self.capacities[arc];
        if capacity < W::Value::ZERO {
            self.ceiling
        } else {
            capacity.min(self.ceiling)
        }
    }

    #[inline(always)]
    pub fn cost(&self, arc: usize) -> W::Value {
        self.costs[arc]
    }

    #[inline(always)]
    pub fn reduced_cost(&self, arc: usize, potentials: &[W::Sum]) -> W::Sum {
        let (tail, head) = self.ends(arc);
        potentials[tail] - potentials[head] + self.cost(arc).cast()
    }

    /// Full if that pays, and otherwise empty: the best flow for an arc alone, and so for a self-loop.
    #[inline]
    pub fn greedy_flow(&self, arc: usize) -> W::Value {
        if self.cost(arc) < W::Value::ZERO {
            self.capacity(arc)
        } else {
            W::Value::ZERO
        }
    }
}
