//! Numbers as spreadsheets show them: `1.234,50 €`, `$1,200`, `(5)`, `45%`.
//!
//! `1,234` and `1.234` can each be read in two ways. The file's other numbers decide, then its
//! delimiter; where neither does, the cell is refused.

use super::dialect::Table;
use super::notes::Notes;
use crate::base::{Decimal, NumberError, ParseError, quoted};
use crate::parser::draft::{Draft, is_infinite};

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Reads the cells of one table. Each pair is for the point and then the comma.
#[derive(Default)]
pub(super) struct Numbers {
    pub(super) draft: Draft,
    /// Whether some cell can be read only with this as its decimal mark.
    evidence: [bool; 2],
    /// Whether some cell can be read with this as its decimal mark or between thousands.
    doubts: [bool; 2],
    /// Whether it is the decimal mark of such a cell; `None` if nothing tells.
    is_decimal: [Option<bool>; 2],
    currencies: Vec<char>,
}

impl Numbers {
    /// Runs `read` with every doubtful mark as a decimal mark, and again if the file then shows
    /// that to be wrong.
    pub(super) fn settle<T>(
        table: &Table,
        decimals: Option<u32>,
        read: impl Fn(&mut Self) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let start = |is_decimal| Self {
            draft: Draft::new(decimals),
            is_decimal,
            ..Self::default()
        };
        let mut numbers = start([Some(true); 2]);
        let result = read(&mut numbers);
        let is_decimal = [0, 1].map(|mark| match numbers.evidence {
            [false, false] => ((table.delimiter == b';') == (mark == 1)).then_some(true),
            [true, true] => None,
            evidence => Some(evidence[mark]),
        });
        if (0..2).all(|mark| !numbers.doubts[mark] || is_decimal[mark] == Some(true)) {
            return result;
        }
        drop((result, numbers));
        read(&mut start(is_decimal))
    }

    /// The number in `cell`, which messages call `what`.
    #[inline]
    pub(super) fn number(&mut self, what: &str, cell: &str) -> Result<Decimal, String> {
        match self.short(cell).and_then(|number| self.draft.admit(number)) {
            Some(number) => Ok(number),
            None => self
                .plain(cell)
                .and_then(|text| self.draft.number(what, &text)),
        }
    }

    /// As [`Draft::capacity`]. An empty cell is unlimited too.
    #[inline]
    pub(super) fn capacity(
        &mut self,
        cell: &str,
        lower: Decimal,
    ) -> Result<Option<Decimal>, String> {
        match self
            .short(cell)
            .filter(|number| !number.is_negative())
            .and_then(|number| self.draft.admit(number))
        {
            None if cell.is_empty() || is_infinite(cell) => Ok(None),
            None => self
                .plain(cell)
                .and_then(|text| self.draft.capacity(&text, lower)),
            capacity => Ok(capacity),
        }
    }

    /// The usual cell, which has no ornament and at most a decimal mark.
    #[inline]
    fn short(&mut self, cell: &str) -> Option<Decimal> {
        let (number, mark) = Decimal::parse_short(cell, b",.")?;
        let Some(mark) = mark.map(|mark| usize::from(mark == b',')) else {
            return Some(number);
        };
        let is_doubtful = matches!(
            cell.trim_start_matches(['-', '+']).as_bytes(),
            [b'1'..=b'9', rest @ .., b'.' | b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'] if rest.len() < 3
        );
        self.doubts[mark] |= is_doubtful;
        self.evidence[mark] |= !is_doubtful;
        (!is_doubtful || self.is_decimal[mark] == Some(true)).then_some(number)
    }

    /// The number in `cell` as [`Decimal::parse`] reads it. Other text comes back unchanged.
    pub(super) fn plain(&mut self, cell: &str) -> Result<String, String> {
        let currency = cell
            .chars()
            .find(|sign| CURRENCIES.contains(sign) && !self.currencies.contains(sign));
        self.currencies.extend(currency);
        let (mark, mut readings) = (usize::from(cell.contains(',')), readings(cell));
        let chosen = match &readings {
            [point, comma] if point == comma => 0,
            [Some(_), Some(_)] => {
                self.doubts[mark] = true;
                mark ^ usize::from(!self.is_decimal[mark].ok_or_else(|| two_ways(cell))?)
            }
            [point, _] => {
                self.evidence[usize::from(point.is_none())] = true;
                usize::from(point.is_none())
            }
        };
        Ok(readings[chosen].take().unwrap_or_else(|| cell.into()))
    }

    pub(super) fn mixed_currencies(&self) -> Option<String> {
        Some(format!(
            "{} and {}",
            self.currencies.first()?,
            self.currencies.get(1)?
        ))
    }

    /// The draft, with a word on any mix of currencies.
    pub(super) fn finish(&mut self, notes: &mut Notes) -> Draft {
        if let Some(mix) = self.mixed_currencies() {
            notes.clauses.push(format!("{mix} taken as equal"));
            notes.warn(
                None,
                format!("the numbers mix {mix}, which are taken as equal"),
            );
        }
        std::mem::take(&mut self.draft)
    }
}

/// Without the mark, or with a fourth digit after it, there is no doubt.
fn two_ways(cell: &str) -> String {
    let number = cell.trim_end_matches(|mark: char| !mark.is_ascii_digit());
    let [whole, decimal] = [
        cell.replace(['.', ','], ""),
        cell.replace(number, &format!("{number}0")),
    ];
    let [cell, whole, decimal] = [cell, &whole, &decimal].map(quoted);
    format!("{cell} can be read in two ways: write {whole} or {decimal}")
}

/// Whether `cell` is a number in any of these spellings, or a word for infinity.
pub(in crate::parser) fn is_cost(cell: &str) -> bool {
    Decimal::parse_short(cell, b".,").is_some()
        || is_infinite(cell.trim_start_matches('-'))
        || !cell.starts_with(char::is_alphabetic) && readings(cell).iter().any(Option::is_some)
}

pub(super) fn is_whole(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Roughly the number in `cell`, to tell totals from costs; 0 if there is none.
pub(super) fn roughly(cell: &str, delimiter: u8) -> f64 {
    let mut readings = match cell.parse() {
        Ok(number) if delimiter != b';' => return number,
        _ => readings(cell),
    };
    readings.rotate_left(usize::from(delimiter == b';'));
    let number = readings.iter().flatten().find_map(|text| text.parse().ok());
    number.unwrap_or(0.0)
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
        let is_number = Decimal::parse(&number).err() != Some(NumberError::Malformed);
        (is_grouped(&groups) && !number.starts_with(['-', '+']) && is_number)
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
