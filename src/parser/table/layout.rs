//! Where a matrix's costs lie among its titles, labels and notes.

use std::ops::Range;

use super::dialect::{EARLY, Table};
use super::labels::{self, Edge, is_word};
use super::notes::Notes;
use super::numbers::is_cost;
use super::rows::{Row, name};
use crate::base::quoted;
use crate::problem::Labels;

pub(super) struct Layout<'a> {
    pub(super) delimiter: u8,
    /// The rows of costs, and the columns of theirs that hold costs.
    pub(super) rows: Vec<Row<'a>>,
    pub(super) columns: Range<usize>,
    /// Of the rows, and of the columns. Empty for a side that has none.
    pub(super) labels: [Vec<String>; 2],
    pub(super) sides: Labels,
    /// Another plausible reading of the first row and column.
    pub(super) doubt: Option<Labels>,
    pub(super) first: Row<'a>,
    pub(super) notes: Notes,
}

/// What the layout needs to know of one row.
struct Outline<'a> {
    row: Row<'a>,
    /// From the first filled cell to the last.
    filled: Range<usize>,
    length: usize,
    lead: &'a str,
    has_cost: bool,
}

impl<'a> Outline<'a> {
    fn new(row: Row<'a>) -> Self {
        let ((start, lead), length) = (row.filled().next().unwrap_or_default(), row.len());
        let has_cost = row.filled().any(|(_, cell)| is_cost(cell) || cell == "NA");
        Self {
            row,
            filled: start..row.end(length),
            length,
            lead,
            has_cost,
        }
    }

    fn is_lone(&self) -> bool {
        self.filled.len() == 1
    }
}

impl<'a> Layout<'a> {
    /// Takes time linear in the table, and looks closely only at its edges.
    pub(super) fn of(table: &'a Table, given: Option<Labels>) -> Self {
        let (outlines, mut notes) = (
            Vec::from_iter(table.rows().map(Outline::new)),
            table.notes.clone(),
        );
        let body = without_prose(&outlines, &mut notes);
        let left = match body {
            [header] if !header.has_cost => 0,
            _ => body.iter().map(|row| row.filled.start).min().unwrap_or(0),
        };
        let right = body.iter().map(|row| row.filled.end).max().unwrap_or(0);
        let first = body.first().map(|first| first.row).unwrap_or_default();
        let (mut top, below) = (
            cells_in(first, left..right),
            body.get(1..).unwrap_or_default(),
        );
        let edge = |cells, next| Edge { cells, next };
        let column = |column| below.iter().map(|below| below.row.cell(column)).collect();

        // R and pandas write no corner, which shifts the header.
        let is_header = |top: &[&'a str]| {
            !body[0].has_cost
                || edge(top.into(), vec![])
                    .counts_from()
                    .is_some_and(|start| start == 0 || first.text.starts_with(' '))
                || given.is_some()
        };
        let side = edge(column(left), column(left + 1));
        if body
            .first()
            .is_some_and(|first| first.length + 1 == right && first.filled.start == left)
            && top.pop().is_some()
        {
            match side.is_words()
                || is_header(&top)
                    && (table.lacks_corner(first, right - 1)
                        || below.len() > 1 && side.counts_from() == Some(0))
                || given == Some(Labels::Both)
            {
                true => top.insert(0, ""),
                false => top.push(""),
            }
        }
        let (corner, next) = (
            top.first().copied().unwrap_or(""),
            below.first().map(|next| cells_in(next.row, left..right)),
        );
        let found = || {
            labels::find(
                corner,
                &edge(
                    top.iter().skip(1).copied().collect(),
                    next.unwrap_or_default(),
                ),
                &side,
            )
        };
        let (sides, doubt) = given.map_or_else(found, |given| (given, None));
        let on_top = matches!(sides, Labels::Both | Labels::Columns) && !body.is_empty();
        let at_side = matches!(sides, Labels::Both | Labels::Rows) && !body.is_empty();

        let mut labels: Vec<String> = top
            .iter()
            .filter(|_| on_top)
            .map(|cell| name(cell).into())
            .collect();
        let mut rows: Vec<Row> = body[usize::from(on_top)..]
            .iter()
            .map(|row| row.row)
            .collect();
        if on_top && at_side {
            notes.nouns[0] = Some(corner.to_owned())
                .filter(|noun| !noun.is_empty() && noun.chars().all(char::is_alphabetic));
            let (lower, end) = lower_headers(&top, below, left);
            for row in &rows[..lower] {
                join_level(&mut labels, &cells_in(*row, left..right));
            }
            if end > 0 {
                notes.nouns[0] = None;
            }
            rows.drain(..end);
        }
        // A column that nobody may take matters only if the columns are the side to be matched.
        if !on_top && right - left < rows.len() && body.iter().all(|row| row.length > right - left)
        {
            notes.warn(None, "empty columns at the edge are left out; to forbid a whole column, fill it with inf");
        }
        labels.drain(..usize::from(on_top && at_side));
        let row_labels = rows
            .iter()
            .filter(|_| at_side)
            .map(|row| name(row.cell(left)).into())
            .collect();
        let (delimiter, columns) = (table.delimiter, left + usize::from(at_side)..right);
        Self {
            delimiter,
            rows,
            columns,
            labels: [row_labels, labels],
            sides,
            doubt,
            first,
            notes,
        }
    }
}

/// With an empty cell for each that the row lacks.
pub(super) fn cells_in(row: Row<'_>, columns: Range<usize>) -> Vec<&str> {
    let cells = row.cells().chain(std::iter::repeat(""));
    cells.take(columns.end).skip(columns.start).collect()
}

/// How many rows `below` go on with the header, and how many come before the costs. Below the
/// levels of a header, pandas gives the name of the rows a row of its own.
fn lower_headers(top: &[&str], below: &[Outline], left: usize) -> (usize, usize) {
    const MOST_LEVELS: usize = 3;
    let spans = top.len() > 2
        && top[1..]
            .windows(2)
            .any(|pair| pair[0] == pair[1] || pair[1].is_empty());
    let is_name = |row: &Outline| row.is_lone() && row.filled.start == left && is_word(row.lead);
    match below.iter().take(MOST_LEVELS).position(is_name) {
        Some(0) if below[0].length == 1 => (0, 1),
        Some(levels @ 1..) if spans => (levels, levels + 1),
        _ => {
            let levels = below
                .iter()
                .take_while(|row| spans && !row.has_cost && row.filled.start > left)
                .count();
            (levels, levels)
        }
    }
}

/// Puts `lower` after `labels`, in which a merged cell spans the empty ones after it. A level that
/// is the same all along tells nothing.
fn join_level(labels: &mut [String], lower: &[&str]) {
    let is_idle = labels[1..]
        .iter()
        .all(|label| label.is_empty() || *label == labels[1]);
    let mut upper = String::new();
    for (label, lower) in labels.iter_mut().zip(lower).skip(1) {
        if !label.is_empty() && !is_idle {
            upper = format!("{label} ");
        }
        *label = format!("{upper}{}", name(lower)).trim_end().into();
    }
}

/// Leaves out titles and a stated size above the table, and notes below it, but never all of it.
fn without_prose<'a, 'b>(mut body: &'b [Outline<'a>], notes: &mut Notes) -> &'b [Outline<'a>] {
    let with_costs = body.iter().filter(|row| row.has_cost);
    let Some((length, right)) = with_costs
        .clone()
        .map(|row| (row.length, row.filled.end))
        .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
    else {
        return body;
    };
    let left = with_costs.map(|row| row.filled.start).min().unwrap_or(0);
    // A comment, or one cell of text that heads no column.
    let is_prose = |row: &Outline| {
        let could_be_header = row.filled.start > left && length <= left + 2;
        row.lead.starts_with("# ")
            || row.lead == "#" && row.length != length
            || row.is_lone() && is_word(row.lead) && !could_be_header
    };
    // Such as "Exported, 2024", above the header or below an empty row.
    let is_brief = |row: &Outline| is_word(row.lead) && row.filled.len() <= 2 && right > left + 2;
    let is_header = |row: &Outline| !row.has_cost && row.filled.len() > 1;
    while let [row, next, ..] = body {
        let precedes_header = match row.has_cost {
            true => {
                body.iter()
                    .take(EARLY)
                    .find(|row| !is_brief(row))
                    .is_some_and(|row| is_header(row) || row.filled.start > left)
                    && is_brief(row)
            }
            false => {
                is_header(next) && (next.row.follows_gap || row.filled.end < next.filled.end)
                    || row.length + 1 < length
            }
        };
        let mut sizes = row.row.cells().zip([body.len() - 1, next.length]);
        let is_size = row.length <= 2
            && row.length < next.length
            && sizes.all(|(cell, size)| cell.parse() == Ok(size));
        if !(is_prose(row) || precedes_header || is_size) {
            break;
        } else if row.has_cost && !is_size {
            notes.left_out.push(format!("line {}", row.row.line));
        } else if row.length == length
            && next.has_cost
            && is_word(next.lead)
            && next.filled.start == row.filled.start
            && !next.row.follows_gap
        {
            let cause = "is read as a title; to forbid a whole row, fill it with inf";
            notes.warn(row.row.line, format!("{} {cause}", quoted(row.lead)));
        }
        body = &body[1..];
    }
    let prose = body[1..]
        .iter()
        .rev()
        .take_while(|row| is_prose(row) || is_brief(row))
        .count();
    // In a table with empty rows all through, one more sets no note apart.
    let is_spaced = body.len() - prose > 1 && body[body.len() - prose - 1].row.follows_gap;
    let starts_note = |row: &Outline| {
        row.row.follows_gap && (is_prose(row) || !is_spaced) || row.lead.starts_with('#')
    };
    if let Some(note) = (body.len() - prose..body.len()).find(|&index| starts_note(&body[index])) {
        body[note..]
            .iter()
            .for_each(|row| notes.leave_out(row.row.line, "note", row.lead));
        body = &body[..note];
    }
    body
}
