//! Numbers as spreadsheets show them: `1.234,50 €`, `$1,200`, `(5)`, `45%`.
//!
//! `1,234` and `1.234` can each be read in two ways. The file's other numbers decide, then its
//! delimiter; where neither does, the cell is refused.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::HashSet;

use super::dialect::Table;
use super::headers::is_among;
use super::notes::Notes;
use crate::base::{Decimal, NumberError, quoted};
use crate::parser::contents::{Contents, Kind};
use crate::parser::draft::{Draft, is_infinite};
use crate::problem::Names;

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Reads the cells of one table.
pub(super) struct Numbers<'a> {
    table: &'a Table<'a>,
    /// The lines and the columns that hold numbers. Names and titles tell nothing of their marks.
    area: (Range<u64>, HashSet<usize>),
    pub(super) draft: Draft,
    pub(super) currencies: Vec<char>,
    /// Whether some cell can be read only with a decimal point, and some only with a comma.
    evidence: OnceCell<[bool; 2]>,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(
        table: &'a Table,
        lines: Range<u64>,
        columns: impl IntoIterator<Item = usize>,
        decimals: Option<u32>,
    ) -> Self {
        Self {
            table,
            area: (lines, columns.into_iter().collect()),
            draft: Draft::new(decimals),
            currencies: Vec::new(),
            evidence: OnceCell::new(),
        }
    }

    /// The number in `cell`, which messages call `what`.
    #[inline(always)]
    pub(super) fn number(&mut self, what: &str, cell: &str) -> Result<Decimal, String> {
        if let Some((short, mark)) = Decimal::parse_short(cell, b",.")
            && (!is_doubtful(cell) || self.decimal_mark(cell) == mark)
            && let Some(number) = self.draft.admit(short)
        {
            return Ok(number);
        }
        let text = self.plain(cell)?;
        self.draft.number(what, &text)
    }

    /// As [`Draft::capacity`]. An empty cell is unlimited too.
    #[inline(always)]
    pub(super) fn limit(&mut self, cell: &str, lower: Decimal) -> Result<Option<Decimal>, String> {
        match cell.as_bytes() {
            [] => Ok(None),
            [b'0'..=b'9', ..] => self.number("capacity", cell).map(Some),
            _ => (self.plain(cell)).and_then(|text| self.draft.capacity(&text, lower)),
        }
    }

    /// The number in `cell` as [`Decimal::parse`] reads it. Other text comes back unchanged.
    pub(super) fn plain(&mut self, cell: &str) -> Result<String, String> {
        let is_new = |sign: &char| CURRENCIES.contains(sign) && !self.currencies.contains(sign);
        self.currencies.extend(cell.chars().find(is_new));
        match readings(cell) {
            [Some(point), Some(comma)] if point != comma => match self.decimal_mark(cell) {
                Some(mark) => Ok(if mark == b'.' { point } else { comma }),
                None => Err(two_ways(cell)),
            },
            [point, comma] => Ok(point.or(comma).unwrap_or_else(|| cell.into())),
        }
    }

    /// For a `cell` that can be read in two ways. The first hundred that cannot are heard.
    fn decimal_mark(&self, cell: &str) -> Option<u8> {
        let evidence = self.evidence.get_or_init(|| {
            let (lines, columns) = &self.area;
            let rows = (self.table.rows()).filter(|it| lines.contains(&it.line) && !it.is_remark());
            let cells = rows.flat_map(|row| row.filled());
            let cells =
                cells.filter_map(|(column, cell)| columns.contains(&column).then_some(cell));
            let marked = cells.filter(|cell| !is_doubtful(cell) && cell.contains(['.', ',']));
            let heard = marked.map(|cell| readings(cell).map(|reading| reading.is_some()));
            let heard = Vec::from_iter(heard.filter(|[point, comma]| point != comma).take(100));
            [[true, false], [false, true]].map(|only| heard.contains(&only))
        });
        match (evidence, self.table.delimiter == b';', cell.contains(',')) {
            ([true, false], ..) | ([false, false], false, false) => Some(b'.'),
            ([false, true], ..) | ([false, false], true, true) => Some(b','),
            _ => None,
        }
    }

    pub(super) fn finish(self, mut notes: Notes, names: Names, kind: Kind) -> Contents {
        if let [first, second, ..] = self.currencies[..] {
            let mix = format!("{first} and {second}");
            notes.warn(None, format!("the numbers mix {mix}, which count as equal"));
            notes.clauses.push(format!("{mix} taken as equal"));
        }
        Contents {
            draft: self.draft,
            names,
            kind,
            account: notes.finish(),
        }
    }
}

/// Whether a plain number has up to three digits before its mark, and three after.
#[inline(always)]
fn is_doubtful(cell: &str) -> bool {
    let ([b'+' | b'-', unsigned @ ..] | unsigned) = cell.as_bytes();
    matches!(unsigned, [b'1'..=b'9', more @ .., b'.' | b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']
        if more.len() < 3 && more.iter().all(u8::is_ascii_digit))
}

/// Without the mark, or with a fourth digit after it, there is no doubt.
fn two_ways(cell: &str) -> String {
    let number = cell.trim_end_matches(|mark: char| !mark.is_ascii_digit());
    let decimal = quoted(&cell.replace(number, &format!("{number}0")));
    let (whole, cell) = (quoted(&cell.replace(['.', ','], "")), quoted(cell));
    format!("{cell} can be read in two ways: write {whole} or {decimal}")
}

/// Whether `cell` is a number in any of these spellings, or a word for infinity.
pub(in crate::parser) fn is_cost(cell: &str) -> bool {
    Decimal::parse_short(cell, b".,").is_some()
        || is_infinite(cell.trim_start_matches('-'))
        || !cell.starts_with(char::is_alphabetic) && readings(cell) != [None, None]
}

/// Whether `cell` is text, and not a number or what programs write for one that they lack.
pub(super) fn is_word(cell: &str) -> bool {
    let lacking = "nan -nan na n/a <na> #n/a null none -";
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
    !(cell.is_empty() || is_cost(cell) || is_error || is_among(&cell.to_lowercase(), lacking))
}

/// Roughly the number in `cell`, to tell labels and totals from costs; NaN if there is none.
pub(super) fn roughly(cell: &str, delimiter: u8) -> f64 {
    let plain = cell.parse().ok().filter(|_| delimiter != b';');
    let mut readings = plain.map_or_else(|| readings(cell), |_| [None, None]);
    readings.rotate_left(usize::from(delimiter == b';'));
    let number = readings.iter().flatten().find_map(|text| text.parse().ok());
    plain.or(number).unwrap_or(f64::NAN)
}

/// The plain number if the decimal mark is a point, and if it is a comma.
fn readings(cell: &str) -> [Option<String>; 2] {
    let is_ornament = |mark: char| mark.is_whitespace() || CURRENCIES.contains(&mark);
    let (bare, exponent) = match cell.trim_start_matches('\'').trim_matches(is_ornament) {
        // Excel's accounting format shows zero as a dash beside the currency sign.
        "-" if cell.contains(CURRENCIES) => ("0", ""),
        share if share.ends_with('%') => (share[..share.len() - 1].trim_end(), "e-2"),
        bare => (bare, ""),
    };
    let negated = bare.strip_prefix(['-', '\u{2212}', '\u{2013}']);
    let negated = negated.or_else(|| bare.strip_prefix('(')?.strip_suffix(')'));
    let unsigned = negated.or(bare.strip_prefix('+')).unwrap_or(bare);
    let (unsigned, sign) = (unsigned.trim_matches(is_ornament), negated.map(|_| "-"));
    [('.', ','), (',', '.')].map(|(decimal_mark, group_mark)| {
        let end = unsigned.find(decimal_mark).unwrap_or(unsigned.len());
        let (whole, rest) = unsigned.split_at(end);
        let groups = whole.split(|mark| mark == group_mark || GROUP_MARKS.contains(&mark));
        let groups: Vec<&str> = groups.collect();
        let number = groups.concat() + &rest.replacen(decimal_mark, ".", 1) + exponent;
        let is_number = Decimal::parse(&number).err() != Some(NumberError::Malformed);
        (is_grouped(&groups) && !number.starts_with(['-', '+']) && is_number)
            .then(|| sign.unwrap_or("").to_owned() + &number)
    })
}

/// Thousands, or the lakhs and crores of India.
fn is_grouped(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else {
        return true;
    };
    let are_of = |length| middle.iter().all(|group| group.len() == length);
    let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let are_digits = groups.concat().bytes().all(|byte| byte.is_ascii_digit());
    are_digits && starts_well && (are_of(2) || are_of(3)) && last.len() == 3
}
