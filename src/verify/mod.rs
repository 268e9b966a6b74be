//! Every check of a saved answer. None solves the problem again.

mod board;
mod curve;
mod inspect;
mod points;
mod problem;
mod saved;

pub use board::{PlanVerifier, Proven};
