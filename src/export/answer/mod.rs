//! The writers of an [`Answer`](crate::problem::Answer), one for each format.

mod allocation;
mod dimacs;
#[cfg(feature = "petgraph")]
mod dot;
mod filled;
mod json;
mod sheets;
mod summary;
mod table;
