//! Splits text into rows, and rows into cells. Cells are borrowed, and found only when asked for:
//! the `csv` crate copies each one, and knows no runs of blanks.

use std::iter;

use memchr::{memchr, memchr_iter, memchr2};
use regex::regex;

use super::is_word;
use crate::base::{Diagnostic, ParseError};

/// A row that holds something other than a comment.
#[derive(Clone, Copy, Default)]
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    /// A blank stands for any run of blanks and tabs.
    pub(super) delimiter: u8,
    pub(super) line: u64,
    /// The number of cells in an empty row just above it; 0 if there is none.
    pub(super) gap: usize,
}

pub(super) fn rows(mut rest: &str, delimiter: u8) -> impl Iterator<Item = Row<'_>> + Clone {
    let (mut row, mut line) = (Row::default(), 1);
    iter::from_fn(move || {
        (row.delimiter, row.gap) = (delimiter, 0);
        while let bytes @ [_, ..] = rest.as_bytes() {
            let quote = if rest.starts_with("# ") { b'\n' } else { b'"' };
            let mut end = memchr2(b'\n', quote, bytes).unwrap_or(bytes.len());
            row.line = line;
            if bytes.get(end) == Some(&b'"') {
                end = cell_length(bytes, delimiter);
                while bytes.get(end).is_some_and(|&byte| byte != b'\n') {
                    end += 1 + cell_length(&bytes[end + 1..], delimiter);
                }
                line += memchr_iter(b'\n', &bytes[..end]).count() as u64;
            }
            row.text = rest[..end].trim_end_matches(' ');
            (rest, line) = (rest.get(end + 1..).unwrap_or(""), line + 1);
            let is_usual = (row.text.trim_start_matches('"')).starts_with(char::is_alphanumeric);
            if !is_usual && row.lead().1.is_empty() {
                row.gap = row.len();
            } else if is_usual || !row.is_decoration() {
                return Some(row);
            }
        }
        None
    })
}

#[inline(always)]
fn cell_length(bytes: &[u8], delimiter: u8) -> usize {
    let tab = if delimiter == b' ' { b'\t' } else { b'\n' };
    let is_blank = |&&byte: &&u8| byte == b' ' || byte == b'\t' && byte == tab;
    let mut end = bytes.iter().take_while(is_blank).count();
    // A doubled mark closes the quotes and opens them again.
    while let [b'"', rest @ ..] = &bytes[end..] {
        end += memchr(b'"', rest).map_or(1, |inner| inner + 2);
    }
    // Most cells are shorter than a call to `memchr` pays for, so this searches a word at a time.
    const ONES: u64 = u64::MAX / 255;
    while let Some(&word) = bytes[end..].first_chunk() {
        let words = [delimiter, tab, b'\n'].map(|it| u64::from_le_bytes(word) ^ (ONES * it as u64));
        // Only a zero byte borrows, so the lowest bit found is that of the first mark.
        match (words.iter()).fold(0, |all, it| all | it.wrapping_sub(ONES) & !it & ONES << 7) {
            0 => end += 8,
            found => return end + found.trailing_zeros() as usize / 8,
        }
    }
    let is_end = |&byte: &u8| byte == delimiter || byte == tab || byte == b'\n';
    (bytes[end..].iter().position(is_end)).map_or(bytes.len(), |more| end + more)
}

impl<'a> Row<'a> {
    /// The cells, without the blanks and quotes around them. A quotation mark in one is doubled.
    pub(super) fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = Some(self.text);
        iter::from_fn(move || {
            let (cell, more) = rest?.split_at(cell_length(rest?.as_bytes(), self.delimiter));
            rest = more.get(1..);
            let unquoted = || cell.trim().strip_prefix('"')?.strip_suffix('"');
            Some(match cell.as_bytes() {
                [b'#'..=b'~'] | [b'#'..=b'~', .., b'#'..=b'~'] => cell,
                _ => unquoted().unwrap_or(cell).trim().trim_matches('\u{200b}'),
            })
        })
    }

    /// Empty past the end of the row. Takes time in proportion to `column`.
    pub(super) fn cell(self, column: usize) -> &'a str {
        self.cells().nth(column).unwrap_or("")
    }

    /// The cells that are not empty, with their columns.
    pub(super) fn filled(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        (0..).zip(self.cells()).filter(|(_, cell)| !cell.is_empty())
    }

    /// The first cell that is filled, with its column.
    pub(super) fn lead(self) -> (usize, &'a str) {
        self.filled().next().unwrap_or_default()
    }

    /// The number of cells, empty ones too.
    pub(super) fn len(self) -> usize {
        match memchr(b'"', self.text.as_bytes()).is_some() || self.delimiter == b' ' {
            true => self.cells().count(),
            false => 1 + memchr_iter(self.delimiter, self.text.as_bytes()).count(),
        }
    }

    /// One past the last cell that is filled.
    pub(super) fn end(self) -> usize {
        match self.text.ends_with(char::is_alphanumeric) {
            true => self.len(),
            false => self.filled().last().map_or(0, |(column, _)| column + 1),
        }
    }

    /// Whether it is a comment that the delimiter has split. A name such as `#7` starts none.
    pub(super) fn is_remark(self) -> bool {
        self.text.starts_with("# ")
    }

    /// Whether a quotation mark is left open, or swallows rows up to the next one.
    pub(super) fn has_stray_quote(&self) -> bool {
        let is_odd = memchr_iter(b'"', self.text.as_bytes()).count() % 2 == 1;
        let is_stray = |it: &str| regex!("^\"[^\"]*$|\n.*\"").is_match(&it.replace("\"\"", ""));
        (is_odd || self.text.contains('\n')) && !self.is_remark() && self.cells().any(is_stray)
    }

    /// A comment of one cell, a Markdown fence, the rule under a header, or what pandas prints
    /// below a table. A spreadsheet's `#N/A` or `#DIV/0!` is none of these.
    fn is_decoration(self) -> bool {
        let (_, lead) = self.lead();
        lead.starts_with(['#', '`']) && is_word(lead) && self.filled().count() == 1
            || regex!(r"^[-:+| ]*(--|:-|-:)[-:+| ]*$|^ *\[.* columns\]$").is_match(self.text)
    }

    pub(super) fn error(self, cause: impl Into<Diagnostic>) -> ParseError {
        ParseError::new(self.line, cause)
    }

    pub(super) fn error_at(self, column: usize, cause: impl Into<Diagnostic>) -> ParseError {
        self.error(cause).at_column(column as u64 + 1)
    }
}

/// A cell as a name, in which a doubled quotation mark is one.
pub(super) fn name(cell: &str) -> String {
    cell.replace("\"\"", "\"")
}
