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

mod board;
mod control;
mod error;
mod export;
mod flow;
mod generate;
mod mcmf;
mod network;
mod parser;
mod problem;
pub mod search;
mod stream;

pub use board::{
    Board, Grid, GridOutcome, GridSolution, Mark, Pairing, Plan, PlanVerifier, Proven, Shortage,
    Square, Step,
};
pub use control::{Control, Progress};
pub use error::Error;
pub use export::AnswerStyle;
#[cfg(feature = "petgraph")]
pub use export::BoardDrawing;
pub use flow::{Assignment, AssignmentOutcome, Between, Flow, FlowOutcome, Matching};
#[cfg(feature = "petgraph")]
pub use flow::{GraphOutcome, solve_graph};
pub use generate::random_boards;
pub use mcmf::{Engine, Options};
pub use network::{ArcId, ArcSpec, Cut, Cycle, Flaw, Network, NodeId, Outcome, Solution};
pub use parser::{BabyReader, Format, GridReader, ParseError, ParseWarning, Text};
pub use problem::{Answer, Problem, Question, Rejection, SavedAnswer, Supplies};
pub use stream::{Effort, StreamError};

/// Runs the examples of the manual as doctests.
#[cfg(all(doctest, feature = "petgraph"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/plans.md")]
#[doc = include_str!("../docs/search.md")]
#[doc = include_str!("../README.md")]
struct OtherManuals;
