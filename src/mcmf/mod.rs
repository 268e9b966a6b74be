//! The min-cost flow engines and the choice among them.

pub(crate) mod bipartite;
mod feasibility;
mod meter;
mod negative_cycle;
mod normalize;
mod options;
mod residual;
mod routing;
mod spfa;
mod verdict;
mod width;

pub(crate) use feasibility::{LargestFlow, largest_flow, route};
pub use options::{Engine, Options};
pub(crate) use verdict::solve;
