//! Assignment and transport on a borrowed matrix of costs.
//!
//! Doubles do the work, and exact integers have the last word; `docs/methods.md` has the method.

mod amounts;
mod assign;
mod check;
mod costs;
mod entries;
mod likeness;
mod matrix;
mod passes;
mod plan;
mod scan;
mod shortage;
mod simplex;
mod solve;
mod survey;
mod whole;

pub(crate) use amounts::Amounts;
pub use entries::MatrixEntry;
pub(crate) use entries::Values;
pub use matrix::{CostMatrix, MatrixTask};
pub use plan::{MatrixOutcome, MatrixPlan, Shipment};
pub use shortage::MatrixShortage;
pub(crate) use whole::solve_whole;
