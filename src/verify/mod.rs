//! Every check of a saved answer. None solves the problem again.

mod board;
mod curve;
mod problem;
mod reduction;
mod saved;

pub use board::{PlanVerifier, Proven};
