//! The ways a solve with doubles can end, each with its proof.

use std::fmt;

use crate::base::{ArcId, Exact, NodeId};
use crate::network::{Column, Cut};

/// The verdict on [`Floats`](crate::Floats), whose [`verify`](crate::Floats::verify) checks each kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ExactOutcome {
    /// A flow of least cost.
    Optimal(ExactSolution),
    /// No flow meets the supplies and bounds.
    Infeasible(ExactCut),
    /// Flows exist, and their cost has no lower limit.
    Unbounded(ExactCycle),
    /// The amount between the source and the sink has no upper limit.
    Unlimited(ExactPath),
}

/// As a [`Solution`](crate::Solution) or a [`Flow`](crate::Flow), in exact numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactSolution {
    pub(crate) cost: Exact,
    /// The flows and the value count `2^unit`.
    pub(crate) unit: i32,
    pub(crate) flows: Column,
    pub(crate) potentials: Vec<Exact>,
    pub(crate) value: i128,
    pub(crate) source_side: Option<Vec<NodeId>>,
}

impl ExactSolution {
    /// The sum of flow times cost over all arcs.
    pub fn cost(&self) -> Exact {
        self.cost.clone()
    }

    /// The flow on `arc`; 0 for an arc that the solved network did not have.
    pub fn flow(&self, arc: ArcId) -> Exact {
        Exact::new(self.flows.get(arc.index()), self.unit)
    }

    /// The flow on every arc, in the order of adding.
    pub fn flows(&self) -> impl ExactSizeIterator<Item = Exact> + Clone + '_ {
        self.flows.iter().map(|flow| Exact::new(flow, self.unit))
    }

    /// The potential of `node`; 0 for a node that the solved network did not have.
    pub fn potential(&self, node: NodeId) -> Exact {
        (self.potentials.get(node.index()).cloned()).unwrap_or_default()
    }

    /// The potential of every node, in the order of adding.
    pub fn potentials(&self) -> impl ExactSizeIterator<Item = Exact> + Clone + '_ {
        self.potentials.iter().cloned()
    }

    /// The units sent from the source to the sink; 0 if the question had none.
    pub fn value(&self) -> Exact {
        Exact::new(self.value, self.unit)
    }

    /// As [`Flow::source_side`](crate::Flow::source_side); `None` if the question had no source.
    pub fn source_side(&self) -> Option<&[NodeId]> {
        self.source_side.as_deref()
    }
}

/// As a [`Cut`], in exact numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactCut {
    pub(super) cut: Cut,
    /// The cut's amounts count `2^unit`.
    pub(super) unit: i32,
}

impl ExactCut {
    /// The nodes, in increasing order.
    pub fn nodes(&self) -> &[NodeId] {
        self.cut.nodes()
    }

    /// Their net supply; negative for a net demand.
    pub fn supply(&self) -> Exact {
        Exact::new(self.cut.supply, self.unit)
    }

    /// As [`Cut::limit`].
    pub fn limit(&self) -> Exact {
        Exact::new(self.cut.limit, self.unit)
    }
}

impl fmt::Display for ExactCut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cut.describe(formatter, self.unit)
    }
}

/// As a [`Cycle`](crate::Cycle), with an exact cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactCycle {
    pub(super) arcs: Vec<ArcId>,
    pub(super) cost: Exact,
    pub(super) feasible_flows: Column,
}

impl ExactCycle {
    /// The arcs, each starting where the one before ends.
    pub fn arcs(&self) -> &[ArcId] {
        &self.arcs
    }

    /// The cost of sending one unit round.
    pub fn cost(&self) -> Exact {
        self.cost.clone()
    }
}

/// Arcs of unlimited capacity that lead from the source to the sink.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactPath {
    pub(super) arcs: Vec<ArcId>,
    pub(super) feasible_flows: Column,
}

impl ExactPath {
    /// The arcs, each starting where the one before ends.
    pub fn arcs(&self) -> &[ArcId] {
        &self.arcs
    }
}

#[cfg(feature = "serde")]
mod serial {
    use super::{ArcId, Column, Cut, Exact, NodeId};
    use super::{ExactCut, ExactCycle, ExactPath, ExactSolution};
    use crate::network::{checked_serde, has_all};
    use crate::solve::outcome::is_side;

    /// The exponents that the lowest bit of a double can have.
    const UNITS: std::ops::Range<i32> = f64::MIN_EXP - f64::MANTISSA_DIGITS as i32..f64::MAX_EXP;

    checked_serde!(
        ExactSolution {
            cost: Exact,
            unit: i32,
            flows: Column,
            potentials: Vec<Exact>,
            value: i128,
            source_side: Option<Vec<NodeId>>,
        },
        "a solution needs a double's unit, a value from 0, and its source side in increasing order",
        |solution| UNITS.contains(&solution.unit)
            && solution.value >= 0
            && is_side(solution.source_side(), solution.potentials.len())
    );

    checked_serde!(
        ExactCut {
            cut: Cut,
            unit: i32
        },
        "a cut's unit must be that of a double",
        |cut| UNITS.contains(&cut.unit)
    );

    checked_serde!(
        ExactCycle { arcs: Vec<ArcId>, cost: Exact, feasible_flows: Column },
        "a cycle must have a negative cost, and arcs that each have a flow",
        |cycle| cycle.cost < Exact::default() && has_all(&cycle.feasible_flows, &cycle.arcs)
    );

    checked_serde!(
        ExactPath { arcs: Vec<ArcId>, feasible_flows: Column },
        "a path must have arcs that each have a flow",
        |path| has_all(&path.feasible_flows, &path.arcs)
    );
}
