//! Engines for complete bipartite networks.

pub(crate) mod bipartite;
mod dense;
mod fixed;
mod points;
mod powers;
mod vector;

pub use dense::*;
pub use points::*;
