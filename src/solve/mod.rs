//! Problems on whole numbers that reduce to [`Network`](crate::Network) solves: flow between two
//! nodes, its cost curve, partial shipment and assignment.

mod assignment;
mod between;
mod curve;
#[cfg(feature = "petgraph")]
mod graph;
mod inspect;
mod outcome;
mod reach;
mod reduction;
mod wide;

pub(crate) use assignment::crowded_set;
pub use assignment::{Assignment, AssignmentOutcome, FloatAssignment, Matching};
pub use between::Between;
pub(crate) use between::Terminals;
pub(crate) use curve::{Curve, Sample, Tangent, extend};
#[cfg(feature = "petgraph")]
pub use graph::{GraphBetween, GraphFlowOutcome, GraphOutcome, graph_between, solve_graph};
pub use inspect::*;
pub use outcome::{Flow, FlowOutcome};
pub(crate) use reach::{Reach, membership};
pub(crate) use reduction::{Goal, Reduction};
pub use wide::*;
