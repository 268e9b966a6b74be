//! Splits text into rows, and rows into cells.
//!
//! Cells are borrowed and found only when asked for. The `csv` crate copies each one, and knows no
//! runs of blanks.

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
    has_quote: bool,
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
        self.has_quote = false;
        loop {
            end += memchr2(b'\n', b'"', &text.as_bytes()[end..]).unwrap_or(text.len() - end);
            if !text[end..].starts_with('"') {
                break;
            }
            self.has_quote = true;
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

    /// Replaces `cells` with all of this row's. Most are shorter than a call to `memchr` pays for,
    /// so a plain row is searched eight bytes at a time.
    #[inline]
    pub(super) fn split_into(self, cells: &mut Vec<&'a str>) {
        cells.clear();
        if self.has_quote || self.delimiter == b' ' {
            return cells.extend(self.cells());
        }
        let mut start = 0;
        let mut end_at = |end: usize| {
            cells.push(trimmed(
                &self.text[std::mem::replace(&mut start, end + 1)..end],
            ))
        };
        let (words, rest) = self.text.as_bytes().as_chunks::<8>();
        for (index, &word) in words.iter().enumerate() {
            let mut marks = bytes_equal_to(self.delimiter, u64::from_le_bytes(word));
            while marks != 0 {
                end_at(8 * index + marks.trailing_zeros() as usize / 8);
                marks &= marks - 1;
            }
        }
        for (end, _) in (8 * words.len()..)
            .zip(rest)
            .filter(|&(_, &byte)| byte == self.delimiter)
        {
            end_at(end);
        }
        end_at(self.text.len());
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
        match (self.has_quote, self.delimiter) {
            (false, b' ') => self.text.split_ascii_whitespace().count(),
            (false, delimiter) => 1 + memchr_iter(delimiter, bytes).count(),
            (true, _) => self.cells().count(),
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

/// The top bit of each byte of `word` that is `byte`. Adding 0x7f to seven bits never carries.
#[inline]
pub(super) fn bytes_equal_to(byte: u8, word: u64) -> u64 {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
    let differences = word ^ u64::from_ne_bytes([byte; 8]);
    !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS)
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

#[cfg(test)]
mod tests {
    #[test]
    fn both_ways_to_split_a_row_agree() {
        let random = &mut fastrand::Rng::with_seed(1);
        let marks = ["a", "7", ",", ",", ";", " ", "\t", "é", "-", "\n", "\""];
        for _ in 0..2000 {
            let text: String = (0..random.usize(..40))
                .map(|_| marks[random.usize(..marks.len())])
                .collect();
            for row in super::rows(&text, *random.choice(b",;\t ").unwrap()) {
                let mut cells = vec!["stale"];
                row.split_into(&mut cells);
                assert_eq!(cells, Vec::from_iter(row.cells()), "{text:?}");
            }
        }
    }
}
