//! An exact min-cost flow solver that proves its answers.
//!
//! ```
//! use queenflow::{ArcSpec, Network, Outcome};
//!
//! let mut network = Network::new();
//! let plant = network.add_node(4);
//! let shop = network.add_node(-4);
//! let road = network.add_arc(plant, shop, ArcSpec::new().capacity(5).cost(3))?;
//! match network.solve()? {
//!     Outcome::Optimal(solution) => assert_eq!((solution.flow(road), solution.cost()), (4, 12)),
//!     Outcome::Infeasible(cut) => panic!("{cut}"),
//!     Outcome::Unbounded(cycle) => panic!("{cycle}"),
//! }
//! # Ok::<(), queenflow::Error>(())
//! ```

// Parts of the solver serve only the readers and writers. The default build finds what is unused.
#![cfg_attr(
    not(feature = "files"),
    allow(dead_code, unused_imports, unused_macros)
)]

mod base;
mod board;
#[cfg(feature = "files")]
mod export;
mod mcmf;
mod network;
#[cfg(feature = "files")]
mod parser;
#[cfg(feature = "files")]
mod problem;
#[cfg(feature = "files")]
mod schema;
pub mod search;
mod solve;
#[cfg(feature = "files")]
mod stream;
mod transport;
#[cfg(feature = "files")]
mod verify;

pub use base::{
    ArcId, Control, Diagnostic, Error, Exact, NodeId, ParseError, Progress, diagnostic,
};
pub use board::{
    Board, Grid, GridOutcome, GridSolution, Mark, Pairing, Plan, Shortage, Square, Step,
};
#[cfg(all(feature = "files", feature = "petgraph"))]
pub use export::BoardDrawing;
#[cfg(feature = "files")]
pub use export::{AnswerStyle, Cell, Workbook};
pub use mcmf::{Engine, Options, Solver};
pub use network::{Amount, ArcSpec, Cut, Cycle, Flaw, Network, Outcome, Solution};
#[cfg(feature = "files")]
pub use parser::{BabyReader, GridReader, TableCell, Text};
#[cfg(feature = "files")]
pub use problem::{
    Answer, ArcFlow, AtMost, Blank, Format, Goal, Hidden, InspectError, Inspector, Labels,
    NameMatching, NamedArc, PointAnswer, PointProblem, PointQuestion, PointTable, Problem,
    Question, Quotas, Reading, Role, Status, Supplies, TablePart,
};
#[cfg(feature = "files")]
pub use schema::{Rejection, SavedAnswer, SavedPointAnswer};
pub use search::generate::random_boards;
pub use solve::{
    Assignment, AssignmentOutcome, BestAssignments, Between, ExactOutcome, ExactSolution,
    FloatAssignment, Floats, Flow, FlowOutcome, Leg, Matching, Route, Sensitivity,
    SparseCostMatrix, Trace,
};
#[cfg(feature = "petgraph")]
pub use solve::{GraphBetween, GraphFlowOutcome, GraphOutcome, graph_between, solve_graph};
#[cfg(feature = "files")]
pub use stream::{Effort, StreamError};
pub use transport::{
    CostMatrix, MatrixEntry, MatrixOutcome, MatrixPlan, MatrixShortage, MatrixTask, Metric,
    PointPlan, PointSet, Shipment, transport_points,
};
#[cfg(feature = "files")]
pub use verify::{PlanVerifier, Proven};

/// Runs the examples of the manual as doctests.
#[cfg(all(doctest, feature = "files", feature = "petgraph"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../docs/matrices.md")]
#[doc = include_str!("../docs/plans.md")]
#[doc = include_str!("../docs/restarts.md")]
#[doc = include_str!("../docs/search.md")]
#[doc = include_str!("../README.md")]
struct OtherManuals;
