//! The values of a [`Reading`](super::Reading) that point at cells, or settle a doubt about them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::Setting;

/// What a range of cells holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TablePart {
    /// A whole table, with its header. Several are pieces of one, from the top down.
    Table,
    /// A matrix of costs. Several join by their labels.
    Costs,
    /// A matrix of capacities.
    Capacities,
    /// A row or column of supplies.
    Supply,
    /// A row or column of demands.
    Demand,
    /// The labels of the rows of a matrix.
    Rows,
    /// The labels of its columns.
    Columns,
}

impl TablePart {
    /// Every part.
    pub const ALL: &[Self] = &[
        Self::Table,
        Self::Costs,
        Self::Capacities,
        Self::Supply,
        Self::Demand,
        Self::Rows,
        Self::Columns,
    ];
}

/// Whether names that differ only in case, blanks or the spelling of a number are two or one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NameMatching {
    /// They are two.
    Exact,
    /// They are one, which goes by its first spelling.
    Loose,
}

/// What to do with rows and columns that are hidden, filtered or commented out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hidden {
    /// Read them like any others.
    Keep,
    /// Leave them out.
    Skip,
}

impl NameMatching {
    pub(crate) fn setting(self) -> Setting {
        Setting::variant("names", "NameMatching", self)
    }
}

impl Hidden {
    pub(crate) fn setting(self) -> Setting {
        Setting::variant("hidden", "Hidden", self)
    }
}

/// In lower case, as a saved answer has it.
impl fmt::Display for TablePart {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// In lower case, as a saved answer has it.
impl fmt::Display for NameMatching {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// In lower case, as a saved answer has it.
impl fmt::Display for Hidden {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
