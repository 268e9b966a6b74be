//! Numbers as spreadsheets show them: `1.234,50 €`, `$1,200`, `(5)`, `45%`.
//!
//! `1,234` and `1.234` can each be read in two ways. The file's other numbers decide, then its
//! delimiter; where neither does, the cell is refused.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::dialect::Table;
use crate::base::{Decimal, NumberError, quoted};

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Turns the cells of one table into plain numbers.
pub(super) struct Numbers<'a> {
    table: &'a Table,
    /// The columns that hold numbers; `None` for all.
    columns: Option<Vec<usize>>,
    /// Whether some cell can be read only with a decimal point, and some only with a comma.
    evidence: OnceCell<[bool; 2]>,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(table: &'a Table, columns: Option<Vec<usize>>) -> Self {
        Self {
            table,
            columns,
            evidence: OnceCell::new(),
        }
    }

    /// The number in `cell` as [`Decimal::parse`] reads it. Other text comes back unchanged.
    pub(super) fn plain<'c>(&self, cell: &'c str) -> Result<Cow<'c, str>, String> {
        if is_plain(cell) {
            return Ok(cell.into());
        }
        Ok(match readings(cell) {
            [None, None] => cell.into(),
            [Some(only), None] | [None, Some(only)] => only.into(),
            [Some(point), Some(comma)] if point == comma => point.into(),
            [Some(point), Some(comma)] => {
                match (self.evidence(), self.table.delimiter, cell.contains(',')) {
                    ([true, false], ..) => point.into(),
                    ([false, true], ..) | ([false, false], b';', true) => comma.into(),
                    ([false, false], delimiter, false) if delimiter != b';' => point.into(),
                    _ => {
                        // Without the mark, or with a fourth digit after it, there is no doubt.
                        let (number, unit) = cell.split_at(
                            cell.rfind(|mark: char| mark.is_ascii_digit())
                                .map_or(0, |last| last + 1),
                        );
                        return Err(format!(
                            "{} can be read in two ways: write {} or {}",
                            quoted(cell),
                            quoted(&cell.replace(['.', ','], "")),
                            quoted(&format!("{number}0{unit}"))
                        ));
                    }
                }
            }
        })
    }

    fn evidence(&self) -> [bool; 2] {
        *self.evidence.get_or_init(|| {
            let (mut seen, mut rows) = ([false; 2], self.table.rows());
            while let Ok(Some(row)) = rows.next() {
                let counts = |column| {
                    self.columns
                        .as_ref()
                        .is_none_or(|columns| columns.contains(&column))
                };
                for (_, cell) in row
                    .filled()
                    .filter(|&(column, cell)| counts(column) && cell.contains(['.', ',']))
                {
                    let [point, comma] = if is_plain(cell) {
                        [true, false]
                    } else {
                        readings(cell).map(|reading| reading.is_some())
                    };
                    seen = [seen[0] || point && !comma, seen[1] || comma && !point];
                }
            }
            seen
        })
    }
}

/// Whether `cell` is a number in any of these spellings.
pub(super) fn is_number(cell: &str) -> bool {
    is_decimal(cell) || readings(cell).iter().any(Option::is_some)
}

fn is_decimal(text: &str) -> bool {
    Decimal::parse(text).err() != Some(NumberError::Malformed)
}

/// A quick test for the usual cell, which needs no change: no ornament, and no point that could
/// separate thousands.
fn is_plain(cell: &str) -> bool {
    let bytes = cell.as_bytes();
    bytes
        .iter()
        .all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.'))
        && !matches!(bytes, [.., b'.', _, _, _])
}

/// The plain number if the decimal mark is a point, and if it is a comma.
fn readings(cell: &str) -> [Option<String>; 2] {
    let is_ornament = |mark: char| mark.is_whitespace() || CURRENCIES.contains(&mark);
    let bare = cell.trim_start_matches('\'').trim_matches(is_ornament);
    // Excel's accounting format shows zero as a dash beside the currency sign.
    if bare == "-" && cell.contains(CURRENCIES) {
        return [Some("0".into()), Some("0".into())];
    }
    let (cell, exponent) = bare
        .strip_suffix('%')
        .map_or((bare, ""), |share| (share.trim_end(), "e-2"));
    let negated = cell
        .strip_prefix(['-', '\u{2212}', '\u{2013}'])
        .or_else(|| cell.strip_prefix('(')?.strip_suffix(')'));
    let unsigned = negated
        .unwrap_or(cell.strip_prefix('+').unwrap_or(cell))
        .trim_matches(is_ornament);
    let sign = if negated.is_some() { "-" } else { "" };
    [('.', ','), (',', '.')].map(|(decimal_mark, group_mark)| {
        let (whole, fraction) = unsigned
            .split_once(decimal_mark)
            .map_or((unsigned, None), |(whole, rest)| (whole, Some(rest)));
        let groups: Vec<&str> = whole
            .split(|mark| mark == group_mark || GROUP_MARKS.contains(&mark))
            .collect();
        let mut number = groups.concat();
        number.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
        number += exponent;
        (is_grouped(&groups) && !number.starts_with(['-', '+']) && is_decimal(&number))
            .then(|| format!("{sign}{number}"))
    })
}

/// Thousands, or the lakhs and crores of India.
fn is_grouped(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else {
        return true;
    };
    groups
        .iter()
        .all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && [2, 3]
            .iter()
            .any(|&length| middle.iter().all(|group| group.len() == length))
        && last.len() == 3
}
