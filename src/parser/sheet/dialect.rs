//! Finds a file's delimiter, and rewrites the tables that are not quite CSV.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{CellKind, Content, EARLY, EVERYTHING, Row, Rows, Sheet, is_number, is_word};
use crate::base::Diagnostic;

impl<'a> Sheet<'a> {
    /// The cells of a whole text file. Every line keeps its number.
    pub(crate) fn of_text(whole: &'a str) -> Result<Self, Diagnostic> {
        let (stated, rest) = match whole.as_bytes() {
            // Excel's `sep=;`.
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', mark, b'\n', ..] if *mark != b'\n' => {
                (Some(*mark), &whole[5..])
            }
            _ => (None, whole),
        };
        let mut text = without_brackets(rest).map_or(rest.into(), Cow::from);
        let mut delimiter = stated.unwrap_or_else(|| likeliest_delimiter(&text));
        if let Some(columns) = (delimiter == b' ').then(|| in_columns(&text)).flatten() {
            (text, delimiter) = (columns.into(), b'\t');
        }
        // An accent can be saved in two ways, and a name must be one node either way.
        if !text.is_ascii() && !is_nfc(&text) {
            text = text.nfc().collect();
        }
        if memchr::memchr(b'"', text.as_bytes()).is_some() {
            if escapes_quotes(&text) {
                text = text.replace("\\\"", "\"\"").into();
            }
            if let Some(row) = rows(&text, delimiter).find(|&row| has_stray_quote(row)) {
                let fault = Diagnostic::from("a quotation mark is never closed");
                return Err(fault.on_line(Some(u64::from(row.index) + 1)));
            }
        }
        let content = Content::Text { text, delimiter };
        Ok(Self { name: "", content })
    }

    /// A copy of the `whole` text of a file other than the problem's own.
    pub(crate) fn of_file(name: &'a str, whole: &str) -> Result<Self, Diagnostic> {
        let content = match Sheet::of_text(whole)
            .map_err(|cause| cause.in_file(name))?
            .content
        {
            Content::Text { text, delimiter } => Content::Text {
                text: text.into_owned().into(),
                delimiter,
            },
            Content::Stored(stored) => Content::Stored(Cow::Owned(stored.into_owned())),
        };
        Ok(Self { name, content })
    }
}

fn rows(text: &str, delimiter: u8) -> Rows<'_> {
    Rows::of_text(text, delimiter, EVERYTHING)
}

/// How well a mark splits the first rows. The fields count in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    sets_numbers_apart: bool,
    rows_of_one_length: usize,
    digits_set_apart: usize,
}

/// `None` unless `mark` splits most rows, or the last.
fn fit(text: &str, mark: u8, last_line: &str) -> Option<Fit> {
    let (mut lengths, mut unsplit, mut digits) = (Vec::new(), 0, 0);
    for row in rows(text, mark).take(EARLY) {
        if row.written() == 1 {
            unsplit += 1;
            continue;
        }
        lengths.push(row.written());
        for cell in row.texts(EARLY / 5) {
            if CellKind::of(cell).is_numeric() {
                digits += cell.bytes().filter(u8::is_ascii_digit).count();
            }
        }
    }
    let equals = |length| lengths.iter().filter(|&other| other == length).count();
    let rows_of_one_length = lengths.iter().map(equals).max()?;
    (lengths.len() >= unsplit || last_line.as_bytes().contains(&mark)).then_some(Fit {
        sets_numbers_apart: digits > 0,
        rows_of_one_length,
        digits_set_apart: digits,
    })
}

/// The mark that fits best. Blanks separate cells where no mark does.
fn likeliest_delimiter(text: &str) -> u8 {
    let is_data = |line: &&str| !line.starts_with('#') && !line.contains("dtype: ");
    let last_line = text.trim_end().rsplit('\n').find(is_data).unwrap_or("");
    let words = Vec::from_iter(last_line.split(' ').filter(|word| !word.is_empty()));
    let is_bare_number = |word: &&&str| !is_word(word) && word.trim_matches(',') == **word;
    let numbers = words.iter().filter(is_bare_number).count();
    // The last wins a tie: a file split by any other mark may hold commas in its numbers.
    let fits = (b",|;\t".iter()).filter_map(|&mark| Some((fit(text, mark, last_line)?, mark)));
    match fits.max_by(|first, second| first.0.cmp(&second.0)) {
        Some((_, b',')) if numbers == words.len().max(2) => b' ',
        Some((_, b'\t')) if pads_with_tabs(text) => b' ',
        Some((fit, mark)) if fit.sets_numbers_apart || 2 * numbers <= words.len() => mark,
        _ => b' ',
    }
}

/// Whether tabs only line up numbers that blanks separate too.
fn pads_with_tabs(text: &str) -> bool {
    let is_run = |cell: &str| is_word(cell) && cell.split_whitespace().all(is_number);
    let mut early = rows(text, b'\t').take(EARLY);
    early.any(|row| row.texts(EARLY).into_iter().any(is_run))
        && text.split_whitespace().take(EARLY).all(is_number)
}

/// A printed table whose labels hold blanks, with a tab for each wider gap.
fn in_columns(text: &str) -> Option<String> {
    // The header may be `slack` cells short.
    let is_even = |text: &str, delimiter: u8, slack: u32| {
        let split = rows(text, delimiter).filter(|row| !row.is_remark() && row.written() > 1);
        let mut lengths = Vec::from_iter(split.take(EARLY).map(Row::written));
        lengths.dedup();
        lengths.len() == 1 || matches!(lengths[..], [first, rest] if first + slack == rest)
    };
    if is_even(text, b' ', 1) || text.split_whitespace().take(EARLY).all(is_number) {
        return None;
    }
    let (mut columns, mut blanks) = (String::with_capacity(text.len()), 0);
    for mark in text.chars() {
        match (mark, blanks) {
            (' ', _) => {
                blanks += 1;
                continue;
            }
            ('\n', _) | (_, 0) => {}
            // A minus takes the place of a blank.
            ('-', _) | (_, 2..) => columns.push('\t'),
            _ => columns.push(' '),
        }
        columns.push(mark);
        blanks = 0;
    }
    let is_split = rows(&columns, b'\t').next()?.filled().count() > 1;
    (is_split && is_even(&columns, b'\t', 0)).then_some(columns)
}

/// The rows of a list of lists, as JSON, Python and NumPy write a matrix.
fn without_brackets(text: &str) -> Option<String> {
    let list = text.trim().trim_end_matches(';');
    let (start, list) = list.split_at(list.bytes().take(EARLY).position(|byte| byte == b'[')?);
    // As in `costs = np.array([[4, 1], [2, 3]])`.
    let call = start.rsplit('=').next().unwrap_or("").trim();
    let list = match call {
        _ if start.contains('\n') => return None,
        "" => list,
        "array(" | "np.array(" => list.strip_suffix(')')?,
        _ => return None,
    };
    let inner = list.strip_prefix('[')?.strip_suffix(']')?;
    let is_gap = |text: &str| text.trim_matches(['\t', '\n', ' ', ',']).is_empty();
    let above = &text[..text.len() - text.trim_start().len()];
    let (mut rows, mut pieces) = ("\n".repeat(above.matches('\n').count()), inner.split(']'));
    pieces.next_back().filter(|rest| is_gap(rest))?;
    for (index, piece) in pieces.enumerate() {
        let (gap, cells) = piece.split_once('[')?;
        if !is_gap(gap) || cells.contains('[') {
            return None;
        }
        // Rows that start lines of their own keep their numbers.
        rows += &"\n".repeat(gap.matches('\n').count().max(index.min(1)));
        rows += &cells.replace('\n', " ");
    }
    Some(rows)
}

/// R writes `\"`. One that cannot end a cell, or be half of a doubled mark, shows that.
fn escapes_quotes(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memmem::find_iter(bytes, b"\\\"").any(|start| match &bytes[start + 2..] {
        [b'"'] => true,
        [b'"', next, ..] => b",;|\t\n ".contains(next),
        [next, ..] => !b",;|\t\n".contains(next),
        [] => false,
    })
}

/// Whether a quotation mark is left open, or swallows rows up to the next one.
fn has_stray_quote(row: Row) -> bool {
    let is_odd = memchr::memchr_iter(b'"', row.text().as_bytes()).count() % 2 == 1;
    let is_stray = |(_, cell): (u32, &str)| {
        let cell = cell.replace("\"\"", "");
        let is_open = cell.starts_with('"') && cell.matches('"').count() == 1;
        is_open
            || cell
                .split_once('\n')
                .is_some_and(|(_, rest)| rest.contains('"'))
    };
    (is_odd || row.text().contains('\n')) && !row.is_remark() && row.filled().any(is_stray)
}
