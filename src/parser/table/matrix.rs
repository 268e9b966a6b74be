//! Cost matrices: `inf`, `NA` or an empty cell forbids a pair.

use std::ops::Range;

use super::dialect::{EARLY, Table};
use super::layout::{Layout, ROWS};
use super::numbers::Numbers;
use super::rows::Row;
use crate::base::{NodeId, ParseError};
use crate::parser::contents::{Contents, Kind};
use crate::parser::draft::is_infinite;
use crate::problem::Question;

pub(in crate::parser) fn read(table: &Table, question: &Question) -> Result<Contents, ParseError> {
    let (given, decimals) = (question.reading.labels, question.decimals);
    if let Some(size) = wrapped_size(table).filter(|_| given.is_none()) {
        let spans = (table.rows().enumerate()).map(|(at, it)| (it, usize::from(at == 0)..it.end()));
        let mut numbers = Numbers::new(table, 0..u64::MAX, 0..size, decimals);
        add_costs(spans, size, question, &mut numbers)?;
        let (names, is_row) = numbers.draft.join_sides([size; 2], Default::default())?;
        let mut notes = table.notes.clone();
        notes.table = format!("{size} × {size} cost matrix, wrapped after its size");
        return Ok(numbers.finish(notes, names, Kind::Pairs(is_row)));
    }
    let mut layout = Layout::of(table, given);
    if layout.has_amounts()? {
        let cause = "a table with supplies and demands in its margins is no cost matrix; give `Format::Transport`";
        return Err(layout.rows[layout.rows.len() - 1].error(cause));
    }
    layout.drop_totals();
    let mut numbers = layout.reader(table, decimals);
    layout.read_costs("cost matrix", question, &mut numbers)?;
    let (names, is_row) = numbers.draft.join_sides(layout.size(), layout.labels)?;
    Ok(numbers.finish(layout.notes, names, Kind::Pairs(is_row)))
}

impl<'a> Layout<'a> {
    pub(super) fn reader(&self, table: &'a Table, decimals: Option<u32>) -> Numbers<'a> {
        let [first, last] =
            [self.rows.first(), self.rows.last()].map(|it| it.map_or(0, |it| it.line));
        Numbers::new(table, first..last + 1, self.columns.clone(), decimals)
    }

    /// Adds the costs, and notes how a table of this `kind` was read.
    pub(super) fn read_costs(
        &mut self,
        kind: &str,
        question: &Question,
        numbers: &mut Numbers,
    ) -> Result<(), ParseError> {
        let labels = match self.labels.each_ref().map(Vec::is_empty) {
            [false, false] => "labels on both sides",
            [true, false] => "labels on the columns",
            [false, true] => "labels on the rows",
            [true, true] => "no labels",
        };
        let [rows, columns] = self.size();
        self.notes.table = format!("{rows} × {columns} {kind}, {labels}");
        if let Some(doubt) = &self.doubt {
            self.notes.warn(self.first.line, doubt);
        }
        let mut after_gaps = self.rows.iter().skip(1).filter(|row| row.gap > 1);
        if let Some(row) = after_gaps.next().filter(|_| self.labels[ROWS].is_empty()) {
            let cause = "an empty row is left out; to forbid a whole row, fill it with inf";
            self.notes.warn(row.line - 1, cause);
        }
        let spans = self.rows.iter().map(|&row| (row, self.columns.clone()));
        add_costs(spans, columns, question, numbers)
    }
}

/// Takes the cells in `spans` as rows of `width` costs.
fn add_costs<'a>(
    spans: impl Iterator<Item = (Row<'a>, Range<usize>)>,
    width: usize,
    question: &Question,
    numbers: &mut Numbers,
) -> Result<(), ParseError> {
    let (mut tail, mut head) = (NodeId(0), NodeId(0));
    for (row, columns) in spans {
        let mut cells = row.cells();
        cells.by_ref().take(columns.start).for_each(drop);
        for column in columns.clone() {
            let Some(cell) = cells.next() else {
                let (short, long) = (row.len(), columns.end);
                return Err(row.error(format!(
                    "this row ends at cell {short}, and another at cell {long}; write inf for a forbidden pair"
                )));
            };
            if !forbids(cell, question) {
                let cost = numbers.number("cost", cell).map_err(with_advice);
                let added = cost.and_then(|cost| numbers.draft.add_pair([tail, head], cost));
                added.map_err(|cause| row.error_at(column, cause))?;
            }
            head.0 += 1;
            if head.index() == width {
                (tail.0, head.0) = (tail.0 + 1, 0);
            }
        }
    }
    Ok(())
}

fn with_advice(cause: String) -> String {
    let advice = "; to forbid a pair, write inf or leave its cell empty";
    format!("{cause}{}", if cause.contains(';') { "" } else { advice })
}

/// The worst cost there could be: to someone who maximizes, that is also -inf.
#[inline]
pub(super) fn forbids(cell: &str, question: &Question) -> bool {
    let gain = || cell.strip_prefix('-').filter(|_| question.maximize);
    !matches!(cell.as_bytes(), [.., b'0'..=b'9'])
        && (["", "NA", "N/A", "n/a", "<NA>"].contains(&cell) || is_infinite(gain().unwrap_or(cell)))
}

/// The n of a table that is n and then n² cells in lines of another length.
fn wrapped_size(table: &Table) -> Option<usize> {
    let size: usize = table.rows().next()?.cell(0).parse().ok()?;
    let lengths: Vec<usize> = table.rows().take(EARLY).map(Row::len).collect();
    let is_wrapped = match lengths[..] {
        // Five lone numbers that start with a 2 are more likely one column.
        [1, second, ..] => second != size && (second > 1 || size > 2),
        [_] => size > 2 && table.delimiter == b' ',
        _ => lengths[0] > 2 && lengths.iter().any(|&length| length != lengths[0]),
    };
    let cells = || table.rows().map(Row::end).sum::<usize>() - 1;
    (size > 1 && is_wrapped && size.checked_mul(size) == Some(cells())).then_some(size)
}
