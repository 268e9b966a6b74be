//! Finds a file's delimiter, and rewrites the tables that are not quite CSV.

use std::io::Read;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::rows::{Row, Rows};
use crate::base::ParseError;
use crate::parser::Text;

/// By preference: a file split by any other mark may hold commas in its numbers.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// How many rows may decide the delimiter, or come before a header.
pub(super) const EARLY_ROWS: usize = 100;

/// The whole text, since its layout and its decimal mark may show only at the end.
pub(super) struct Table {
    text: String,
    pub(super) delimiter: u8,
}

impl Table {
    /// Takes the delimiter under which some early row `is_header`, or else the one that most
    /// rows have. Blanks separate the cells of a file that has none.
    pub(super) fn read(
        mut source: Text<impl Read>,
        is_header: impl Fn(&Row) -> bool,
    ) -> Result<Self, ParseError> {
        let mut text = String::new();
        source.read_to_string(&mut text)?;
        // An accent can be saved in two ways, and a name must be one node either way.
        if !text.is_ascii() && !is_nfc(&text) {
            text = text.nfc().collect();
        }
        text = without_brackets(&text).unwrap_or(text);
        let delimiter = take_hint(&mut text).or_else(|| likeliest_delimiter(&text, is_header));
        let text = match delimiter {
            None => with_single_blanks(&text),
            Some(delimiter) if text.contains(" \"") => with_tight_quotes(&text, delimiter.into()),
            Some(_) => text,
        };
        let delimiter = delimiter.unwrap_or(b' ');
        Ok(Self { text, delimiter })
    }

    pub(super) fn rows(&self) -> Rows<'_> {
        Rows::new(&self.text, self.delimiter)
    }

    /// `header` with each title above the cells that it heads.
    pub(super) fn aligned(&self, mut header: Row) -> Result<Row, ParseError> {
        // NumPy writes a header as a comment. R and pandas write none above their row numbers.
        if self.delimiter == b' ' && header.cell(0) == "#" {
            header = header.with_cells(header.cells().skip(1));
        }
        // With commas, a cell too many is more likely a decimal comma.
        if self.delimiter != b',' && has_row_numbers(self.rows(), &header)? {
            header = header.with_cells([""].into_iter().chain(header.cells()));
        }
        Ok(header)
    }
}

/// Whether every row below `header` has one cell more, the first of which count up from 0 or 1.
fn has_row_numbers(mut rows: Rows, header: &Row) -> Result<bool, ParseError> {
    let mut last: Option<u64> = None;
    while let Some(row) = rows.next()? {
        if row.line > header.line {
            let follows = |&number: &u64| last.map_or(number <= 1, |last| number == last + 1);
            last = row.cell(0).parse().ok().filter(follows);
            if last.is_none() || row.len() != header.len() + 1 || row.cell(header.len()).is_empty()
            {
                return Ok(false);
            }
        }
    }
    Ok(last.is_some())
}

/// Removes Excel's `sep=;`. Its line end stays, so that lines keep their numbers.
fn take_hint(text: &mut String) -> Option<u8> {
    let &[ref key @ .., delimiter, b'\n'] = text.as_bytes().first_chunk::<6>()? else {
        return None;
    };
    key.eq_ignore_ascii_case(b"sep=").then(|| {
        text.drain(..5);
        delimiter
    })
}

fn likeliest_delimiter(text: &str, is_header: impl Fn(&Row) -> bool) -> Option<u8> {
    let (mut splits, mut sampled) = ([0; DELIMITERS.len()], 0);
    for (delimiter, split) in DELIMITERS.into_iter().zip(&mut splits) {
        let (mut rows, mut count) = (Rows::new(text, delimiter), 0);
        while count < EARLY_ROWS
            && let Ok(Some(row)) = rows.next()
        {
            if is_header(row) {
                return Some(delimiter);
            }
            *split += usize::from(row.len() > 1);
            count += 1;
        }
        sampled = sampled.max(count);
    }
    let most = splits.into_iter().max()?;
    let last_line = text.trim_end().rsplit('\n').next()?;
    if 2 * most < sampled && !last_line.bytes().any(|byte| DELIMITERS.contains(&byte)) {
        return None;
    }
    let common = splits.iter().position(|&split| 2 * split > most)?;
    Some(DELIMITERS[common])
}

fn with_single_blanks(text: &str) -> String {
    let tidy = |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    text.lines().map(tidy).collect()
}

/// Drops the blanks before a cell's opening quotation mark, which would make the mark text.
fn with_tight_quotes(text: &str, delimiter: char) -> String {
    let mut tight = String::with_capacity(text.len());
    let mut is_quoted = false;
    for character in text.chars() {
        if character == '"' {
            let before = tight.trim_end_matches(' ');
            let opens = !is_quoted && (before.is_empty() || before.ends_with([delimiter, '\n']));
            if opens && delimiter != ' ' {
                tight.truncate(before.len());
            }
            // Within quotes, a doubled mark closes them and opens them again.
            is_quoted = opens || !is_quoted && tight.ends_with('"');
        }
        tight.push(character);
    }
    tight
}

/// The rows of a list of lists, as JSON, Python and NumPy write a matrix.
fn without_brackets(text: &str) -> Option<String> {
    let (before, inner) = text.split_once('[')?;
    let inner = inner.trim_end().strip_suffix(']')?;
    if !before.trim().is_empty() || !inner.trim_start().starts_with('[') {
        return None;
    }
    let mut rows = before.to_owned();
    for piece in inner.split_terminator(']') {
        let (gap, cells) = piece.split_once('[').unwrap_or((piece, ""));
        if gap.contains(|mark: char| mark != ',' && !mark.is_whitespace()) {
            return None;
        }
        // Rows that start lines of their own keep their numbers.
        let line_ends = gap.matches('\n').count();
        rows += &"\n".repeat(line_ends.max(usize::from(rows.len() > before.len())));
        rows += &cells.replace('\n', " ");
    }
    Some(rows)
}
