//! Where a matrix's costs lie among its labels and totals.

use std::ops::{Range, RangeInclusive};

use super::dialect::Table;
use super::headers::{is_among, words};
use super::outline::{Cell, Outline, left_out, without_prose};
use super::rows::{Row, is_total};
use crate::base::{ParseError, ParseWarning};

/// Top left cells that say the first row and column are labels, whatever those look like.
const CORNERS: &str =
    "row worker agent employee person staff driver student team machine task job cost";
/// Words that say so at the end of a top left cell, as in "Driver ID".
const CORNER_ENDINGS: &str = "id index name no number code";

const TRANSPORT_TABLE: &str = "a table with supplies and demands in its margins is no cost matrix; list its routes as from,to,cost and its amounts in a --supplies file";
const CORNER_AS_COST: &str = "only the top left cell is empty, and it is read as a forbidden pair; write inf there, or id if the first row and column are labels";
const COLUMN_AS_COSTS: &str =
    "the first column counts up like labels, but is read as costs; if it holds labels, head it id";
const EMPTY_EDGE: &str =
    "empty columns at the edge are left out; to forbid a whole column, fill it with inf";
const NUMBERS_AS_LABELS: &str =
    "the first row and column are read as labels; if they are costs, write inf in the corner";
const NUMBERS_AS_HEADER: &str = "this row is read as the labels of the columns; if it holds costs, put a row of labels above it";
const NUMBERS_AS_COSTS: &str =
    "this row counts up like a header, but is read as costs; if it is one, give the columns names";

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

/// Whether the first row labels the columns, and whether the first column labels the rows.
struct Labels {
    on_top: bool,
    at_side: bool,
    /// What to tell the user if the other reading is plausible too.
    doubt: Option<&'static str>,
}

impl Layout {
    pub(super) fn of(table: &Table) -> Result<Self, ParseError> {
        let (outlines, mut warnings) = (Outline::of_all(table)?, Vec::new());
        let body = without_prose(&outlines, &mut warnings);
        let (first, body) = first_row(table, body)?;
        let first = &first;
        let left = body.iter().map(|row| row.start).min().unwrap_or(0);
        let mut right = body.iter().map(|row| row.end).max().unwrap_or(0);
        let Labels {
            on_top,
            at_side,
            doubt,
        } = Labels::find(first, &body[1..], left..right);
        warnings.extend(doubt.map(|doubt| ParseWarning::new(first.line, doubt)));

        let mut body = &body[usize::from(on_top)..];
        if let [rest @ .., last] = body
            && at_side
            && is_total(last.side(left))
        {
            warnings.push(left_out("row", last.line, &last.lead));
            body = rest;
        }
        // R writes no corner cell, which shifts its header.
        let lacks_corner = at_side && first.len() + 1 == right && !first.cell(left).is_empty();
        let heading = |column: usize| first.cell(column - usize::from(lacks_corner));
        if on_top && is_total(heading(right - 1)) {
            right -= 1;
            warnings.push(left_out("column", first.line, heading(right)));
        }
        let is_amount = |cell| {
            words(cell)
                .iter()
                .any(|word| is_among(word, "supply demand capacity"))
        };
        if on_top
            && at_side
            && is_amount(heading(right - 1))
            && let Some(last) = body.last().filter(|last| is_amount(last.side(left)))
        {
            return Err(ParseError::new(last.line, TRANSPORT_TABLE));
        }
        let columns = left + usize::from(at_side)..right;
        let ([top, ..], [.., bottom], false) = (body, body, columns.is_empty()) else {
            return Err(first.error("the matrix has labels, but no costs"));
        };
        // A column that nobody may take matters only if the columns are the side to be matched.
        let is_padded = body.iter().all(|row| row.length > right - left);
        if !on_top && is_padded && columns.len() < body.len() {
            warnings.push(ParseWarning::new(None, EMPTY_EDGE));
        }
        let labelled = columns.clone().filter(|_| on_top);
        Ok(Self {
            lines: top.line..=bottom.line,
            column_labels: labelled.map(|column| heading(column).to_owned()).collect(),
            columns,
            label_column: at_side.then_some(left),
            rows: body.len(),
            warnings,
        })
    }
}

/// The first row of `body`, and `body` from there on. A line with only the number of rows, or of
/// rows and columns, is not part of the table.
fn first_row<'a>(
    table: &Table,
    mut body: &'a [Outline],
) -> Result<(Row, &'a [Outline]), ParseError> {
    let mut rows = table.rows();
    while let Some(row) = rows.next()? {
        match body {
            [first, ..] if row.line != first.line => {}
            [_, rest @ ..] if states_size(row, rest) => body = rest,
            _ => return Ok((row.clone(), body)),
        }
    }
    Err(ParseError::without_line("the matrix is empty"))
}

fn states_size(row: &Row, below: &[Outline]) -> bool {
    let width = below.first().map_or(0, |next| next.length);
    let mut sizes = row.cells().zip([below.len(), width]);
    row.len() <= 2 && row.len() < width && sizes.all(|(cell, size)| cell.parse() == Ok(size))
}

impl Labels {
    fn find(first: &Row, below: &[Outline], columns: Range<usize>) -> Self {
        let corner = first.cell(columns.start);
        let top = columns.clone().skip(1).map(|column| first.cell(column));
        let side = below.iter().map(|row| row.side(columns.start));
        let (kind, count) = (Cell::of(corner), counts_from(top.clone()));
        let is_named = kind == Cell::Text && !below.is_empty() && is_corner(corner);
        // Three in a row are seldom chance.
        let counts_like_header = count.is_some() && columns.len() > 3 && !below.is_empty();
        let side_count = counts_from(side.clone());

        let (on_top, at_side, doubt) = match kind {
            Cell::Cost => {
                // As pandas heads columns, unless the first column counts too, like distances.
                let is_wide = counts_like_header && side_count != count;
                let is_default_header =
                    corner == "0" && count == Some(1) && (is_wide || below.len() == columns.len());
                (false, false, is_default_header.then_some(NUMBERS_AS_COSTS))
            }
            _ if !below.is_empty() && are_labels(top) => {
                let at_side = kind == Cell::Empty || is_named || are_labels(side);
                let is_doubtful = !at_side && side_count.is_some() && below.len() > 2;
                (true, at_side, is_doubtful.then_some(COLUMN_AS_COSTS))
            }
            _ if is_named => (true, true, count.is_none().then_some(NUMBERS_AS_HEADER)),
            Cell::Empty if are_labels(side.clone()) => (true, true, None),
            // As pandas writes them, unless the cell below looks like an empty diagonal.
            Cell::Empty => match count.filter(|_| count == side_count) {
                Some(0) => (true, true, None),
                Some(_) if !below[0].has_holes => (true, true, Some(NUMBERS_AS_LABELS)),
                _ => {
                    let is_full = |row: &Outline| !row.has_holes && (row.start..row.end) == columns;
                    let is_doubtful = below.len() > 1
                        && below.iter().all(is_full)
                        && first.filled().count() + 1 == columns.len();
                    (false, false, is_doubtful.then_some(CORNER_AS_COST))
                }
            },
            _ => {
                let at_side = are_labels(side.chain([corner]));
                (
                    false,
                    at_side,
                    (at_side && counts_like_header).then_some(NUMBERS_AS_COSTS),
                )
            }
        };
        Self {
            on_top,
            at_side,
            doubt,
        }
    }
}

fn is_corner(cell: &str) -> bool {
    let is_named = match &words(cell)[..] {
        [word] if is_among(word.trim_end_matches('s'), CORNERS) => true,
        // What pandas calls an index that it has read back.
        [word, _] if word == "unnamed" => true,
        [.., word] => is_among(word.trim_end_matches('s'), CORNER_ENDINGS),
        [] => cell == "#",
    };
    is_named || cell.contains(['\\', '/'])
}

fn are_labels<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has = |kind| cells.clone().any(|cell| Cell::of(cell) == kind);
    !has(Cell::Cost) && has(Cell::Text)
}

/// The first of the cells, if they are two or more consecutive whole numbers.
fn counts_from<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> Option<u32> {
    let start: u32 = cells.next()?.parse().ok()?;
    cells.clone().next()?;
    let mut pairs = cells.zip(u64::from(start) + 1..);
    pairs
        .all(|(cell, number)| cell.parse() == Ok(number))
        .then_some(start)
}
