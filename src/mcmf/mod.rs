//! The min-cost flow engines and the choice among them.

mod adjacency;
mod auto;
mod compact;
mod dispatch;
mod feasibility;
mod forced;
mod instance;
mod max_flow;
mod meter;
mod negative_cycle;
mod normalize;
mod options;
mod paths;
mod residual;
mod restart;
mod scaling;
mod simplex;
mod solve;
mod spfa;
mod width;

pub(crate) use adjacency::Adjacency;
pub(crate) use feasibility::{LargestFlow, largest_flow, route};
pub(crate) use meter::Meter;
pub use options::{Engine, Options};
pub use restart::*;
pub(crate) use solve::{optimize, solve};
