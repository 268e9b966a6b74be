//! The writers of an [`Answer`](super::Answer), one for each format.

mod csv;
mod dimacs;
#[cfg(feature = "petgraph")]
mod dot;
mod json;
mod summary;
