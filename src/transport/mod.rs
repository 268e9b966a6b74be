//! Engines for bipartite networks.

pub(crate) mod bipartite;
mod dense;
mod fixed;
mod points;
mod powers;
pub(crate) mod sparse;
mod vector;

pub use dense::*;
pub use points::*;
