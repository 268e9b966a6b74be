//! CSV whose cells stay text in a spreadsheet.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use crate::problem::Quantity;

/// A spreadsheet runs a cell that starts with one of these as a formula.
const FORMULA_SIGNS: [char; 10] = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];

pub(crate) struct Spreadsheet<Out: Write> {
    writer: csv::Writer<Out>,
    text: String,
}

impl<Out: Write> Spreadsheet<Out> {
    pub(crate) fn new(out: Out) -> Self {
        // Some spreadsheets split at semicolons or tabs too, so a cell with either must be quoted.
        // The writer quotes a cell with its comment or its escape character, and otherwise has no
        // use for them.
        let mut builder = csv::WriterBuilder::new();
        builder.comment(Some(b';')).escape(b'\t');
        Self {
            writer: builder.from_writer(out),
            text: String::new(),
        }
    }

    /// Adds a cell to the current row.
    pub(crate) fn cell(&mut self, value: impl Display) -> io::Result<()> {
        self.text.clear();
        write!(self.text, "{value}").map_err(io::Error::other)?;
        if self.text.starts_with(FORMULA_SIGNS) && Quantity::parse(&self.text).is_none() {
            self.text.insert(0, '\'');
        }
        Ok(self.writer.write_field(&self.text)?)
    }

    /// Adds cells to the current row, and ends it.
    pub(crate) fn row(&mut self, values: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
        values.into_iter().try_for_each(|value| self.cell(value))?;
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
