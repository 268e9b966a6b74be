//! What a cell holds.

use super::{Numeral, Row};
use crate::base::Decimal;
use crate::parser::draft::is_infinite;

/// Stands for a formula that has no saved result, which must not pass for an empty cell.
pub(crate) const NEVER_COMPUTED: &str = "#FORMULA!";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellKind {
    Empty,
    /// In any spelling, or a word for infinity.
    Number,
    /// A number with a unit, or a duration. It may also be a label, such as "100 m" or "09:00".
    Measure,
    /// What programs write for a number that they lack: `NA`, `NaN`, a dash, or an error.
    Missing,
    Word,
}

impl CellKind {
    pub(crate) fn of(cell: &str) -> Self {
        const LACKING: [&str; 10] = [
            "-", "–", "—", "nan", "-nan", "n/a", "na", "<na>", "null", "none",
        ];
        if cell.is_empty() {
            return Self::Empty;
        }
        let unsigned = cell.trim_start_matches('-');
        if Decimal::parse_short(cell, b".,").is_some() || is_infinite(unsigned) {
            return Self::Number;
        }
        match Numeral::of(cell) {
            Some(numeral) if numeral.unit.is_empty() => Self::Number,
            Some(_) => Self::Measure,
            None if LACKING.iter().any(|mark| cell.eq_ignore_ascii_case(mark)) => Self::Missing,
            None if is_error(cell) => Self::Missing,
            None => Self::Word,
        }
    }

    /// Whether it is a number, with a unit or without.
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Measure)
    }
}

pub(crate) fn is_number(cell: &str) -> bool {
    CellKind::of(cell) == CellKind::Number
}

pub(crate) fn is_word(cell: &str) -> bool {
    CellKind::of(cell) == CellKind::Word
}

/// Whether `cell` is a spreadsheet's error, such as `#N/A`, `#DIV/0!` or `#NAME?`.
pub(crate) fn is_error(cell: &str) -> bool {
    let Some(code) = cell.strip_prefix('#') else {
        return false;
    };
    let is_shouted = !code.contains(|mark: char| mark.is_lowercase() || mark == ' ');
    is_shouted && (code.ends_with(['!', '?']) || ["N/A", "NV", "GETTING_DATA"].contains(&code))
}

/// `NA` stands where a number would, unless it is one of several labels.
pub(crate) fn has_number(row: Row) -> bool {
    let lacks_one = || row.filled().any(|cell| cell.1 == "NA");
    row.filled().any(|cell| CellKind::of(cell.1).is_numeric())
        || lacks_one() && !row.filled().any(|cell| cell.0 > 0 && is_word(cell.1))
}
