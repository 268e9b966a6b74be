//! Tables as people save them: matrices, lists of arcs, pairs, choices or points, and side tables.
//!
//! Three rules hold throughout. Every number is used, or its row or column is named as left out.
//! Each reader says how it read its file. Where two readings are plausible, detection asks; once
//! the format is given, the reader takes the plainer one and warns.

pub(super) mod choices;
mod dialect;
pub(super) mod edges;
mod headers;
mod labels;
mod layout;
mod list;
mod margins;
pub(super) mod matrix;
mod nodes;
mod notes;
mod numbers;
pub(super) mod pairs;
mod points;
mod quotas;
mod rows;
mod shape;
mod side;
pub(super) mod transport;

pub(super) use dialect::Table;
pub(super) use headers::{check_named, is_total};
pub(super) use numbers::is_cost;
pub(super) use shape::format_of;
