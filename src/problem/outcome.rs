//! The ways a model can come out, each with its proof, in the model's own nodes and arcs.

use super::{Shortfall, Whole, Wholes};
use crate::base::{ArcId, NodeId};
use crate::network::Column;

#[derive(Clone, Debug)]
pub(crate) enum ModelOutcome {
    Optimal(Optimum),
    Infeasible(Shortfall),
    Unbounded(Endless),
}

/// Its lists may go on past the model's own nodes and arcs.
#[derive(Clone, Debug)]
pub(crate) struct Optimum {
    /// The units sent or pairs matched.
    pub(crate) amount: Whole,
    /// The cost of the flows, with fees.
    pub(crate) cost: Whole,
    pub(crate) flows: Column,
    pub(crate) potentials: Wholes,
    /// For each passage, what its capacity adds to the reduced cost of the arcs that leave it.
    pub(crate) tolls: Vec<Whole>,
    /// The senders' side of a minimum cut, in increasing order, if that proves the amount largest.
    pub(crate) source_side: Option<Vec<NodeId>>,
}

/// A way to improve a feasible flow without end.
#[derive(Clone, Debug)]
pub(crate) struct Endless {
    /// Whether the arcs lead from a source to a sink. Otherwise they are a cycle.
    pub(crate) is_path: bool,
    pub(crate) arcs: Vec<ArcId>,
    pub(crate) feasible_flows: Column,
}
