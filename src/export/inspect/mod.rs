//! The writers that show how an answer was found, and why it is the best.

mod convert;
#[cfg(feature = "petgraph")]
mod dot;
pub(super) mod insight;
mod json;
pub(super) mod layout;
mod marks;
pub(super) mod painter;
#[cfg(feature = "petgraph")]
mod residual;
pub(super) mod sketch;
mod trace;
