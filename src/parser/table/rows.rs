//! Splits text into rows, and rows into cells.
//!
//! Cells are borrowed and found only when asked for. The `csv` crate copies each one, which alone
//! takes most of the time that reading may, and it knows no runs of blanks.

use std::borrow::Cow;
use std::fmt::Display;
use std::iter;

use memchr::{memchr, memchr_iter, memchr2};

use crate::base::ParseError;

/// A row that holds something other than a whole-line comment.
#[derive(Clone, Copy, Default)]
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    /// A blank stands for any run of blanks and tabs.
    delimiter: u8,
    pub(super) line: u64,
    /// Whether an empty row or line comes just before it.
    pub(super) follows_gap: bool,
    /// The line of an empty row of cells, rather than an empty line, just before it.
    pub(super) empty_cells_before: Option<u64>,
    pub(super) has_open_quote: bool,
}

pub(super) fn rows(mut text: &str, delimiter: u8) -> impl Iterator<Item = Row<'_>> + Clone {
    let mut line = 1;
    iter::from_fn(move || {
        let mut row = Row::default();
        while !text.is_empty() {
            (row.line, row.delimiter) = (line, delimiter);
            line += row.take_from(&mut text);
            let is_ordinary = row
                .text
                .starts_with(|first: char| first.is_ascii_alphanumeric());
            if !is_ordinary && row.filled().next().is_none() {
                row.follows_gap = true;
                row.empty_cells_before = (row.len() > 1).then_some(row.line);
            } else if is_ordinary || !row.is_decoration() {
                return Some(row);
            }
        }
        None
    })
}

impl<'a> Row<'a> {
    /// Moves the first row of `source` here, and returns its number of lines.
    #[inline]
    fn take_from(&mut self, source: &mut &'a str) -> u64 {
        let (text, delimiter) = (*source, char::from(self.delimiter));
        let (mut end, mut lines) = (0, 1);
        loop {
            end += memchr2(b'\n', b'"', &text.as_bytes()[end..]).unwrap_or(text.len() - end);
            if !text[end..].starts_with('"') {
                break;
            }
            let before = text[..end].trim_end_matches(|mark| mark == ' ' && delimiter != ' ');
            let opens =
                (before.is_empty() || before.ends_with(delimiter)) && !text.starts_with("# ");
            let length = if opens {
                quoted_length(&text[end..])
            } else {
                1
            };
            let (cell, after) = text[end..].split_at(length);
            // Were the cell to go on after its quotes, a stray mark could swallow whole rows.
            let breaks = memchr_iter(b'\n', cell.as_bytes()).count() as u64;
            let is_closed =
                breaks == 0 || after.is_empty() || after.starts_with([delimiter, '\n', ' ']);
            self.has_open_quote |= length == 0 || !is_closed;
            (end, lines) = (end + length.max(1), lines + breaks);
        }
        self.text = text[..end].trim_end_matches(' ');
        *source = text.get(end + 1..).unwrap_or("");
        lines
    }

    /// The cells, without the blanks and quotes around them.
    #[inline]
    pub(super) fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = Some(self.text);
        iter::from_fn(move || {
            let text = rest?
                .trim_start_matches(|mark| mark == ' ' || mark == '\t' && self.delimiter == b' ');
            let quoted = quoted_length(text);
            let end = match (self.delimiter, &text.as_bytes()[quoted..]) {
                (b' ', bytes) => memchr2(b' ', b'\t', bytes),
                (delimiter, bytes) => memchr(delimiter, bytes),
            };
            rest = end.map(|end| &text[quoted + end + 1..]);
            Some(
                match trimmed(&text[..end.map_or(text.len(), |end| quoted + end)]) {
                    cell if quoted > 0 && cell.len() == quoted => trimmed(&cell[1..quoted - 1]),
                    cell => cell,
                },
            )
        })
    }

    /// Empty past the end of the row. Takes time in proportion to `column`.
    pub(super) fn cell(self, column: usize) -> &'a str {
        self.cells().nth(column).unwrap_or("")
    }

    /// The cells that are not empty, with their columns.
    pub(super) fn filled(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.cells()
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty())
    }

    /// The number of cells, empty ones too.
    pub(super) fn len(self) -> usize {
        let bytes = self.text.as_bytes();
        match (memchr(b'"', bytes), self.delimiter) {
            (None, b' ') => self.text.split_ascii_whitespace().count(),
            (None, delimiter) => 1 + memchr_iter(delimiter, bytes).count(),
            (Some(_), _) => self.cells().count(),
        }
    }

    /// One past the last cell that is filled, given the number of cells.
    pub(super) fn end(self, length: usize) -> usize {
        match self
            .text
            .ends_with(|last: char| last.is_ascii_alphanumeric())
        {
            true => length,
            false => self.filled().last().map_or(0, |(column, _)| column + 1),
        }
    }

    /// Whether it is a comment that the delimiter has split. A name such as `#7` starts none.
    pub(super) fn is_remark(self) -> bool {
        self.text.starts_with("# ")
    }

    /// A comment of one cell, a Markdown fence, the rule under a header, or what pandas prints
    /// below a table. A spreadsheet's `#N/A` or `#DIV/0!` is none of these.
    fn is_decoration(self) -> bool {
        let (first, text) = (self.cell(0), self.text);
        let is_comment =
            first.starts_with(['#', '`']) && !first.ends_with(['!', '?']) && first != "#N/A";
        is_comment && self.filled().count() == 1
            || matches!(self.delimiter, b'|' | b' ')
                && text.contains("--")
                && text.chars().all(|mark| "-:+| ".contains(mark))
            || text.starts_with('[') && text.ends_with(" columns]")
    }

    pub(super) fn error(self, cause: impl Display) -> ParseError {
        ParseError::new(self.line, cause)
    }

    pub(super) fn error_at(self, column: usize, cause: impl Display) -> ParseError {
        self.error(cause).at_column(column as u64 + 1)
    }
}

/// The length of the quoted text that starts `text`, with its marks; 0 if there is none.
#[inline]
fn quoted_length(text: &str) -> usize {
    let mut length = 0;
    // A doubled mark closes the quotes and opens them again.
    while text.as_bytes().get(length) == Some(&b'"') {
        match memchr(b'"', &text.as_bytes()[length + 1..]) {
            Some(inner) => length += inner + 2,
            None => return 0,
        }
    }
    length
}

#[inline]
fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => cell.trim_matches(|mark: char| mark.is_whitespace() || mark == '\u{200b}'),
    }
}

/// A cell as a name, in which a doubled quotation mark is one.
#[inline]
pub(super) fn name(cell: &str) -> Cow<'_, str> {
    match cell.bytes().any(|byte| byte == b'"') {
        true => cell.replace("\"\"", "\"").into(),
        false => cell.into(),
    }
}
