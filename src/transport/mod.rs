//! Engines for complete bipartite networks.

pub(crate) mod bipartite;
mod dense;
mod points;
pub use dense::*;
pub use points::*;
