//! Finds a file's delimiter, and rewrites the tables that are not quite CSV.

use std::borrow::Cow;
use std::io::Read;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::notes::Notes;
use super::numbers::{is_cost, is_whole};
use super::rows::{Row, rows};
use crate::base::ParseError;
use crate::parser::Text;
use crate::parser::workbook::Fits;

/// The last wins a tie: a file split by any other mark may hold commas in its numbers.
const DELIMITERS: [u8; 4] = [b',', b'|', b';', b'\t'];
/// How many rows, and cells of a row, may decide the delimiter or come before a header.
pub(super) const EARLY: usize = 100;

/// The whole text, since its layout and its decimal mark may show only at the end.
pub(in crate::parser) struct Table<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) delimiter: u8,
    /// What there is to say of the sheet and the encoding.
    pub(super) notes: Notes,
}

impl<'a> Table<'a> {
    /// Reads to the end of `source`, and consumes nothing.
    pub(in crate::parser) fn read(
        source: &'a mut Text<impl Read>,
        fits: Option<Fits>,
    ) -> Result<Self, ParseError> {
        source.read_all(fits)?;
        let text = str::from_utf8(source.buffered()).map_err(ParseError::without_line)?;
        let mut table = Self::new(text, source.sheet.as_ref().map(|_| b','));
        table.notes = Notes::on(source, text);
        let is_quoted = memchr::memchr(b'"', table.text.as_bytes()).is_some();
        let open = (table.rows().take_while(|_| is_quoted)).find(|row| row.has_open_quote);
        let fault = open.map(|row| row.error("a quotation mark is never closed"));
        fault.map_or(Ok(table), Err)
    }

    pub(super) fn new(text: &'a str, mut delimiter: Option<u8>) -> Self {
        // Excel's `sep=;`. Its line end stays, so that lines keep their numbers.
        let mut text = match text.as_bytes().first_chunk::<6>() {
            Some(&[ref key @ .., mark, b'\n']) if key.eq_ignore_ascii_case(b"sep=") => {
                delimiter = Some(mark);
                Cow::from(&text[5..])
            }
            _ => without_brackets(text).map_or(text.into(), Cow::from),
        };
        // An accent can be saved in two ways, and a name must be one node either way.
        if !text.is_ascii() && !is_nfc(&text) {
            text = text.nfc().collect();
        }
        let mut delimiter = delimiter.unwrap_or_else(|| likeliest_delimiter(&text));
        if has_escaped_quotes(&text, delimiter.into()) {
            text = text.replace("\\\"", "\"\"").into();
        }
        if let Some(columns) = (delimiter == b' ').then(|| in_columns(&text)).flatten() {
            (text, delimiter) = (columns.into(), b'\t');
        }
        let notes = Notes::default();
        Self {
            text,
            delimiter,
            notes,
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        rows(&self.text, self.delimiter)
    }

    /// Whether the rows below `header` start with names that it has no title for, as R and pandas
    /// write them. With commas and no quotes, a cell too many is more likely a decimal comma.
    pub(super) fn lacks_corner(&self, header: Row, titles: usize) -> bool {
        let is_marked = |row: Row| match (self.delimiter, is_whole(row.cell(0))) {
            (b',', is_number) => is_number && row.text.starts_with('"'),
            (_, is_number) => is_number || header.text.starts_with([' ', '"']),
        };
        let mut names = Vec::new();
        let below = self
            .rows()
            .filter(|row| row.line > header.line && row.len() > 1);
        below.take(EARLY).all(|row| {
            let is_new = !names.contains(&row.cell(0));
            names.push(row.cell(0));
            is_new && is_marked(row) && row.len() == titles + 1 && !row.cell(titles).is_empty()
        }) && !names.is_empty()
    }
}

/// Of the marks that split most of the early rows, the one that sets the most digits apart as
/// numbers. Blanks separate the cells where no mark does.
fn likeliest_delimiter(text: &str) -> u8 {
    let score = |delimiter| {
        let (mut digits, mut split) = (0, 0);
        for row in rows(text, delimiter).take(EARLY) {
            let cells: Vec<_> = row.cells().take(EARLY).collect();
            let numbers: Vec<_> = cells
                .iter()
                .filter(|cell| cells.len() > 1 && is_cost(cell))
                .collect();
            // Blanks also split a name such as "Project 7".
            if delimiter != b' ' || 2 * numbers.len() >= cells.len() {
                split += usize::from(cells.len() > 1);
                digits += (numbers.iter().flat_map(|cell| cell.bytes()))
                    .filter(u8::is_ascii_digit)
                    .count();
            }
        }
        (digits, split, delimiter)
    };
    let scores = DELIMITERS.map(score);
    let most = scores.iter().map(|score| score.1).max().unwrap_or(0);
    let common = scores.into_iter().filter(|score| 2 * score.1 > most);
    let last_line = text.trim_end().rsplit('\n').next().unwrap_or("");
    match common.max_by_key(|&(digits, split, _)| (digits, if digits == 0 { split } else { 0 })) {
        Some((0, ..)) if 2 * score(b' ').1 >= most => b' ',
        Some((_, split, mark))
            if 2 * split >= rows(text, mark).take(EARLY).count()
                || last_line.contains(char::from(mark)) =>
        {
            mark
        }
        _ => b' ',
    }
}

/// Whether some `\"` cannot be the end of a cell, or half of a doubled mark: R writes these.
fn has_escaped_quotes(text: &str, delimiter: char) -> bool {
    let ends_cell = |rest: &str| rest.is_empty() || rest.starts_with([delimiter, '\n']);
    memchr::memmem::find_iter(text.as_bytes(), b"\\\"").any(|at| {
        let rest = &text[at + 2..];
        rest.strip_prefix('"').map_or(!ends_cell(rest), ends_cell)
    })
}

/// A printed table whose labels hold blanks, with a tab for each wider gap.
fn in_columns(text: &str) -> Option<String> {
    let is_even = |text, delimiter, slack| {
        let mut lengths = rows(text, delimiter)
            .take(EARLY)
            .map(Row::len)
            .filter(|&length| length > 1);
        let first = lengths.next().unwrap_or(0);
        let second = lengths.next().unwrap_or(first);
        (first..=first + slack).contains(&second) && lengths.all(|length| length == second)
    };
    if is_even(text, b' ', 1) || text.split_whitespace().take(EARLY).all(is_cost) {
        return None;
    }
    let with_tabs = |line: &str| {
        // A minus takes the place of a blank.
        let line = line.replace(" -", "  -");
        let cells = line.split("  ").enumerate();
        let cells = cells.filter(|(index, cell)| *index == 0 || !cell.trim().is_empty());
        cells.map(|(_, cell)| cell).collect::<Vec<_>>().join("\t") + "\n"
    };
    let columns: String = text.lines().map(with_tabs).collect();
    let is_split = rows(&columns, b'\t').next()?.filled().count() > 1;
    (is_split && is_even(&columns, b'\t', 0)).then(|| columns.clone())
}

/// The rows of a list of lists, as JSON, Python and NumPy write a matrix.
fn without_brackets(text: &str) -> Option<String> {
    let list = text.trim();
    let list = list
        .strip_prefix("array(")
        .and_then(|list| list.strip_suffix(')'))
        .unwrap_or(list);
    let inner = list.strip_prefix('[')?.strip_suffix(']')?;
    let mut rows = text[..text.len() - text.trim_start().len()].to_owned();
    for (index, piece) in inner.split_terminator(']').enumerate() {
        let (gap, cells) = piece.split_once('[').unwrap_or((piece, ""));
        if gap.contains(|mark: char| mark != ',' && !mark.is_whitespace()) {
            return None;
        }
        // Rows that start lines of their own keep their numbers.
        rows += &"\n".repeat(gap.matches('\n').count().max(index.min(1)));
        rows += &cells.replace('\n', " ");
    }
    Some(rows)
}
