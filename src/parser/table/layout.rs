//! Where a matrix's costs lie among its titles, labels and notes.

use std::ops::{Range, RangeInclusive};

use super::numbers::is_number;
use super::rows::{Row, Table, is_total};
use crate::parser::{ParseError, ParseWarning};
use crate::problem::{is_infinite, quoted};

/// What spreadsheets and programs write for a value that they do not have.
const NOT_AVAILABLE: [&str; 8] = ["nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-"];
/// Top left cells that say the first row and column are labels, whatever those look like.
const CORNERS: &str = "id index name no # row rows worker workers agent employee person staff machine task job cost costs";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    /// A number, or a word for infinity.
    Cost,
    /// A word that may stand for a failed cost, and so proves no label.
    Doubtful,
    Text,
}

fn classify(cell: &str) -> Cell {
    if cell.is_empty() {
        Cell::Empty
    } else if is_number(cell) || is_infinite(cell.trim_start_matches('-')) {
        Cell::Cost
    } else if NOT_AVAILABLE
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
        || cell.starts_with('#') && cell.ends_with(['!', '?'])
    {
        Cell::Doubtful
    } else {
        Cell::Text
    }
}

/// What the layout needs to know of one row.
struct Outline {
    line: u64,
    /// The first and last columns that are filled.
    filled: RangeInclusive<usize>,
    length: usize,
    /// The first filled cell.
    lead: String,
    has_cost: bool,
    /// Whether a cell between the first and last is empty, as on a forbidden diagonal.
    has_gaps: bool,
    follows_gap: bool,
}

impl Outline {
    fn new(row: &Row) -> Self {
        let (first, lead) = row.filled().next().unwrap_or_default();
        let last = row.filled().next_back().map_or(first, |(last, _)| last);
        Self {
            line: row.line,
            filled: first..=last,
            has_gaps: (first..last).any(|column| row.cell(column).is_empty()),
            length: row.len(),
            lead: lead.to_owned(),
            has_cost: row.filled().any(|(_, cell)| classify(cell) == Cell::Cost),
            follows_gap: row.follows_gap,
        }
    }

    fn cell(&self, column: usize) -> &str {
        if *self.filled.start() == column {
            &self.lead
        } else {
            ""
        }
    }

    /// Whether it could be a title or a note, in a table whose rows have `length` cells.
    fn is_prose(&self, left: usize, length: usize) -> bool {
        let is_lone = self.filled.start() == self.filled.end()
            && (*self.filled.start() <= left || length > left + 2);
        classify(&self.lead) == Cell::Text
            && (self.lead.starts_with("# ")
                || self.lead == "#" && self.length != length
                || !self.has_cost && is_lone)
    }
}

pub(super) struct Layout {
    /// The lines on which rows of costs start.
    pub(super) lines: RangeInclusive<u64>,
    pub(super) columns: Range<usize>,
    pub(super) label_column: Option<usize>,
    /// Empty if there are none.
    pub(super) column_labels: Vec<String>,
    pub(super) rows: usize,
    pub(super) warnings: Vec<ParseWarning>,
}

impl Layout {
    pub(super) fn of(table: &Table) -> Result<Self, ParseError> {
        let (mut outlines, mut rows) = (Vec::new(), table.rows());
        while let Some(row) = rows.next()? {
            outlines.push(Outline::new(row));
        }
        let mut warnings = Vec::new();
        let body = without_prose(&outlines, &mut warnings)?;
        let mut rows = table.rows();
        let first = loop {
            if let Some(row) = rows.next()?.filter(|row| row.line == body[0].line) {
                break row;
            }
        };

        let left = body
            .iter()
            .map(|row| *row.filled.start())
            .min()
            .unwrap_or(0);
        let mut right = body
            .iter()
            .map(|row| row.filled.end() + 1)
            .max()
            .unwrap_or(0);
        let (has_header, has_labels) = find_labels(first, body, left..right, &mut warnings);
        let mut body = &body[usize::from(has_header)..];
        if let [rest @ .., last] = body
            && has_labels
            && is_total(last.cell(left))
        {
            warnings.push(ParseWarning::new(
                last.line,
                format!("the row {} is left out", quoted(&last.lead)),
            ));
            body = rest;
        }
        // R leaves out the corner cell.
        let shift = usize::from(
            has_header && has_labels && first.len() + 1 == right && !first.cell(left).is_empty(),
        );
        if has_header && is_total(first.cell(right - 1 - shift)) {
            right -= 1;
            warnings.push(ParseWarning::new(
                first.line,
                format!(
                    "the column {} is left out",
                    quoted(first.cell(right - shift))
                ),
            ));
        }
        let columns = (left + usize::from(has_labels)).min(right)..right;
        let ([top, ..], [.., bottom], false) = (body, body, columns.is_empty()) else {
            return Err(first.error("the matrix has labels, but no costs"));
        };
        if !has_header
            && columns.len() < body.len()
            && body
                .iter()
                .all(|row| row.length > columns.len() + usize::from(has_labels))
        {
            let cause = "empty columns at the edge are left out; to forbid a whole column, fill it with inf";
            warnings.push(ParseWarning::new(None, cause));
        }
        let labels = columns
            .clone()
            .filter(|_| has_header)
            .map(|column| first.cell(column - shift).to_owned());
        Ok(Self {
            lines: top.line..=bottom.line,
            column_labels: labels.collect(),
            columns,
            label_column: has_labels.then_some(left),
            rows: body.len(),
            warnings,
        })
    }
}

/// Leaves out titles above the table and notes below it. At least one row is left.
fn without_prose<'a>(
    mut body: &'a [Outline],
    warnings: &mut Vec<ParseWarning>,
) -> Result<&'a [Outline], ParseError> {
    let with_costs = || body.iter().filter(|row| row.has_cost);
    let Some(left) = with_costs().map(|row| *row.filled.start()).min() else {
        return match body {
            // Labels all round, and every pair forbidden; or cells that the reader will refuse.
            [_, ..] => Ok(body),
            [] => Err(ParseError::without_line("the matrix is empty")),
        };
    };
    let length = with_costs().map(|row| row.length).max().unwrap_or(0);
    while let [first, next, ..] = body {
        // Before a gap or a header, even several cells of text are a title.
        let is_apart = !first.has_cost
            && (!next.has_cost && *next.filled.start() != *next.filled.end()
                || first.length + 1 < length);
        if !first.is_prose(left, length) && !is_apart {
            break;
        }
        if first.length == length
            && length > 1
            && next.has_cost
            && !next.follows_gap
            && classify(&next.lead) == Cell::Text
            && *next.filled.start() == *first.filled.start()
        {
            let cause = format!(
                "{} is read as a title; to forbid a whole row, fill it with inf",
                quoted(&first.lead)
            );
            warnings.push(ParseWarning::new(first.line, cause));
        }
        body = &body[1..];
    }
    let notes = body
        .iter()
        .rev()
        .take(body.len() - 1)
        .take_while(|row| row.is_prose(left, length))
        .count();
    let starts_note = |row: &Outline| row.follows_gap || row.lead.starts_with('#');
    if let Some(start) = (body.len() - notes..body.len()).find(|&index| starts_note(&body[index])) {
        warnings.push(ParseWarning::new(
            body[start].line,
            format!("the note {} is left out", quoted(&body[start].lead)),
        ));
        body = &body[..start];
    }
    Ok(body)
}

/// Whether the first row of `body` labels the columns, and whether the first column labels rows.
fn find_labels(
    first: &Row,
    body: &[Outline],
    columns: Range<usize>,
    warnings: &mut Vec<ParseWarning>,
) -> (bool, bool) {
    let corner = first.cell(columns.start);
    let top = || columns.clone().skip(1).map(|column| first.cell(column));
    let side = || body[1..].iter().map(|row| row.cell(columns.start));
    let is_named_corner = corner.contains(['\\', '/']) && classify(corner) == Cell::Text
        || CORNERS
            .split(' ')
            .any(|word| corner.eq_ignore_ascii_case(word));
    let is_corner = corner.is_empty() || is_named_corner;

    if body.len() > 1 && classify(corner) != Cell::Cost && are_labels(top()) {
        return (true, is_corner || are_labels(side()));
    }
    if are_labels(side()) && classify(corner) != Cell::Cost {
        return (is_corner, true);
    }
    if are_labels([corner].into_iter().chain(side())) {
        return (false, true);
    }
    let [across, down] = [counts_from(top()), counts_from(side())];
    if is_named_corner && body.len() > 1 {
        return (true, true);
    }
    if corner.is_empty()
        && across.is_some()
        && across == down
        && (across == Some(0) || !body[1].has_gaps)
    {
        if across == Some(1) {
            let cause = "the first row and column are read as labels; if they are costs, write inf in the corner";
            warnings.push(ParseWarning::new(first.line, cause));
        }
        return (true, true);
    }
    if corner == "0" && across == Some(1) && body.len() == columns.len() + 1 {
        warnings.push(ParseWarning::new(
            first.line,
            "this row counts from 0 like a header, but is read as costs",
        ));
    }
    (false, false)
}

fn are_labels<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let kinds = cells.map(classify);
    kinds.clone().all(|kind| kind != Cell::Cost) && kinds.into_iter().any(|kind| kind == Cell::Text)
}

/// The start, 0 or 1, if the cells are two or more consecutive numbers.
fn counts_from<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let counts = |&start: &usize| {
        cells
            .clone()
            .zip(start..)
            .all(|(cell, number)| cell.parse() == Ok(number))
    };
    (0..2).find(counts).filter(|_| cells.clone().count() > 1)
}
