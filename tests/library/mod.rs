//! The library as a Rust programmer uses it.

mod access;
mod assignment;
mod exact;
mod floats;
mod graphs;
mod random;
#[cfg(feature = "serde")]
mod serial;
mod sparse;
