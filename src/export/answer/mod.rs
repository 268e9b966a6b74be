//! The writers of an [`Answer`](crate::problem::Answer), one for each format.

mod csv;
mod dimacs;
#[cfg(feature = "petgraph")]
mod dot;
mod json;
mod summary;
