//! How to read a table.

use crate::base::Setting;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Blank;

/// How to read a table, where the file alone does not settle it. A saved answer records it.
///
/// ```
/// use queenflow::{Format, Problem, Question, Role, Text};
///
/// let mut question = Question::default();
/// question.reading.columns.push((Role::Cost, "toll".into()));
/// let file = Text::with_reading("from,to,time,toll\na,b,9,2\n".as_bytes(), &question.reading);
/// Problem::read(file, Format::Edges, &question)?;
/// # Ok::<(), queenflow::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Reading {
    /// Which sides of a matrix carry labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<Labels>,
    /// The header of the column that plays a role, in any of the problem's files. A role may come
    /// once for each file. An empty header says that no column plays the role.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<(Role, String)>,
    /// The sheet of a workbook, for [`Text::with_reading`](crate::Text::with_reading).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// A WHATWG encoding label such as `windows-1251`, for
    /// [`Text::with_reading`](crate::Text::with_reading). A byte-order mark overrules it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// What an empty cell among the costs of a Solver model means.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank: Option<Blank>,
}

impl Setting {
    pub(crate) const BLANK: Self = Self::field("blank", "Reading::blank");
    pub(crate) const COLUMNS: Self = Self::field("columns", "Reading::columns");
    pub(crate) const SHEET: Self = Self::field("sheet", "Reading::sheet");
    pub(crate) const ENCODING: Self = Self::field("encoding", "Reading::encoding");
}

/// Which sides of a matrix carry labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Labels {
    /// The first row and the first column hold labels.
    Both,
    /// The first column labels the rows.
    Rows,
    /// The first row labels the columns.
    Columns,
    /// Every cell is a cost.
    None,
}

/// What a column of a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The tail of an arc, or the first of a pair.
    From,
    /// The head of an arc, or the second of a pair.
    To,
    /// The lower bound of an arc.
    Lower,
    /// The capacity of an arc or a node, or the upper end of a quota.
    Capacity,
    /// The cost of a unit or a pair.
    Cost,
    /// The name in a node table, a quota or a list of choices.
    Node,
    /// What a node supplies.
    Supply,
    /// What a node demands.
    Demand,
    /// The lower end of a quota.
    Min,
    /// The upper end of a quota.
    Max,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[
        Self::From,
        Self::To,
        Self::Lower,
        Self::Capacity,
        Self::Cost,
        Self::Node,
        Self::Supply,
        Self::Demand,
        Self::Min,
        Self::Max,
    ];
}

/// In lower case, as a saved answer has it.
impl fmt::Display for Labels {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// In lower case, as a saved answer has it.
impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl Labels {
    /// As a message names it.
    pub(crate) fn setting(self) -> Setting {
        Setting::variant("labels", "Labels", self)
    }
}
