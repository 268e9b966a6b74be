//! Questions that reduce to engine runs: flow between two nodes, its cost curve, assignment, a
//! caller's graph, and costs that are doubles or longer than 128 bits.

mod assignment;
mod between;
mod cheapest;
mod curve;
#[cfg(feature = "petgraph")]
mod graph;
mod inspect;
mod outcome;
mod ranking;
mod wide;

pub(crate) use assignment::Bipartite;
pub use assignment::{Assignment, AssignmentOutcome, FloatAssignment, Matching, SparseCostMatrix};
pub use between::Between;
pub(crate) use between::Terminals;
pub(crate) use cheapest::{Cheapest, cheapest};
pub(crate) use curve::{Curve, Sample, Tangent, extend, slope};
#[cfg(feature = "petgraph")]
pub use graph::{GraphBetween, GraphFlowOutcome, GraphOutcome, graph_between, solve_graph};
pub use inspect::*;
pub use outcome::{Flow, FlowOutcome};
pub use ranking::BestAssignments;
pub(crate) use ranking::{Detours, Ranking, backward_legs};
pub use wide::*;

pub(crate) use crate::mcmf::{Reach, membership};
pub use crate::network::Leg;
