//! Tables as people save them: matrices, lists of arcs, pairs, choices or points, and side tables.
//! The readers share the three rules that open `docs/tables.md`.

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

pub(super) use headers::{check_named, is_total};
use numbers::{Numbers, has_number, is_word, roughly};
pub(super) use {dialect::Table, numbers::is_cost, shape::format_of};
use {layout::Layout, list::List, nodes::Nodes, notes::Notes, rows::Row, rows::name, rows::rows};

type Result<T, Cause = crate::base::ParseError> = std::result::Result<T, Cause>;
/// How many rows, and cells of a row, may decide the delimiter or come before a header.
const EARLY: usize = 100;
/// The index of the rows' side, and of the columns'.
const ROWS: usize = 0;
const COLUMNS: usize = 1;
