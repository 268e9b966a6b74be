//! Numbers as spreadsheets show them: `1.234,50 €`, `$1,200`, `(5)`, `45%`.
//!
//! `1,234` and `1.234` can each be read in two ways. The file's other numbers decide, then its
//! delimiter; where neither does, the cell is refused.

use std::cell::LazyCell;

use foldhash::HashSet;
use itertools::Itertools;
use regex::regex;

use super::{EARLY, Row, Table};
use crate::base::{Decimal, Diagnostic, quoted};
use crate::parser::draft::{Draft, is_infinite};

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];

/// Reads the cells of one table.
pub(super) struct Numbers<'a> {
    pub(super) table: &'a Table<'a>,
    pub(super) draft: Draft,
    pub(super) currencies: Vec<char>,
    /// The decimal marks that the cells show: none, one or both.
    marks: LazyCell<Vec<u8>, Box<dyn FnOnce() -> Vec<u8> + 'a>>,
}

impl<'a> Numbers<'a> {
    /// For the `columns` from line `start` on. Names and titles tell nothing of the decimal mark.
    pub(super) fn new(table: &'a Table, start: u64, columns: &[usize]) -> Self {
        let columns = HashSet::from_iter(columns.iter().copied());
        let rows = (table.rows()).filter(move |row| row.line >= start && !row.is_remark());
        let marks = rows.flat_map(Row::filled).filter_map(move |(at, cell)| {
            let tells = columns.contains(&at) && cell.contains(['.', ',']) && !is_doubtful(cell);
            let [point, comma] = tells.then(|| readings(cell))?;
            point.map(|_| b'.').xor(comma.map(|_| b','))
        });
        Self {
            table,
            draft: Draft::new(table.question.decimals),
            currencies: Vec::new(),
            marks: LazyCell::new(Box::new(|| marks.take(EARLY).unique().collect())),
        }
    }

    /// The number in `cell`, which messages call `what`.
    #[inline(always)]
    pub(super) fn number(&mut self, what: &str, cell: &str) -> Result<Decimal, Diagnostic> {
        if let Some((short, mark)) = Decimal::parse_short(cell, b",.")
            && (!is_doubtful(cell) || self.decimal_mark(cell).ok() == mark)
            && let Some(number) = self.draft.admit(short)
        {
            return Ok(number);
        }
        (self.plain(cell)).and_then(|text| self.draft.number(what, &text))
    }

    /// The number in `cell` as [`Decimal::parse`] reads it. Other text comes back unchanged.
    pub(super) fn plain(&mut self, cell: &str) -> Result<String, Diagnostic> {
        let is_new = |sign: &char| CURRENCIES.contains(sign) && !self.currencies.contains(sign);
        self.currencies.extend(cell.chars().find(is_new));
        Ok(match readings(cell) {
            [Some(point), Some(comma)] if point == comma => point,
            [Some(_), Some(comma)] if self.decimal_mark(cell)? == b',' => comma,
            [point, comma] => point.or(comma).unwrap_or_else(|| cell.into()),
        })
    }

    /// For a `cell` that can be read in two ways.
    fn decimal_mark(&self, cell: &str) -> Result<u8, Diagnostic> {
        let usual = [b'.', b','][usize::from(self.table.delimiter == b';')];
        let is_usual = self.marks.is_empty() && cell.as_bytes().contains(&usual);
        let shown = self.marks.iter().copied().exactly_one().ok();
        shown.or(is_usual.then_some(usual)).ok_or_else(|| {
            let whole = quoted(&cell.replace(['.', ','], ""));
            let [cell, decimal] = [cell, &regex!("[.,]...").replace(cell, "${0}0")].map(quoted);
            format!("{cell} can be read in two ways: write {whole} or {decimal}").into()
        })
    }
}

/// Whether a plain number has up to three digits before its mark, and three after.
#[inline(always)]
fn is_doubtful(cell: &str) -> bool {
    let ([b'+' | b'-', unsigned @ ..] | unsigned) = cell.as_bytes();
    matches!(unsigned, [b'1'..=b'9', more @ .., b'.' | b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']
        if more.len() < 3 && more.iter().all(u8::is_ascii_digit))
}

/// Whether `cell` is a number in any of these spellings, or a word for infinity.
pub(crate) fn is_cost(cell: &str) -> bool {
    Decimal::parse_short(cell, b".,").is_some()
        || is_infinite(cell.trim_start_matches('-'))
        || !cell.starts_with(char::is_alphabetic) && readings(cell) != [None, None]
}

/// Whether `cell` is text, and not a number or what programs write for one that they lack.
pub(super) fn is_word(cell: &str) -> bool {
    !is_cost(cell) && !regex!("^((?i-u:-?nan|#?n/a|<?na>?|null|none)|-|#.*[!?])?$").is_match(cell)
}

/// `NA` stands where a number would, unless it is one of several labels.
pub(super) fn has_number(row: Row) -> bool {
    row.cells().any(is_cost) || row.cells().contains(&"NA") && !row.cells().skip(1).any(is_word)
}

/// Roughly the numbers in `cells`, as a `row` of their table spells them; NaN where there is none.
pub(super) fn roughly(cells: &[&str], row: Option<&Row>) -> Vec<f64> {
    let number = |cell: &&str| match readings(cell) {
        [_, Some(text)] if row.is_some_and(|it| it.delimiter == b';') => text.parse().ok(),
        [point, comma] => point.or(comma)?.parse().ok(),
    };
    Vec::from_iter(cells.iter().map(|it| number(it).unwrap_or(f64::NAN)))
}

/// The plain number if the decimal mark is a point, and if it is a comma.
fn readings(cell: &str) -> [Option<String>; 2] {
    let is_ornament = |mark: char| mark.is_whitespace() || CURRENCIES.contains(&mark);
    let (bare, exponent) = match cell.trim_start_matches('\'').trim_matches(is_ornament) {
        // Excel's accounting format shows zero as a dash beside the currency sign.
        "-" if cell.contains(CURRENCIES) => ("0", ""),
        share if share.ends_with('%') => (&share[..share.len() - 1], "e-2"),
        bare => (bare, ""),
    };
    let negated = bare.strip_prefix(['-', '\u{2212}', '\u{2013}']);
    let negated = negated.or_else(|| bare.strip_prefix('(')?.strip_suffix(')'));
    let unsigned = negated.or(bare.strip_prefix('+')).unwrap_or(bare);
    let (unsigned, sign) = (unsigned.trim_matches(is_ornament), negated.map(|_| "-"));
    // Digits in no groups, in thousands, or in the lakhs and crores of India.
    let form =
        regex!(r"(?i-u)^((\d+|[1-9]\d?\d?((,\d\d)*|(,\d{3})*),\d{3})(\.\d*)?|\.\d+)(e[+-]?\d+)?$");
    [['.', ','], [',', '.']].map(|[decimal, group]| {
        let groups = unsigned.split([group, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']);
        let text = groups.map(|it| it.replace(decimal, ".")).join(",") + exponent;
        (form.is_match(&text)).then(|| sign.unwrap_or("").to_owned() + &text.replace(',', ""))
    })
}
