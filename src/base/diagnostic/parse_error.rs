//! The error of every reader.

use std::io;
use std::ops::Deref;

use super::Diagnostic;

/// Why input could not be read: a [`Diagnostic`], whose methods it has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(#[from] Diagnostic);

impl ParseError {
    /// A fault on `line`, counted from 1.
    #[cold]
    pub(crate) fn new(line: u64, cause: impl Into<Diagnostic>) -> Self {
        Self(cause.into().on_line(Some(line)))
    }

    /// A fault of the input as a whole, or one that knows its place.
    #[cold]
    pub(crate) fn without_line(cause: impl Into<Diagnostic>) -> Self {
        Self(cause.into())
    }

    /// Adds the column, counted from 1.
    #[must_use]
    pub(crate) fn at_column(self, column: u64) -> Self {
        Self(self.0.at_column(column))
    }
}

impl Deref for ParseError {
    type Target = Diagnostic;

    fn deref(&self) -> &Diagnostic {
        &self.0
    }
}

impl From<ParseError> for Diagnostic {
    fn from(error: ParseError) -> Self {
        error.0
    }
}

impl From<io::Error> for ParseError {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}
