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

#![allow(unused_imports)]

mod base;
mod board;
mod export;
mod mcmf;
mod network;
mod parser;
mod problem;
mod schema;
pub mod search;
mod solve;
mod stream;
mod transport;
mod verify;

pub use base::*;
pub use board::*;
pub use export::*;
pub use mcmf::*;
pub use network::*;
pub use parser::*;
pub use problem::*;
pub use schema::*;
pub use search::generate::random_boards;
pub use solve::*;
pub use stream::*;
pub use transport::*;
pub use verify::*;

/// Runs the examples of the manual as doctests.
#[cfg(all(doctest, feature = "petgraph"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/plans.md")]
#[doc = include_str!("../docs/search.md")]
#[doc = include_str!("../README.md")]
struct OtherManuals;
