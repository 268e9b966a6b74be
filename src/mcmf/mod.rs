//! The min-cost flow engines and the choice among them. `docs/engines.md` defines their terms.

mod adjacency;
mod auto;
mod compact;
mod dijkstra;
mod dispatch;
mod feasibility;
mod forced;
mod instance;
mod levels;
mod max_flow;
mod meter;
mod negative_cycle;
mod normalize;
mod options;
mod paths;
mod reach;
mod residual;
mod restart;
mod scaling;
mod simplex;
mod solve;
mod spfa;
mod sweep;
mod width;

pub(crate) use adjacency::Adjacency;
pub(crate) use dijkstra::{Dijkstra, distances_from_all};
pub(crate) use feasibility::{LargestFlow, largest_flow, route};
pub(crate) use max_flow::Method as MaxFlowMethod;
pub(crate) use meter::Meter;
pub use options::{Engine, Options};
pub(crate) use reach::{Reach, membership, unlimited_path};
pub(crate) use restart::PrimalDual;
pub use restart::Solver;
pub(crate) use solve::{optimize, solve};
pub(crate) use spfa::Augmentations;
