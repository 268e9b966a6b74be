//! Maximum flows and cost curves, against proofs checked here and against the min-cost engines.

mod curves;
mod proof;
#[path = "../engines/random.rs"]
mod random;
mod shapes;
mod small;
