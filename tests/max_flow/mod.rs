//! Maximum flows and cost curves, against proofs checked here and against the min-cost engines.

mod curves;
mod proof;
use crate::engines::random;
mod shapes;
mod small;
