//! An arc between named nodes, as code states it.

use std::fmt::Display;

use super::normal_name;

/// A row of an edge list. Numbers are anything that displays as a decimal number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct NamedArc {
    pub(crate) ends: [String; 2],
    pub(crate) lower: String,
    pub(crate) capacity: String,
    pub(crate) cost: Option<String>,
}

impl NamedArc {
    /// An arc of unlimited capacity, with no cost and a lower bound of 0.
    pub fn new(from: &str, to: &str) -> Self {
        Self {
            ends: [from, to].map(normal_name),
            lower: "0".into(),
            capacity: "inf".into(),
            cost: None,
        }
    }

    /// Sets the least flow the arc must carry.
    pub fn lower(self, lower: impl Display) -> Self {
        Self {
            lower: lower.to_string(),
            ..self
        }
    }

    /// Sets the most flow the arc may carry.
    pub fn capacity(self, capacity: impl Display) -> Self {
        Self {
            capacity: capacity.to_string(),
            ..self
        }
    }

    /// Sets the cost of each unit of flow.
    pub fn cost(self, cost: impl Display) -> Self {
        Self {
            cost: Some(cost.to_string()),
            ..self
        }
    }
}
