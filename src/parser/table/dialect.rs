//! Finds a file's delimiter, and rewrites the tables that are not quite CSV.

use std::borrow::Cow;
use std::io::Read;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::notes::Notes;
use super::numbers::is_cost;
use super::rows::{Row, early, rows};
use crate::base::ParseError;
use crate::parser::Text;
use crate::parser::workbook::Fits;

/// How many rows, and cells of a row, may decide the delimiter or come before a header.
pub(super) const EARLY: usize = 100;

/// The whole text, since its layout and its decimal mark may show only at the end.
#[derive(Default)]
pub(in crate::parser) struct Table<'a> {
    text: Cow<'a, str>,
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
        // An accent can be saved in two ways, and a name must be one node either way.
        if !source.is_ascii && !is_nfc(text) {
            table.text = table.text.nfc().collect();
        }
        if memchr::memchr(b'"', text.as_bytes()).is_some() {
            table.unescape_quotes();
            if let Some(row) = table.rows().find(|row| row.has_open_quote) {
                return Err(row.error("a quotation mark is never closed"));
            }
        }
        Ok(table)
    }

    pub(super) fn new(text: &'a str, delimiter: Option<u8>) -> Self {
        let mut table = Self::default();
        (table.text, table.delimiter) = match text.as_bytes().first_chunk::<6>() {
            // Excel's `sep=;`. Its line end stays, so that lines keep their numbers.
            Some(&[ref key @ .., mark, b'\n']) if key.eq_ignore_ascii_case(b"sep=") => {
                (text[5..].into(), mark)
            }
            _ => {
                let text = without_brackets(text).map_or(text.into(), Cow::from);
                let delimiter = delimiter.unwrap_or_else(|| likeliest_delimiter(&text));
                let columns = (delimiter == b' ').then(|| in_columns(&text)).flatten();
                columns.map_or((text, delimiter), |columns| (columns.into(), b'\t'))
            }
        };
        table
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        rows(&self.text, self.delimiter)
    }

    /// R writes `\"`. One that cannot end a cell, or be half of a doubled mark, shows that.
    fn unescape_quotes(&mut self) {
        let ends = [self.delimiter.into(), '\n'];
        let ends_cell = |rest: &str| rest.is_empty() || rest.starts_with(ends);
        let is_escape = |rest: &str| rest.strip_prefix('"').map_or(!ends_cell(rest), ends_cell);
        let mut found = memchr::memmem::find_iter(self.text.as_bytes(), b"\\\"");
        if found.any(|at| is_escape(&self.text[at + 2..])) {
            self.text = self.text.replace("\\\"", "\"\"").into();
        }
    }
}

/// Of the marks that split most of the early rows and set numbers apart, the one that makes the most
/// rows equally long, and then sets the most digits apart. Blanks separate cells where no mark does.
fn likeliest_delimiter(text: &str) -> u8 {
    let score = |mark| {
        let (mut digits, mut split, mut lengths) = (0, 0, [0; EARLY + 1]);
        for row in early(rows(text, mark)) {
            let cells: Vec<_> = row.cells().take(EARLY).collect();
            let numbers = Vec::from_iter(cells.iter().copied().filter(|cell| is_cost(cell)));
            // Blanks also split a name such as "Project 7".
            if cells.len() > 1 && (mark != b' ' || 2 * numbers.len() >= cells.len()) {
                digits += numbers.concat().bytes().filter(u8::is_ascii_digit).count();
                (split, lengths[cells.len()]) = (split + 1, lengths[cells.len()] + 1);
            }
        }
        let even = lengths.into_iter().max().filter(|_| digits > 0);
        ((even, digits, split), mark)
    };
    // The last wins a tie: a file split by any other mark may hold commas in its numbers.
    let is_present = |mark: &u8| text.as_bytes()[..text.len().min(1 << 18)].contains(mark);
    let scores = Vec::from_iter(b",|;\t".iter().copied().filter(is_present).map(score));
    let most = scores.iter().map(|(score, _)| score.2).max().unwrap_or(0);
    let common = scores.into_iter().filter(|(score, _)| 2 * score.2 > most);
    let last_line = text.trim_end().rsplit('\n').next().unwrap_or("");
    let is_usual = |split: usize, mark: u8| {
        2 * split >= early(rows(text, mark)).len() || last_line.contains(char::from(mark))
    };
    let is_decimal = |word: &str| is_cost(word) && word.trim_matches(',') == word;
    match common.max_by_key(|&((even, digits, split), _)| (even, digits, even.map_or(split, |_| 0)))
    {
        Some(((_, 0, _), _)) if 2 * score(b' ').0.2 >= most => b' ',
        Some((_, b','))
            if last_line.trim().contains(' ') && last_line.split_whitespace().all(is_decimal) =>
        {
            b' '
        }
        Some(((.., split), mark)) if is_usual(split, mark) => mark,
        _ => b' ',
    }
}

/// A printed table whose labels hold blanks, with a tab for each wider gap.
fn in_columns(text: &str) -> Option<String> {
    // The header may be `slack` cells short.
    let is_even = |text, delimiter, slack| {
        let rows = rows(text, delimiter).filter(|row| !row.is_remark());
        let lengths = rows.take(EARLY).map(Row::len);
        let lengths = Vec::from_iter(lengths.filter(|&length| length > 1));
        let is_full = |length| Some(&length) == lengths.last();
        let starts_well = |&first: &usize| is_full(first) || is_full(first + slack);
        lengths.first().is_some_and(starts_well) && lengths[1..].iter().copied().all(is_full)
    };
    if is_even(text, b' ', 1) || text.split_whitespace().take(EARLY).all(is_cost) {
        return None;
    }
    // A minus takes the place of a blank.
    let (mut columns, spaced) = (String::new(), text.replace(" -", "  -"));
    for (index, piece) in spaced.lines().flat_map(|line| (0..).zip(line.split("  "))) {
        if index == 0 || !piece.trim().is_empty() {
            columns.extend([if index == 0 { "\n" } else { "\t" }, piece]);
        }
    }
    let is_split = rows(&columns, b'\t').next()?.filled().count() > 1;
    (is_split && is_even(&columns, b'\t', 0)).then(|| columns[1..].into())
}

/// The rows of a list of lists, as JSON, Python and NumPy write a matrix.
fn without_brackets(text: &str) -> Option<String> {
    let list = text.trim().trim_start_matches("array(");
    let inner = list.strip_prefix('[')?.trim_end_matches(')');
    let mut rows = text[..text.len() - text.trim_start().len()].to_owned();
    for (index, piece) in inner.strip_suffix(']')?.split_terminator(']').enumerate() {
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
