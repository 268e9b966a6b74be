//! The library as a Rust programmer uses it.

mod access;
mod assignment;
mod exact;
mod floats;
#[cfg(feature = "petgraph")]
mod graphs;
mod random;
#[cfg(feature = "serde")]
mod serial;
