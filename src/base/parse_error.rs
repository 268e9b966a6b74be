//! What a reader says about its input.

use std::{fmt, io};

/// Why input could not be read, and where.
///
/// It displays as `line 3, column 7: cause`. The caller adds the name of the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(Box<Remark>);

/// Something odd in input that was read all the same. It displays like a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseWarning(Remark);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Remark {
    line: Option<u64>,
    column: Option<u64>,
    cause: String,
}

impl Remark {
    fn new(line: Option<u64>, cause: impl fmt::Display) -> Self {
        Self {
            line,
            column: None,
            cause: cause.to_string(),
        }
    }
}

impl ParseError {
    /// A fault on `line`, counted from 1.
    #[cold]
    pub(crate) fn new(line: u64, cause: impl fmt::Display) -> Self {
        Self(Box::new(Remark::new(Some(line), cause)))
    }

    /// A fault of the input as a whole.
    #[cold]
    pub(crate) fn without_line(cause: impl fmt::Display) -> Self {
        Self(Box::new(Remark::new(None, cause)))
    }

    /// Adds the column, counted from 1.
    #[must_use]
    pub(crate) fn at_column(mut self, column: u64) -> Self {
        self.0.column = Some(column);
        self
    }

    /// The line, counted from 1; `None` for a fault of the input as a whole.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The character or cell within the line, counted from 1, where the format has a use for it.
    pub fn column(&self) -> Option<u64> {
        self.0.column
    }

    /// What is wrong, for a person. The words may change between releases.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl From<io::Error> for ParseError {
    fn from(error: io::Error) -> Self {
        Self::without_line(error)
    }
}

impl ParseWarning {
    /// A remark on `line`, counted from 1, or on the input as a whole.
    pub(crate) fn new(line: impl Into<Option<u64>>, cause: impl fmt::Display) -> Self {
        Self(Remark::new(line.into(), cause))
    }
}

impl fmt::Display for ParseWarning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(formatter, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(formatter, "line {line}: ")?,
            (None, _) => {}
        }
        formatter.write_str(&self.cause)
    }
}
