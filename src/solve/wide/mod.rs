//! Costs of any length, solved exactly by successive refinement on the 64- and 128-bit engines.

mod digits;
mod floats;
mod outcome;
mod paths;
mod potentials;
mod refinement;
mod solve;

pub use floats::{ExactOutcome, ExactSolution, Floats};
pub(crate) use outcome::{WideOutcome, WideSolution};
pub(crate) use paths::{Distances, WideFlows, WideTrace, solve_whole};
pub(crate) use solve::solve_wide;
