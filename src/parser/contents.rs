//! What every reader of a network or a table hands on.

use super::draft::Draft;
use crate::base::NodeId;
use crate::problem::{Account, Names};

/// What a file asks by itself.
#[derive(Debug)]
pub(crate) enum Kind {
    /// Arcs with costs, and perhaps supplies.
    Costs,
    /// Arcs with costs, and perhaps a source and a sink.
    CostsBetween([Option<NodeId>; 2]),
    /// Arcs without costs, and perhaps a source and a sink.
    Capacities([Option<NodeId>; 2]),
    /// Pairs from rows to columns; for each node, whether it is a row.
    Pairs(Vec<bool>),
    /// Unlimited lanes from rows, which supply, to columns, which demand.
    Transport(Vec<bool>),
}

/// A file that has been read.
#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) draft: Draft,
    pub(crate) names: Names,
    pub(crate) kind: Kind,
    /// A noun that the file does not give is empty.
    pub(crate) account: Account,
}
