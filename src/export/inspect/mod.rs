//! The writers that show how an answer was found, and why it is the best.

mod convert;
#[cfg(feature = "petgraph")]
mod dot;
pub(super) mod insight;
mod json;
pub(super) mod layout;
pub(super) mod markup;
pub(super) mod painter;
mod picture;
#[cfg(feature = "petgraph")]
mod residual;
pub(super) mod sketch;
mod trace;
