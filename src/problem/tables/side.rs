//! Tables about the nodes of a problem. Numbers stay plain text until it is known how to round them.

use std::sync::Arc;

/// The amounts, limits and fees of named nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Supplies {
    pub(crate) entries: Vec<NodeEntry>,
    /// What was not read, such as `columns "latitude" and "longitude"`.
    pub(crate) left_out: Vec<String>,
    /// The headers of its files, which [`Reading::columns`](super::Reading::columns) may name.
    pub(crate) headers: Vec<String>,
    /// The files that hold a lone row or column of numbers, and so name no node.
    pub(crate) unnamed: Vec<String>,
}

/// One row of a node table. `None` is a blank cell, or a column that the table lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeEntry {
    pub(crate) name: String,
    /// Where its table has both an id and a name, the other one.
    pub(crate) alias: Option<String>,
    /// What messages call the entry's file.
    pub(crate) file: Option<Arc<str>>,
    /// `None` for an entry that comes from no file.
    pub(crate) line: Option<u64>,
    /// A negative supply is a demand.
    pub(crate) supply: Option<String>,
    pub(crate) demand: Option<String>,
    /// The most that may leave the node by its arcs.
    pub(crate) capacity: Option<String>,
    /// The price of each unit that does.
    pub(crate) cost: Option<String>,
}

/// How many pairs named rows or columns of an assignment may be in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quotas {
    pub(crate) entries: Vec<QuotaEntry>,
    /// What was not read.
    pub(crate) left_out: Vec<String>,
    /// The headers of its files, which [`Reading::columns`](super::Reading::columns) may name.
    pub(crate) headers: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct QuotaEntry {
    pub(crate) name: String,
    /// Where its table has both an id and a name, the other one.
    pub(crate) alias: Option<String>,
    /// What messages call the entry's file.
    pub(crate) file: Option<Arc<str>>,
    /// `None` for an entry that comes from no file.
    pub(crate) line: Option<u64>,
    pub(crate) least: u64,
    /// `None` is unlimited.
    pub(crate) most: Option<u64>,
    /// The group that it is in. The entry of that name has the group's own bounds.
    pub(crate) group: Option<String>,
}
