//! The ways a solve with doubles can end, each with its proof.

use crate::base::{ArcId, Exact, NodeId};
use crate::network::{Column, Cut, Cycle};

/// The verdict on [`Floats`](crate::Floats), whose [`verify`](crate::Floats::verify) checks each kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ExactOutcome {
    /// A flow of least cost.
    Optimal(ExactSolution),
    /// No flow meets the supplies and bounds.
    Infeasible(Cut<Exact>),
    /// Flows exist, and their cost has no lower limit.
    Unbounded(Cycle<Exact>),
    /// The amount between the source and the sink has no upper limit.
    #[non_exhaustive]
    #[cfg_attr(feature = "serde", serde(with = "serial"))]
    Unlimited {
        /// Arcs of unlimited capacity that lead from the source to the sink.
        path: Vec<ArcId>,
        /// A flow that the path can raise without end, for [`verify`](crate::Floats::verify). It
        /// counts the largest power of two that divides all supplies and bounds.
        feasible_flows: Vec<i128>,
    },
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

#[cfg(feature = "serde")]
mod serial {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    use super::{ArcId, Column, Cut, Exact, ExactSolution, NodeId};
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

    /// A cut whose amounts count `2^unit`.
    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct ExactCut {
        cut: Cut,
        unit: i32,
    }

    impl Serialize for Cut<Exact> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let counted = || {
                let (supply, unit) = self.supply.as_count()?;
                let (nodes, limit) = (self.nodes.clone(), self.limit.count_of(unit)?.small()?);
                let cut = Cut {
                    nodes,
                    supply,
                    limit,
                };
                Some(ExactCut { cut, unit })
            };
            let stored = counted().ok_or_else(|| ser::Error::custom("a cut counts a power of two"));
            stored?.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Cut<Exact> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let ExactCut { cut, unit } = ExactCut::deserialize(deserializer)?;
            (UNITS.contains(&unit).then(|| cut.in_units_of(unit)))
                .ok_or_else(|| de::Error::custom("a cut's unit must be that of a double"))
        }
    }

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct ExactPath {
        arcs: Vec<ArcId>,
        feasible_flows: Vec<i128>,
    }

    pub fn serialize<S: Serializer>(
        path: &[ArcId],
        flows: &[i128],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let (arcs, feasible_flows) = (path.to_vec(), flows.to_vec());
        ExactPath {
            arcs,
            feasible_flows,
        }
        .serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<(Vec<ArcId>, Vec<i128>), D::Error> {
        let ExactPath {
            arcs,
            feasible_flows,
        } = ExactPath::deserialize(deserializer)?;
        if (arcs.iter().max()).is_some_and(|last| last.index() < feasible_flows.len()) {
            return Ok((arcs, feasible_flows));
        }
        Err(de::Error::custom(
            "a path must have arcs that each have a flow",
        ))
    }
}
