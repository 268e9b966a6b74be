//! The ways a flow between two nodes can end, each with its proof.

use crate::base::{ArcId, NodeId};
use crate::network::{Column, Cut, Cycle, Outcome, Solution};

/// The verdict on a flow [`Between`](crate::Between) two nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum FlowOutcome {
    /// A largest flow.
    Optimal(Flow),
    /// No amount up to the limit meets the supplies and lower bounds. The cut is one of the
    /// network with an arc from the sink back to the source, whose capacity is the limit.
    Infeasible(Cut),
    /// The cost has no lower limit.
    Unbounded(Cycle),
    /// The amount has no upper limit.
    #[non_exhaustive]
    Unlimited {
        /// Arcs of unlimited capacity that lead from the source to the sink.
        path: Vec<ArcId>,
        /// A feasible flow, which the path can raise without end. It is not the cheapest.
        start: Flow,
    },
}

/// A flow from a source to a sink.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flow {
    pub(crate) value: i128,
    pub(crate) solution: Solution,
    pub(crate) source_side: Option<Vec<NodeId>>,
}

#[cfg(feature = "serde")]
crate::network::checked_serde!(
    Flow { value: i128, solution: Solution, source_side: Option<Vec<NodeId>> },
    "a flow's value must not be negative, and its source side must list its nodes in order",
    |flow| flow.value >= 0 && is_side(flow.source_side(), flow.solution.potentials.len())
);

/// Whether `side` is absent, or lists some of a network's `nodes`, but not all, in increasing order.
#[cfg(feature = "serde")]
pub(super) fn is_side(side: Option<&[NodeId]>, nodes: usize) -> bool {
    side.is_none_or(|side| {
        let is_known = side.last().is_some_and(|last| last.index() < nodes);
        is_known && side.len() < nodes && side.is_sorted_by(|a, b| a < b)
    })
}

impl Flow {
    /// The units sent, on top of the network's own supplies.
    pub fn value(&self) -> i128 {
        self.value
    }

    /// The flow on each arc, its cost and the potentials that prove that cost least. Where costs
    /// were ignored, the cost is 0 and the potentials are 0 on the source side and 1 beyond it.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The source's side of the minimum cut nearest to it, in increasing order: every arc that
    /// leaves these nodes is full, and every arc that enters them is at its lower bound.
    /// `None` if the flow reached its limit.
    pub fn source_side(&self) -> Option<&[NodeId]> {
        self.source_side.as_deref()
    }

    /// A flow that claims only to be feasible.
    pub(crate) fn feasible(value: i128, flows: Column) -> Self {
        let solution = Solution {
            cost: 0,
            flows,
            potentials: Column::default(),
        };
        Self {
            value,
            solution,
            source_side: None,
        }
    }
}

impl FlowOutcome {
    /// The outcome of a solve in which the amount was fixed at `value`.
    pub(crate) fn at(value: i128, source_side: Option<Vec<NodeId>>, outcome: Outcome) -> Self {
        match outcome {
            Outcome::Optimal(solution) => Self::Optimal(Flow {
                value,
                solution,
                source_side,
            }),
            Outcome::Infeasible(cut) => Self::Infeasible(cut),
            Outcome::Unbounded(cycle) => Self::Unbounded(cycle),
        }
    }
}
