//! How to read a table.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Blank, Hidden, NameMatching, TablePart};
use crate::base::{Diagnostic, Setting, message, quoted};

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
    /// once for each file. An empty header says that no column plays the role, and `#3` is the
    /// third column.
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
    /// Where each part stands: a range such as `B4:E6` or `Plan!B4:E6`, a defined name, or the path
    /// of another file, which is then opened. All other cells are left out.
    #[serde(rename = "places", skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<(TablePart, String)>,
    /// Words in the place of costs, in any letter case, each with its cost or `inf`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<(String, String)>,
    /// Seek the least, though the numbers are headed like profits.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub minimize: bool,
    /// Whether names that differ only in case, blanks or the spelling of a number are two or one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<NameMatching>,
    /// What to do with rows and columns that are hidden, filtered or commented out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden: Option<Hidden>,
    /// A point or a comma. It settles `1,234` and `1.234`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal_mark: Option<char>,
    /// The text of each file that `cells` names, as a saved answer holds it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) files: Vec<(String, String)>,
    /// Whether counting to 15 digits changed a number of the workbook. An answer without this was
    /// made with all stored digits.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) fifteen_digits: bool,
    /// Whether it serves to check a saved answer, so that no doubt stops it.
    #[serde(skip)]
    pub(crate) is_saved: bool,
    /// Whether it comes from that answer, and so may open no file.
    #[serde(skip)]
    pub(crate) is_recorded: bool,
    /// Whether `sheet` was named with one file, and not for any that has it.
    #[serde(skip)]
    pub(crate) is_sheet_of_file: bool,
}

impl Reading {
    /// The file that `path` names, and the reading for [`Text::with_reading`](crate::Text::with_reading).
    /// Where there is no file `plan.xlsx:Supply`, that is the sheet `Supply` of `plan.xlsx`.
    pub fn locate(&self, path: &Path) -> (PathBuf, Self) {
        let split = path.to_str().and_then(|path| path.rsplit_once(':'));
        match split.filter(|(file, _)| !path.exists() && Path::new(file).is_file()) {
            Some((file, sheet)) => {
                let (sheet, is_sheet_of_file) = (Some(sheet.to_owned()), true);
                (
                    file.into(),
                    Self {
                        sheet,
                        is_sheet_of_file,
                        ..self.clone()
                    },
                )
            }
            None => (path.into(), self.clone()),
        }
    }

    /// This reading, to check an answer that `recorded` another. As under that one, a table that a
    /// new solve would ask about is read the plain way.
    #[must_use]
    pub fn in_place_of(self, recorded: &Self) -> Self {
        Self {
            is_saved: recorded.is_saved,
            fifteen_digits: recorded.fifteen_digits,
            ..self
        }
    }

    /// As a saved answer gives it.
    pub(crate) fn into_recorded(self) -> Self {
        Self {
            is_saved: true,
            is_recorded: true,
            ..self
        }
    }

    /// Without what only tells where it comes from.
    pub(crate) fn as_stated(&self) -> Self {
        Self {
            is_saved: false,
            is_recorded: false,
            is_sheet_of_file: false,
            ..self.clone()
        }
    }

    /// The cost that a word stands for.
    #[inline]
    pub(crate) fn value_of(&self, cell: &str) -> Option<&str> {
        let is_same = |word: &str| {
            word.eq_ignore_ascii_case(cell)
                || !cell.is_ascii() && word.to_lowercase() == cell.to_lowercase()
        };
        let value = self
            .values
            .iter()
            .rev()
            .find(|value| is_same(value.0.trim()));
        value.map(|value| value.1.trim())
    }

    /// A setting that is given, and that only a table can have a use for.
    pub(crate) fn of_tables_only(&self) -> Option<Setting> {
        let cells = (!self.cells.is_empty()).then_some(Setting::CELLS);
        let values = (!self.values.is_empty()).then_some(Setting::VALUES);
        self.labels.map(Labels::setting).or(cells).or(values)
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        if let Some(mark) = self.decimal_mark.filter(|mark| !".,".contains(*mark)) {
            let mark = quoted(&mark.to_string());
            return Err(message!(
                "{} is a point or a comma, not {}",
                Setting::DECIMAL_MARK,
                mark
            )
            .into());
        } else if self.values.iter().any(|(word, _)| word.trim().is_empty()) {
            return Err(message!("{} needs a word before each cost", Setting::VALUES).into());
        }
        Ok(())
    }
}

impl Setting {
    pub(crate) const BLANK: Self = Self::field("blank", "Reading::blank");
    pub(crate) const CELLS: Self = Self::field("cells", "Reading::cells");
    pub(crate) const VALUES: Self = Self::field("values", "Reading::values");
    pub(crate) const MINIMIZE: Self = Self::field("minimize", "Reading::minimize");
    pub(crate) const DECIMAL_MARK: Self = Self::field("decimal_mark", "Reading::decimal_mark");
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
    /// The group of a quota.
    Group,
    /// A person's choice. It comes once for each rank, the first first.
    Choice,
    /// No part: the column is left out. It may come for several.
    Ignore,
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
        Self::Group,
        Self::Choice,
        Self::Ignore,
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
