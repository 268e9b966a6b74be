//! Finds a file's delimiter, and rewrites the tables that are not quite CSV.

use std::borrow::Cow;

use itertools::Itertools;
use regex::regex;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{EARLY, Notes, Row, is_cost, is_word, rows};
use crate::base::ParseError;
use crate::parser::Text;
use crate::problem::Question;

/// The whole text, since its layout and its decimal mark may show only at the end.
pub(crate) struct Table<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) delimiter: u8,
    pub(super) question: &'a Question,
    /// What there is to say of the sheet and the encoding.
    pub(super) notes: Notes,
}

impl<'a> Table<'a> {
    /// Reads to the end of `file`, and consumes nothing.
    pub fn read(file: &'a mut Text<'_>, question: &'a Question) -> Result<Self, ParseError> {
        file.read_all(None)?;
        let whole = str::from_utf8(file.buffered()).map_err(std::io::Error::other)?;
        // Excel's `sep=;`. Its line end stays, so that lines keep their numbers.
        let stated = (regex!("^(?i-u:sep)=[\t -~]\n").find(whole)).map(|_| whole.as_bytes()[4]);
        let rest = &whole[stated.map_or(0, |_| 5)..];
        let mut text = without_brackets(rest).map_or(rest.into(), Cow::from);
        let known = stated.or(file.sheet.as_ref().map(|_| b','));
        let mut delimiter = known.unwrap_or_else(|| likeliest_delimiter(&text));
        if let Some(columns) = (delimiter == b' ').then(|| in_columns(&text)).flatten() {
            (text, delimiter) = (columns.into(), b'\t');
        }
        // An accent can be saved in two ways, and a name must be one node either way.
        if !file.is_ascii && !is_nfc(&text) {
            text = text.nfc().collect();
        }
        let has_quotes = memchr::memchr(b'"', text.as_bytes()).is_some();
        // R writes `\"`. One that cannot end a cell, or be half of a doubled mark, shows that.
        if has_quotes && regex!(r#"\\"([^",;|\t\n]|"([,;|\t\n ]|$))"#).is_match(&text) {
            text = text.replace("\\\"", "\"\"").into();
        }
        if has_quotes && let Some(row) = rows(&text, delimiter).find(Row::has_stray_quote) {
            return Err(row.error("a quotation mark is never closed"));
        }
        Ok(Self {
            text,
            delimiter,
            question,
            notes: Notes::on(file, whole),
        })
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        rows(&self.text, self.delimiter)
    }
}

/// Of the marks that split most rows and set numbers apart, the one that makes the most rows equally
/// long, and then sets the most digits apart. Blanks separate cells where no mark does.
fn likeliest_delimiter(text: &str) -> u8 {
    let is_data = |line: &&str| !line.starts_with('#') && !line.contains("dtype: ");
    let last = text.trim_end().rsplit('\n').find(is_data).unwrap_or("");
    let score = |mark: u8| {
        let early = rows(text, mark).take(EARLY);
        let (split, lone): (Vec<_>, Vec<_>) = early.partition(|row| row.len() > 1);
        let cells = split.iter().flat_map(|row| row.cells().take(EARLY / 5));
        let digits = cells.filter(|cell| is_cost(cell)).flat_map(str::bytes);
        let digits = digits.filter(u8::is_ascii_digit).count();
        let even = itertools::max(split.iter().counts_by(|row| row.len()).into_values())?;
        let is_usual = split.len() >= lone.len() || last.as_bytes().contains(&mark);
        is_usual.then_some(((digits > 0, even, digits), mark))
    };
    let words = Vec::from_iter(last.split(' ').filter(|word| !word.is_empty()));
    let is_number = |word: &&&str| !is_word(word) && word.trim_matches(',') == **word;
    let numbers = words.iter().filter(is_number).count();
    // The last wins a tie: a file split by any other mark may hold commas in its numbers.
    match ",|;\t".bytes().filter_map(score).max_by_key(|it| it.0) {
        Some((_, b',')) if numbers == words.len().max(2) => b' ',
        Some(((has_numbers, ..), mark)) if has_numbers || 2 * numbers <= words.len() => mark,
        _ => b' ',
    }
}

/// A printed table whose labels hold blanks, with a tab for each wider gap.
fn in_columns(text: &str) -> Option<String> {
    // The header may be `slack` cells short.
    let is_even = |text, delimiter, slack| {
        let rows = rows(text, delimiter).filter(|row| !row.is_remark() && row.len() > 1);
        let lengths = Vec::from_iter(rows.take(EARLY).map(Row::len).dedup());
        lengths.len() == 1 || matches!(lengths[..], [first, rest] if first + slack == rest)
    };
    let is_plain = is_even(text, b' ', 1) || text.split_whitespace().take(EARLY).all(is_cost);
    // A minus takes the place of a blank.
    let columns = (!is_plain).then(|| regex!(" +(-)|  +([^ \n])").replace_all(text, "\t$1$2"))?;
    let is_split = rows(&columns, b'\t').next()?.filled().count() > 1;
    (is_split && is_even(&columns, b'\t', 0)).then(|| columns.to_string())
}

/// The rows of a list of lists, as JSON, Python and NumPy write a matrix.
fn without_brackets(text: &str) -> Option<String> {
    let list = regex!(r"^[\n ]*(array\()?\[([\t\n ,]*\[[^\[\]]*\])*[\t\n ,]*\]\)?[\n ]*$");
    let mut rows = String::new();
    for piece in list.find(text)?.as_str().split(']') {
        let (gap, cells) = piece.rsplit_once('[').unwrap_or_default();
        // Rows that start lines of their own keep their numbers.
        rows += &"\n".repeat(gap.matches('\n').count().max(rows.len().min(1)));
        rows += &cells.replace('\n', " ");
    }
    Some(rows)
}
