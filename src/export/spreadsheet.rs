//! CSV whose cells stay text in a spreadsheet.

use crate::base::Exact;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

/// A spreadsheet runs a cell that starts with one of these as a formula.
const FORMULA_SIGNS: [char; 10] = ['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'];

pub(crate) struct Spreadsheet<Out: Write> {
    writer: csv::Writer<Out>,
    text: String,
}

impl<Out: Write> Spreadsheet<Out> {
    /// `names` are the users' texts that the cells may hold.
    pub(crate) fn new<'a>(out: Out, mut names: impl Iterator<Item = &'a str>) -> Self {
        // Some spreadsheets split at semicolons or tabs too. The writer quotes a cell that holds its
        // comment character; for a tab, it can only quote all text.
        let mut builder = csv::WriterBuilder::new();
        builder.comment(Some(b';'));
        if names.any(|name| name.contains('\t')) {
            builder.quote_style(csv::QuoteStyle::NonNumeric);
        }
        Self {
            writer: builder.from_writer(out),
            text: String::new(),
        }
    }

    /// Adds a cell to the current row.
    pub(crate) fn cell(&mut self, value: impl Display) -> io::Result<()> {
        self.text.clear();
        write!(self.text, "{value}").map_err(io::Error::other)?;
        if self.text.starts_with(FORMULA_SIGNS) && Exact::parse(&self.text).is_none() {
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
