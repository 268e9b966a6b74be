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
    /// Negative where unlimited.
    rooms: Cow<'a, [W::Value]>,
    ceiling: W::Value,
    pub largest_cost: W::Value,
}

/// Optimal flows, and potentials that prove them so.
pub(super) struct Optimum {
    pub flows: Column,
    pub potentials: Column,
}

impl<'a, W: Width> Instance<'a, W> {
    pub fn new(problem: &Normalized<'a>) -> Self {
        let network = problem.network;
        let view = |column: &'a Column, most: i128| match W::Value::slice(column) {
            Some(values) => Cow::Borrowed(values),
            None => column
                .iter()
                .map(|value| W::Value::narrow(value.min(most)))
                .collect(),
        };
        Self {
            supplies: problem.supplies.iter().map(W::Value::narrow).collect(),
            tails: &network.tails,
            heads: &network.heads,
            costs: view(&network.costs, problem.largest_cost),
            rooms: view(&network.rooms, problem.ceiling),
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
        let pick = |values: &[W::Value]| arcs.iter().map(|&arc| values[arc as usize]).collect();
        Instance {
            supplies,
            tails,
            heads,
            costs: pick(&self.costs),
            rooms: pick(&self.rooms),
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
            rooms: Cow::Borrowed(&self.rooms),
            ceiling: self.ceiling,
            largest_cost: self.largest_cost,
        }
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
    pub fn room(&self, arc: usize) -> W::Value {
        let room = self.rooms[arc];
        if room < W::Value::ZERO {
            self.ceiling
        } else {
            room.min(self.ceiling)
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
    pub fn loop_flow(&self, arc: usize) -> W::Value {
        if self.cost(arc) < W::Value::ZERO {
            self.room(arc)
        } else {
            W::Value::ZERO
        }
    }
}
