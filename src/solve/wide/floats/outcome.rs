//! The ways a solve with doubles can end, each with its proof.

use crate::base::{ArcId, Exact, NodeId};
use crate::network::Column;
use crate::solve::FlowOutcome;

/// The verdict on [`Floats`](crate::Floats), whose [`verify`](crate::Floats::verify) checks each kind.
/// It is `Unlimited` only if the question has a source and a sink.
pub type ExactOutcome = FlowOutcome<ExactSolution, Exact>;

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

#[cfg(feature = "serde")]
mod serial {
    use super::{Column, Exact, ExactSolution, NodeId};
    use crate::network::checked_serde;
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
}
