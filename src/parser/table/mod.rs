//! Tables as people save them: matrices, lists of arcs, pairs or choices, and side tables.
//!
//! Three rules hold throughout. Every number is used, or its row or column is named as left out.
//! Each reader says how it read its file. Where two readings are plausible, detection asks; once
//! the format is given, the reader takes the plainer one and warns.

mod choices;
mod dialect;
mod edges;
mod headers;
mod labels;
mod layout;
mod list;
mod margins;
mod matrix;
mod nodes;
mod notes;
mod numbers;
mod points;
mod rows;
mod shape;
mod side;

pub(super) use choices::read as read_choices;
pub(super) use dialect::Table;
pub(super) use edges::read as read_list;
pub(super) use headers::{check_named_columns, is_total, names_both_ends};
pub(super) use matrix::read as read_matrix;
pub(super) use numbers::is_cost;
pub(super) use shape::format_of;
