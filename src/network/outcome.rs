//! The three ways a solve can end, each with its proof.

use std::fmt;

use super::Column;
use crate::base::{ArcId, Exact, NodeId};

/// The verdict on a network. [`Network::verify`](crate::Network::verify) checks each kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// A flow of least cost.
    Optimal(Solution),
    /// No flow meets the supplies and bounds.
    Infeasible(Cut),
    /// Flows exist, and their cost has no lower limit.
    Unbounded(Cycle),
}

/// A flow of least cost, with the node potentials that prove it.
///
/// An arc's reduced cost is `cost + potential(tail) - potential(head)`. Where it is positive the
/// arc is at its lower bound, and where it is negative, at its capacity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution {
    pub(crate) cost: i128,
    pub(crate) flows: Column,
    pub(crate) potentials: Column,
}

impl Solution {
    /// The sum of flow times cost over all arcs.
    pub fn cost(&self) -> i128 {
        self.cost
    }

    /// The flow on `arc`; 0 for an arc that the solved network did not have.
    #[inline]
    pub fn flow(&self, arc: ArcId) -> i128 {
        self.flows.get(arc.index())
    }

    /// The potential of `node`; 0 for a node that the solved network did not have.
    #[inline]
    pub fn potential(&self, node: NodeId) -> i128 {
        self.potentials.get(node.index())
    }

    /// The flow on every arc, in the order of adding.
    pub fn flows(&self) -> impl ExactSizeIterator<Item = i128> + Clone + '_ {
        self.flows.iter()
    }

    /// The potential of every node, in the order of adding.
    pub fn potentials(&self) -> impl ExactSizeIterator<Item = i128> + Clone + '_ {
        self.potentials.iter()
    }
}

/// Nodes whose net supply cannot cross their boundary.
///
/// When supplies and demands do not balance, these are all the nodes. `Number` is [`Exact`] for a
/// network with doubles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cut<Number = i128> {
    pub(crate) nodes: Vec<NodeId>,
    pub(crate) supply: Number,
    pub(crate) limit: Number,
}

impl<Number: Clone> Cut<Number> {
    /// The nodes, in increasing order.
    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    /// Their net supply; negative for a net demand.
    pub fn supply(&self) -> Number {
        self.supply.clone()
    }

    /// The net outflow nearest to [`supply`](Self::supply) that the boundary's arcs allow: the
    /// most that can leave when it is below the supply, the least that must when it is above.
    pub fn limit(&self) -> Number {
        self.limit.clone()
    }
}

/// A cycle of negative cost whose arcs all have unlimited capacity. `Number` is [`Exact`] for a
/// network with doubles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle<Number = i128> {
    pub(crate) arcs: Vec<ArcId>,
    pub(crate) cost: Number,
    /// Some feasible flow: without one the cycle would not rule out infeasibility.
    pub(crate) feasible_flows: Column,
}

impl<Number: Clone> Cycle<Number> {
    /// The arcs, each starting where the one before ends.
    pub fn arcs(&self) -> &[ArcId] {
        &self.arcs
    }

    /// The cost of sending one unit round.
    pub fn cost(&self) -> Number {
        self.cost.clone()
    }
}

/// Writes "nodes 1, 2, 3", leaving out the end of a long list.
fn write_list(
    formatter: &mut fmt::Formatter<'_>,
    noun: &str,
    indices: &mut dyn ExactSizeIterator<Item = usize>,
) -> fmt::Result {
    const SHOWN: usize = 10;
    let count = indices.len();
    let shown: Vec<String> = indices.take(SHOWN).map(|index| index.to_string()).collect();
    let plural = if count == 1 { "" } else { "s" };
    write!(formatter, "{noun}{plural} {}", shown.join(", "))?;
    if count > SHOWN {
        write!(formatter, " and {} more", count - SHOWN)?;
    }
    Ok(())
}

impl fmt::Display for Cut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.in_units_of(0).fmt(formatter)
    }
}

impl Cut {
    /// The cut of a network whose amounts count `2^unit`.
    pub(crate) fn in_units_of(&self, unit: i32) -> Cut<Exact> {
        Cut {
            nodes: self.nodes.clone(),
            supply: Exact::new(self.supply, unit),
            limit: Exact::new(self.limit, unit),
        }
    }
}

impl fmt::Display for Cut<Exact> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, verb, sign) = if self.supply > self.limit {
            ("supply", "leave", 1)
        } else {
            ("demand", "enter", -1)
        };
        let [amount, limit] = [self.supply(), self.limit()].map(|net| net * Exact::from(sign));
        write!(formatter, "the net {kind} of ")?;
        write_list(
            formatter,
            "node",
            &mut self.nodes.iter().map(|node| node.index()),
        )?;
        write!(formatter, " is {amount}, but at most {limit} can {verb}")
    }
}

impl<Number: fmt::Display> fmt::Display for Cycle<Number> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the cycle of ")?;
        write_list(
            formatter,
            "arc",
            &mut self.arcs.iter().map(|arc| arc.index()),
        )?;
        write!(formatter, " has no limit and costs {} a unit", self.cost)
    }
}
