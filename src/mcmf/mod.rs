//! The min-cost flow engines and the choice among them.

mod adjacency;
mod auto;
pub(crate) mod bipartite;
mod choice;
mod cost_scale;
mod feasibility;
mod instance;
mod meter;
mod negative_cycle;
mod normalize;
mod options;
mod residual;
mod routing;
mod scaling;
mod simplex;
mod spfa;
mod verdict;
mod width;

pub(crate) use feasibility::{LargestFlow, largest_flow, route};
pub(crate) use meter::Meter;
pub use options::{Engine, Options};
pub(crate) use simplex::{Edge, GrowingSimplex};
pub(crate) use verdict::solve;
