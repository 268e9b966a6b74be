//! Exact transport between two weighted point sets, with no matrix.
//!
//! `instance` fixes the numbers, `sites` merges equal points, and `levels` solves from coarse to
//! fine: `arcs`, `pivots`, `basis` and `tour` are its simplex, and `pricing` looks at all pairs
//! through `search` or `sweep`. `solve` widens the integers until the answer is exact.
//! Only points on the globe, and upper limits, take a `matrix`.

mod arcs;
mod basis;
mod check;
mod cloud;
mod instance;
mod levels;
mod matrix;
mod metric;
mod pivots;
mod plan;
mod pricing;
mod search;
mod set;
mod sites;
mod solve;
mod sweep;
mod tour;
mod tree;

pub(crate) use instance::Move as PointMove;
pub use metric::Metric;
pub use plan::{PointPlan, transport_points};
pub use set::PointSet;
pub(crate) use solve::Proof as PointProof;
