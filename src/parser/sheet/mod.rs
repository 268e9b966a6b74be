//! Cells with addresses, from text and from workbooks alike.
//!
//! A cell is its text, and [`CellKind::of`] tells what that holds. A workbook's values are spelled so
//! that each reads in one way only. Text is split only when asked, so a long list costs no memory
//! beyond its bytes.

mod dialect;
mod grid;
mod kind;
mod numeral;
mod row;
mod split;
mod stored;

use std::borrow::Cow;

pub(super) use grid::Grid;
pub(super) use kind::{CellKind, NEVER_COMPUTED, has_number, is_error, is_number, is_word};
pub(super) use numeral::{Numeral, is_doubtful};
pub(super) use row::{Row, Rows, name};
pub(super) use stored::Stored;
pub use stored::TableCell;

use crate::base::{Address, Diagnostic, Range, message, quoted};

/// How many rows, and cells of a row, may decide the delimiter or come before a header.
pub(super) const EARLY: usize = 100;
/// The range that holds every cell.
pub(super) const EVERYTHING: Range = Range {
    first: Address { row: 0, column: 0 },
    last: Address {
        row: u32::MAX - 1,
        column: u32::MAX - 1,
    },
};

/// A text file, or one sheet of a workbook.
pub(super) struct Sheet<'a> {
    /// Empty for the problem's own file, if that is text.
    pub(super) name: &'a str,
    content: Content<'a>,
}

enum Content<'a> {
    Text { text: Cow<'a, str>, delimiter: u8 },
    Stored(Cow<'a, Stored>),
}

impl<'a> Sheet<'a> {
    pub(super) fn of_stored(name: &'a str, stored: Cow<'a, Stored>) -> Self {
        let content = Content::Stored(stored);
        Self { name, content }
    }

    /// The rows that hold a cell in `range`, cut to its columns. Takes time linear in the rows
    /// up to its last.
    pub(super) fn rows(&self, range: Range) -> Rows<'_> {
        match &self.content {
            Content::Text { text, delimiter } => Rows::of_text(text, *delimiter, range),
            Content::Stored(stored) => Rows::of_stored(stored, range),
        }
    }

    /// A blank stands for any run of blanks and tabs. A workbook counts as split by commas.
    pub(super) fn delimiter(&self) -> u8 {
        match self.content {
            Content::Text { delimiter, .. } => delimiter,
            Content::Stored(_) => b',',
        }
    }

    /// Places `cause` at a cell.
    #[cold]
    pub(super) fn fault(&self, address: Address, cause: impl Into<Diagnostic>) -> Diagnostic {
        let placed = cause.into().on_line(Some(u64::from(address.row) + 1));
        let placed = placed.at_column(u64::from(address.column) + 1);
        match (&self.content, self.name) {
            (_, "") => placed,
            (Content::Text { .. }, file) => placed.in_file(file),
            (Content::Stored(_), name) => {
                placed.about(message!("cell {address} of {}", quoted(name)))
            }
        }
    }

    /// The first filled cell of `range` that lies in a hidden row or column.
    pub(super) fn first_hidden(&self, range: Range) -> Option<Address> {
        match &self.content {
            Content::Text { .. } => None,
            Content::Stored(stored) => stored.first_hidden(range),
        }
    }
}
