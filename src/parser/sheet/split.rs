//! Splits delimited text into lines and cells. Cells are borrowed: the `csv` crate copies each one,
//! and knows no runs of blanks.

use memchr::{memchr, memchr2};

/// The length of the row that starts `text`, and whether it holds a quotation mark, without which
/// it is one line.
#[inline(always)]
pub(super) fn row_length(text: &str, delimiter: u8) -> (usize, bool) {
    let bytes = text.as_bytes();
    let quote = if text.starts_with("# ") { b'\n' } else { b'"' };
    let end = memchr2(b'\n', quote, bytes).unwrap_or(bytes.len());
    match bytes.get(end) {
        Some(b'"') => (quoted_row_length(bytes, delimiter), true),
        _ => (end, false),
    }
}

fn quoted_row_length(bytes: &[u8], delimiter: u8) -> usize {
    let mut end = cell_length(bytes, delimiter);
    while bytes.get(end).is_some_and(|&byte| byte != b'\n') {
        end += 1 + cell_length(&bytes[end + 1..], delimiter);
    }
    end
}

/// The first cell of `text` without the blanks and quotes around it, and the text after its
/// delimiter. A quotation mark inside the cell stays doubled.
#[inline(always)]
pub(super) fn first_cell(text: &str, delimiter: u8) -> (&str, Option<&str>) {
    let (cell, rest) = text.split_at(cell_length(text.as_bytes(), delimiter));
    let cell = match cell.as_bytes() {
        [] | [b'#'..=b'~'] | [b'#'..=b'~', .., b'#'..=b'~'] => cell,
        _ => trimmed(cell),
    };
    (cell, rest.get(1..))
}

fn trimmed(cell: &str) -> &str {
    let unquoted = (cell.trim().strip_prefix('"')).and_then(|inner| inner.strip_suffix('"'));
    unquoted.unwrap_or(cell).trim().trim_matches('\u{200b}')
}

#[inline(always)]
fn cell_length(bytes: &[u8], delimiter: u8) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let tab = if delimiter == b' ' { b'\t' } else { b'\n' };
    let is_blank = |&&byte: &&u8| byte == b' ' || byte == b'\t' && byte == tab;
    let mut end = bytes.iter().take_while(is_blank).count();
    // A doubled mark closes the quotes and opens them again.
    while let [b'"', rest @ ..] = &bytes[end..] {
        end += memchr(b'"', rest).map_or(1, |inner| inner + 2);
    }
    // Most cells are shorter than a call to `memchr` pays for, so this searches a word at a time.
    while let Some(&word) = bytes[end..].first_chunk() {
        let matches = |mark: u8| {
            let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(mark));
            differences.wrapping_sub(ONES) & !differences & ONES << 7
        };
        // Only a zero byte borrows, so the lowest bit found is that of the first mark.
        match matches(delimiter) | matches(tab) | matches(b'\n') {
            0 => end += 8,
            found => return end + found.trailing_zeros() as usize / 8,
        }
    }
    let is_end = |&byte: &u8| byte == delimiter || byte == tab || byte == b'\n';
    (bytes[end..].iter().position(is_end)).map_or(bytes.len(), |more| end + more)
}
