//! Engines for complete bipartite networks.

pub(crate) mod bipartite;
