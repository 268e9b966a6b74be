//! Lists: a header, and below it an item on each row, whose columns each play a role.

pub(super) mod arcs;
pub(super) mod choices;
mod columns;
mod contest;
mod pairs;
mod points;
mod rows;
mod side;

use super::layout::Extract;
use super::notes::Notes;
use super::numbers::DecimalMark;
use super::vector::Vector;
use super::{Result, Table, on_row};
use crate::base::{Diagnostic, Setting, message, quoted};
use crate::parser::sheet::{CellKind, EARLY, Row, has_number, is_number, is_word};
use crate::problem::{Format, Role};

/// A table that is a list in a known format.
pub(super) struct Listing<'a> {
    pub(super) table: Table<'a>,
    pub(super) format: Format,
    /// The supplies and demands of its nodes, from cells elsewhere.
    pub(super) amounts: Vec<Vector<'a>>,
    pub(super) notes: Notes,
}

pub(super) fn extract(listing: Listing) -> Result<Extract> {
    let Listing {
        table,
        format,
        amounts,
        notes,
    } = listing;
    let has = |role| amounts.iter().any(|vector| vector.role == role);
    let is_signed = amounts
        .iter()
        .flat_map(|vector| &vector.cells)
        .any(|cell| cell.1.starts_with('-'));
    let mut extract = match format {
        Format::Edges => return arcs::read(&table, &amounts, notes),
        // Amounts for both sides make a network of the pairs.
        Format::Pairs if has(Role::Supply) && has(Role::Demand) || is_signed => {
            return arcs::read(&table, &amounts, notes);
        }
        Format::Pairs => pairs::read(&table, notes)?,
        Format::Choices => choices::read(&table, notes)?,
        _ if amounts.is_empty() => return contest::read(&table, notes),
        _ => {
            return Err(message!(
                "in {}, amounts do not apply to {format} input",
                Setting::CELLS
            )
            .into());
        }
    };
    for vector in &amounts {
        let quotas = vector.as_quotas(table.question, extract.labels())?;
        extract
            .quotas
            .get_or_insert_default()
            .entries
            .extend(quotas.entries);
    }
    Ok(extract)
}

pub(super) struct List<'a> {
    pub(super) table: &'a Table<'a>,
    /// For each column of the sheet. Without a header, they are the columns' numbers.
    pub(super) titles: Vec<String>,
    pub(super) header: Option<Row<'a>>,
    /// The row on which the data may start, and their first rows.
    pub(super) start: u32,
    pub(super) early: Vec<Row<'a>>,
    pub(super) notes: Notes,
}

/// The text in each column of `row`, up to its first `most` filled cells.
pub(super) fn titles_of(row: Row, most: usize) -> Vec<String> {
    let mut titles = Vec::new();
    for (column, cell) in row.filled().take(most) {
        titles.resize(column as usize, String::new());
        titles.push(cell.to_owned());
    }
    titles
}

impl<'a> List<'a> {
    /// The header is the first row that `is_known`, or else such a comment, as NumPy writes it.
    /// Failing that, it is a row of words as wide as the first full row of data, above it.
    pub(super) fn find(table: &'a Table<'a>, is_known: &dyn Fn(&[String]) -> bool) -> Self {
        let (remarks, plain): (Vec<_>, Vec<_>) =
            table.rows().take(EARLY).partition(|row| row.is_remark());
        let mut all = plain
            .iter()
            .copied()
            .chain(remarks.iter().rev().map(|row| row.uncommented()));
        let known = all.find(|&row| is_known(&titles_of(row, EARLY)));
        let has_value = |row: Row| {
            has_number(row)
                || row
                    .filled()
                    .any(|cell| table.reading().value_of(cell.1).is_some())
        };
        // With three cells, a row is full.
        let fullness = |row: &&Row| has_value(**row).then(|| row.filled().take(3).count());
        let first = (plain.iter().rev().max_by_key(fullness)).filter(|row| fullness(row) > Some(1));
        let above = plain.iter().filter(|row| {
            // One cell is a title, unless it stands over the numbers of a series.
            let is_over = |first: &Row| row.end() == first.end() && first.filled().count() == 2;
            let is_short = row.written() == 1 && row.text().starts_with([' ', '"']);
            let is_title = row.filled().count() == 1 && !is_short && !first.is_some_and(is_over);
            let is_wide = |first: &Row| row.index < first.index && row.end() + 1 >= first.end();
            first.is_none_or(is_wide) && !is_title && !has_value(**row) && !rows::holds_units(**row)
        });
        // The lowest, but not a name followed by marks such as x, which are all the same.
        let is_varied = |row: &&Row| {
            let mut words = row
                .filled()
                .filter(|cell| cell.0 > 0 && is_word(cell.1))
                .map(|cell| cell.1);
            row.cell(0).is_empty()
                || words
                    .next()
                    .is_some_and(|word| words.any(|other| other != word))
        };
        let header = known.or(above
            .take(first.map_or(1, |_| EARLY))
            .max_by_key(is_varied)
            .copied());
        Self::below(table, header, first.map_or(u32::MAX, |row| row.index))
    }

    /// The list below `header`, or without one, from the row `start` on.
    pub(super) fn below(table: &'a Table<'a>, header: Option<Row<'a>>, start: u32) -> Self {
        let start = header.map_or(start, |row| row.index + 1);
        let early = Vec::from_iter(
            table
                .rows()
                .filter(|row| row.index >= start && !row.is_remark())
                .take(EARLY),
        );
        let left = table.ranges[0].first.column;
        // Trailing delimiters count, as far as the range goes.
        let width = |row: Row| match row.written() {
            u32::MAX => early.iter().map(|row| row.end()).fold(row.end(), u32::max),
            written => written.min(table.ranges[0].last.column + 1),
        };
        let titles = match header {
            Some(row) => {
                // Without R's quoted row numbers, a comma too many is more likely a decimal comma.
                let is_numbered = |row: &Row| row.text().starts_with('"') && is_number(row.cell(0));
                let is_clear = table.sheet.delimiter() != b',' || early.iter().all(is_numbered);
                let mut titles = titles_of(row, usize::MAX);
                titles.resize(width(row) as usize, String::new());
                titles.splice(
                    ..0,
                    (is_clear && lacks_corner(row, &early)).then(String::new),
                );
                titles
            }
            None => {
                let number = |column: u32| {
                    column
                        .checked_sub(left)
                        .map_or(String::new(), |index| (index + 1).to_string())
                };
                (0..early.first().map_or(0, |&row| width(row)))
                    .map(number)
                    .collect()
            }
        };
        Self {
            table,
            titles,
            header,
            start,
            early,
            notes: Notes::default(),
        }
    }

    /// What messages call a column.
    pub(super) fn title(&self, column: u32) -> String {
        let title = self.header.and(self.titles.get(column as usize));
        (title.filter(|title| !title.is_empty()))
            .map_or((column + 1).to_string(), |title| quoted(title).to_string())
    }

    /// A fault of the header.
    pub(super) fn fault(&self, cause: impl Into<Diagnostic>) -> Diagnostic {
        match self.header.or(self.early.first().copied()) {
            Some(row) => on_row(row, cause),
            None => cause.into(),
        }
    }

    pub(super) fn has_numbers(&self, column: u32) -> bool {
        let is_number = |row: &Row| match self.table.kind_of(row.cell(column)) {
            // A time of day says when, not how much.
            CellKind::Measure => !row.cell(column).contains(':') || column + 1 == row.end(),
            kind => kind == CellKind::Number,
        };
        self.early.iter().any(is_number)
    }

    /// For the numbers in `columns`.
    pub(super) fn decimal_mark(&self, columns: Vec<u32>) -> DecimalMark<'a> {
        let (table, start) = (self.table, self.start);
        let rows = move || -> Box<dyn Iterator<Item = Row<'a>>> {
            Box::new(
                table
                    .rows()
                    .filter(move |row| row.index >= start && !row.is_remark()),
            )
        };
        DecimalMark::new(table.sheet.delimiter(), Box::new(rows), columns)
    }
}

/// Whether the rows `below` start with names that `header` has no title for, as in R and pandas.
pub(super) fn lacks_corner(header: Row, below: &[Row]) -> bool {
    let below = Vec::from_iter(below.iter().take(EARLY).filter(|row| row.written() > 1));
    let counts = |first| {
        below
            .iter()
            .zip(first..)
            .all(|(row, number)| row.cell(0).parse::<usize>() == Ok(number))
    };
    !below.is_empty()
        && below
            .iter()
            .all(|row| row.end().checked_sub(1) == Some(header.written()))
        && (counts(0) || counts(1) || header.text().starts_with([' ', '"']))
}
