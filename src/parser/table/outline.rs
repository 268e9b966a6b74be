//! The shape of a matrix's rows, and which of them are titles or notes.

use super::dialect::Table;
use super::numbers::is_number;
use super::rows::Row;
use crate::base::{ParseError, ParseWarning, quoted};
use crate::parser::draft::is_infinite;

/// What spreadsheets and programs write for a value that they do not have.
const NOT_AVAILABLE: [&str; 8] = ["nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    /// A number, or a word for infinity.
    Cost,
    /// A word that may stand for a failed cost, and so proves no label.
    Doubtful,
    Text,
}

impl Cell {
    pub(super) fn of(text: &str) -> Self {
        let is_formula_error = text.starts_with('#') && text.ends_with(['!', '?']);
        if text.is_empty() {
            Self::Empty
        } else if is_number(text) || is_infinite(text.trim_start_matches('-')) {
            Self::Cost
        } else if is_formula_error
            || NOT_AVAILABLE
                .iter()
                .any(|word| text.eq_ignore_ascii_case(word))
        {
            Self::Doubtful
        } else {
            Self::Text
        }
    }
}

/// What the layout needs to know of one row.
pub(super) struct Outline {
    pub(super) line: u64,
    /// The first column that is filled.
    pub(super) start: usize,
    /// One past the last column that is filled.
    pub(super) end: usize,
    /// The number of cells, empty ones too.
    pub(super) length: usize,
    /// The first filled cell.
    pub(super) lead: String,
    /// Whether a cell between the first and last is empty, as on a forbidden diagonal.
    pub(super) has_holes: bool,
    has_cost: bool,
    follows_gap: bool,
}

impl Outline {
    pub(super) fn of_all(table: &Table) -> Result<Vec<Self>, ParseError> {
        let (mut outlines, mut rows) = (Vec::new(), table.rows());
        while let Some(row) = rows.next()? {
            outlines.push(Self::new(row));
        }
        Ok(outlines)
    }

    fn new(row: &Row) -> Self {
        let (start, lead) = row.filled().next().unwrap_or_default();
        let end = 1 + row.filled().next_back().map_or(start, |(last, _)| last);
        Self {
            line: row.line,
            start,
            end,
            length: row.len(),
            lead: lead.to_owned(),
            has_holes: (start..end).any(|column| row.cell(column).is_empty()),
            has_cost: row.filled().any(|(_, cell)| Cell::of(cell) == Cell::Cost),
            follows_gap: row.follows_gap,
        }
    }

    /// The cell in the table's first column, which is `left`.
    pub(super) fn side(&self, left: usize) -> &str {
        if self.start == left { &self.lead } else { "" }
    }

    fn is_lone(&self) -> bool {
        self.end - self.start == 1
    }

    fn leads_with_text(&self) -> bool {
        Cell::of(&self.lead) == Cell::Text
    }
}

/// Where the rows that hold costs start, and how many cells the longest has.
#[derive(Clone, Copy)]
struct Frame {
    left: usize,
    length: usize,
}

impl Frame {
    /// Whether `row` is a comment, or one cell of text that heads no column.
    fn is_prose(self, row: &Outline) -> bool {
        let is_comment = row.lead.starts_with("# ") || row.lead == "#" && row.length != self.length;
        let could_be_header = row.start > self.left && self.length <= self.left + 2;
        is_comment || row.is_lone() && row.leads_with_text() && !could_be_header
    }

    /// Several cells of text are a title too, if they fall short of the table or of its header.
    fn is_title(self, row: &Outline, next: &Outline) -> bool {
        let precedes_header =
            !next.has_cost && !next.is_lone() && (next.follows_gap || row.end < next.end);
        self.is_prose(row) || !row.has_cost && (precedes_header || row.length + 1 < self.length)
    }

    /// Whether a title also looks like a labelled row in which every pair is forbidden.
    fn could_be_row(self, title: &Outline, next: &Outline) -> bool {
        let next_is_labelled = next.has_cost && next.leads_with_text() && next.start == title.start;
        title.length == self.length && next_is_labelled && !next.follows_gap
    }
}

/// Leaves out titles above the table and notes below it, but never its last row.
pub(super) fn without_prose<'a>(
    mut body: &'a [Outline],
    warnings: &mut Vec<ParseWarning>,
) -> &'a [Outline] {
    let with_costs = body.iter().filter(|row| row.has_cost);
    let left = with_costs.clone().map(|row| row.start).min();
    let Some((left, length)) = left.zip(with_costs.map(|row| row.length).max()) else {
        return body;
    };
    let frame = Frame { left, length };
    while let [row, next, ..] = body
        && frame.is_title(row, next)
    {
        if frame.could_be_row(row, next) {
            let title = quoted(&row.lead);
            let cause =
                format!("{title} is read as a title; to forbid a whole row, fill it with inf");
            warnings.push(ParseWarning::new(row.line, cause));
        }
        body = &body[1..];
    }
    let prose = body[1..].iter().rev().take_while(|row| frame.is_prose(row));
    let starts_note = |row: &Outline| row.follows_gap || row.lead.starts_with('#');
    if let Some(note) =
        (body.len() - prose.count()..body.len()).find(|&index| starts_note(&body[index]))
    {
        warnings.push(left_out("note", body[note].line, &body[note].lead));
        body = &body[..note];
    }
    body
}

pub(super) fn left_out(what: &str, line: u64, text: &str) -> ParseWarning {
    ParseWarning::new(line, format!("the {what} {} is left out", quoted(text)))
}
