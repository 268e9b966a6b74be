//! CSV files as spreadsheets save them: edge lists, their supplies, and cost matrices.

mod dialect;
mod edges;
mod headers;
mod layout;
mod matrix;
mod numbers;
mod outline;
mod rows;
mod supplies;
mod warnings;

pub(super) use edges::read as read_edges;
pub(super) use headers::names_both_ends;
pub(super) use matrix::read as read_matrix;
pub(super) use rows::is_total;
