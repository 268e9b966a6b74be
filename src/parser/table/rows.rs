//! Splits text into rows, and rows into cells. Cells are borrowed, and found only when asked for:
//! the `csv` crate copies each one, and knows no runs of blanks.

use std::fmt::Display;
use std::iter;

use memchr::{memchr, memchr_iter, memchr2};

use crate::base::ParseError;

/// A row that holds something other than a comment.
#[derive(Clone, Copy, Default)]
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    /// A blank stands for any run of blanks and tabs.
    pub(super) delimiter: u8,
    pub(super) line: u64,
    /// The number of cells in an empty row just above it; 0 if there is none.
    pub(super) gap: usize,
    pub(super) has_open_quote: bool,
    /// Whether every delimiter in it ends a cell.
    is_plain: bool,
}

/// The first rows, which decide the delimiter and the header. Of long ones a few are enough.
pub(super) fn early<'a>(rows: impl Iterator<Item = Row<'a>>) -> Vec<Row<'a>> {
    let mut bytes = 0;
    let is_early = |row: &Row| {
        bytes += row.text.len().min(1 << 11);
        bytes <= 1 << 14
    };
    rows.take(100).take_while(is_early).collect()
}

pub(super) fn rows(mut text: &str, delimiter: u8) -> impl Iterator<Item = Row<'_>> + Clone {
    let mut line = 1;
    iter::from_fn(
        #[inline(always)]
        move || {
            let mut gap = 0;
            while !text.is_empty() {
                let mut end = memchr2(b'\n', b'"', text.as_bytes()).unwrap_or(text.len());
                let mut row = Row {
                    text,
                    delimiter,
                    line,
                    gap,
                    has_open_quote: false,
                    is_plain: delimiter != b' ',
                };
                if text.as_bytes().get(end) == Some(&b'"') {
                    (end, row.has_open_quote) = length_with_quotes(text, delimiter);
                    row.is_plain = false;
                    line += memchr_iter(b'\n', &text.as_bytes()[..end]).count() as u64;
                }
                row.text = text[..end].trim_end_matches(' ');
                (text, line) = (text.get(end + 1..).unwrap_or(""), line + 1);
                let is_ordinary =
                    (row.text.as_bytes().first()).is_some_and(u8::is_ascii_alphanumeric);
                if !is_ordinary && row.filled().next().is_none() {
                    gap = row.len();
                } else if is_ordinary || !row.is_decoration() {
                    return Some(row);
                }
            }
            None
        },
    )
}

/// The length of the row that starts `text`, and whether it has a quote that is never closed.
fn length_with_quotes(text: &str, delimiter: u8) -> (usize, bool) {
    let (mut end, mut is_open) = (0, false);
    while !text.starts_with("# ") {
        let (quotes, length) = measure(&text.as_bytes()[end..], delimiter);
        let cell = trimmed(&text[end..][..length]);
        // Were a cell to go on after its quotes, a stray mark could swallow whole rows.
        let is_stray = || quotes == 0 || quotes < cell.len() && cell.contains('\n');
        is_open |= cell.starts_with('"') && is_stray();
        end += length + 1;
        if text.as_bytes().get(end - 1).is_none_or(|&at| at == b'\n') {
            return (end - 1, is_open);
        }
    }
    (text.find('\n').unwrap_or(text.len()), false)
}

impl<'a> Row<'a> {
    /// The cells, without the blanks and quotes around them. A quotation mark in one is doubled.
    pub(super) fn cells(self) -> Cells<'a> {
        Cells(self, Some(self.text))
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
        match self.is_plain {
            true => 1 + memchr_iter(self.delimiter, self.text.as_bytes()).count(),
            false => self.cells().count(),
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

    /// A comment of one cell, a Markdown fence, the rule under a header, or what pandas prints
    /// below a table. A spreadsheet's `#N/A` or `#DIV/0!` is none of these.
    fn is_decoration(self) -> bool {
        let text = self.text.trim_start_matches([' ', '"']);
        let is_error = || self.cell(0).ends_with(['!', '?']) || self.cell(0) == "#N/A";
        let is_rule = text.chars().all(|mark| "-:+| ".contains(mark)) && text.contains("--");
        text.starts_with(['#', '`']) && !is_error() && self.filled().count() == 1
            || is_rule
            || text.starts_with('[') && text.ends_with(" columns]")
    }

    pub(super) fn error(self, cause: impl Display) -> ParseError {
        ParseError::new(self.line, cause)
    }

    pub(super) fn error_at(self, column: usize, cause: impl Display) -> ParseError {
        self.error(cause).at_column(column as u64 + 1)
    }
}

/// A row, and what is left of it.
#[derive(Clone)]
pub(super) struct Cells<'a>(Row<'a>, Option<&'a str>);

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let (row, text) = (&self.0, self.1?);
        let (quotes, end) = match row.is_plain {
            true => (0, length_before(row.delimiter, text.as_bytes())),
            false => measure(text.as_bytes(), row.delimiter),
        };
        self.1 = text.get(end + 1..);
        Some(match trimmed(&text[..end]) {
            cell if quotes > 0 && cell.len() == quotes => trimmed(&cell[1..quotes - 1]),
            cell => cell,
        })
    }
}

/// The length of the quoted text that starts the first cell of `bytes`, and of all that cell.
fn measure(bytes: &[u8], mark: u8) -> (usize, usize) {
    let is_blank = |byte: &&u8| **byte == b' ' || **byte == b'\t' && mark == b' ';
    let start = bytes.iter().take_while(is_blank).count();
    let mut end = start;
    // A doubled mark closes the quotes and opens them again.
    while let [b'"', rest @ ..] = &bytes[end..] {
        let Some(inner) = memchr(b'"', rest) else {
            end = start;
            break;
        };
        end += inner + 2;
    }
    let goes_on = |&&byte: &&u8| byte != mark && byte != b'\n' && [byte, mark] != *b"\t ";
    let tail = bytes[end..].iter().take_while(goes_on).count();
    (end - start, end + tail)
}

/// Most cells are shorter than a call to `memchr` pays for, so this searches a word at a time.
#[inline(always)]
fn length_before(mark: u8, text: &[u8]) -> usize {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let (words, rest) = text.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        // Only a zero byte borrows, so the lowest bit found is that of the first mark.
        let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(mark));
        let found = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if found != 0 {
            return 8 * index + found.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|&&byte| byte != mark).count()
}

#[inline(always)]
fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => cell.trim().trim_matches('\u{200b}'),
    }
}

/// A cell as a name, in which a doubled quotation mark is one.
pub(super) fn name(cell: &str) -> String {
    match cell.contains('"') {
        true => cell.replace("\"\"", "\""),
        false => cell.into(),
    }
}
