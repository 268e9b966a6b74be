//! Routes, sensitivity and augmentations in JSON. `docs/inspection.md` explains each key.

use serde::{Deserialize, Serialize};

use super::{List, Number, SavedName, optional_keys};

optional_keys! {
    /// What an answer holds besides its optimum.
    struct SavedInsight {
        paths: List<SavedPath>,
        sensitivity_arcs: Vec<usize>,
        capacity_values: List<Number>,
        capacity_flows: List<Number>,
        cost_ranges: List<[Option<Number>; 2]>,
        marginal_costs: List<SavedMargin>,
    }
}

/// A route. An arc's number is negative where its flow is.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedPath {
    pub(crate) nodes: Vec<SavedName>,
    pub(crate) arcs: Vec<i64>,
    pub(crate) flow: Number,
    pub(crate) unit_cost: Number,
}

/// What one more unit at a node changes.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedMargin {
    pub(crate) node: SavedName,
    pub(crate) of: String,
    pub(crate) value: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flow: Option<Number>,
}

/// The flow before the first augmentation.
#[derive(Debug, Serialize)]
pub(crate) struct SavedStart {
    pub(crate) start: Vec<String>,
    pub(crate) flows: Vec<(usize, Number)>,
    pub(crate) objective: Number,
}

/// An augmentation. A node that the problem does not have is null.
#[derive(Debug, Serialize)]
pub(crate) struct SavedStep {
    pub(crate) path: Vec<Option<SavedName>>,
    pub(crate) arcs: Vec<i64>,
    pub(crate) amount: Number,
    pub(crate) unit_cost: Number,
    pub(crate) objective: Number,
}
