//! The saved answer to a network or a table, in format version 1. `docs/formats.md` explains each key.

use serde::{Deserialize, Serialize};

use super::{List, Number};
use crate::problem::Label;

/// Declares a JSON object whose keys may all be absent, and are written only if they have a value.
macro_rules! optional_keys {
    ($(#[$doc:meta])* struct $name:ident { $($key:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name {
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                pub(crate) $key: Option<$type>,
            )*
        }
    };
}
pub(crate) use optional_keys;

optional_keys! {
    /// What an answer finds, and its proof.
    struct SavedOutcome {
        status: String,
        // Early, so that a reader can tell from the first bytes what kind of problem this answers.
        format: String,
        rank: u64,
        reason: String,
        objective: Number,
        flow_value: Number,
        curve: List<[Number; 2]>,
        pairs: List<SavedPair>,
        shipments: List<SavedPair>,
        cells: List<(String, Number)>,
        choice_counts: Vec<u64>,
        why: Vec<SavedWish>,
        spare: List<(SavedName, Number)>,
        unmet: List<(SavedName, Number)>,
        min_cut: List<SavedName>,
        min_cut_numbers: List<usize>,
        min_cut_arcs: List<usize>,
        min_cut_nodes: List<SavedName>,
        unlisted_pairs: Vec<[usize; 2]>,
        flows: List<Number>,
        potentials: List<Number>,
        stages: Vec<List<Number>>,
        tolls: List<(SavedName, Number)>,
        nodes: List<SavedName>,
        cut: List<SavedName>,
        cut_numbers: List<usize>,
        rule_cut: List<usize>,
        unbounded: SavedEndless,
        cycle: List<usize>,
        cycle_nodes: List<SavedName>,
        feasible_flows: List<Number>,
        curve_proof: List<SavedSample>,
    }
}

/// A node, a row or a column.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum SavedName {
    Number(usize),
    Text(String),
}

impl From<Label<'_>> for SavedName {
    fn from(label: Label<'_>) -> Self {
        match label {
            Label::Number(number) => Self::Number(number),
            Label::Text(text) => Self::Text(text.to_owned()),
        }
    }
}

/// A matched pair or, with a flow, a shipment.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedPair {
    pub(crate) row: SavedName,
    pub(crate) column: SavedName,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flow: Option<Number>,
    pub(crate) cost: Number,
}

/// What it would take to give a row a column that it prefers.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedWish {
    pub(crate) column: SavedName,
    /// `None` if nothing would do.
    pub(crate) extra: Option<Number>,
    pub(crate) moves: Vec<SavedShift>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedShift {
    pub(crate) row: SavedName,
    pub(crate) from: Option<SavedName>,
    pub(crate) to: Option<SavedName>,
}

/// What has no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SavedEndless {
    Cost,
    Flow,
}

/// An optimum on a curve. Its lists pair a number from 1 with a new value.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedSample {
    pub(crate) flow_value: Number,
    pub(crate) objective: Number,
    pub(crate) flows: Vec<(usize, Number)>,
    pub(crate) potentials: Vec<(usize, Number)>,
}
