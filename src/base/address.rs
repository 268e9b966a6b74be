//! Cells and ranges as spreadsheets name them.

use std::fmt;

/// A cell, counted from 0. It displays as `B4`. The order is that of reading: row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub(crate) row: u32,
    pub(crate) column: u32,
}

/// A rectangle of cells, with both corners in it. It displays as `B4:E6`, or `B4` for one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Range {
    pub(crate) first: Address,
    pub(crate) last: Address,
}

impl Address {
    pub(crate) fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// Reads `B4`, `b4` or `$B$4`. Text files are wider than sheets, so four letters are allowed.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('$').unwrap_or(text);
        let (letters, digits) = text.split_at(text.find(|mark: char| !mark.is_ascii_alphabetic())?);
        let digits = digits.strip_prefix('$').unwrap_or(digits);
        if !(1..=4).contains(&letters.len()) || digits.starts_with('+') {
            return None;
        }
        let column = letters.bytes().fold(0, |column, letter| {
            26 * column + u32::from(letter.to_ascii_uppercase() - b'A') + 1
        });
        let row: u32 = digits.parse().ok()?;
        Some(Self::new(row.checked_sub(1)?, column - 1))
    }
}

impl Range {
    /// The rectangle with these opposite corners.
    pub(crate) fn new(one: Address, other: Address) -> Self {
        Self {
            first: Address::new(one.row.min(other.row), one.column.min(other.column)),
            last: Address::new(one.row.max(other.row), one.column.max(other.column)),
        }
    }

    /// Reads `B4:E6` or `B4`, with or without `$`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        Some(Self::new(Address::parse(first)?, Address::parse(last)?))
    }

    pub(crate) fn contains(self, address: Address) -> bool {
        (self.first.row..=self.last.row).contains(&address.row)
            && (self.first.column..=self.last.column).contains(&address.column)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.first.row.max(other.first.row) <= self.last.row.min(other.last.row)
            && self.first.column.max(other.first.column) <= self.last.column.min(other.last.column)
    }

    /// The least range that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            first: Self::new(self.first, other.first).first,
            last: Self::new(self.last, other.last).last,
        }
    }

    /// The number of rows, and of columns.
    pub(crate) fn size(self) -> [u32; 2] {
        [
            self.last.row - self.first.row + 1,
            self.last.column - self.first.column + 1,
        ]
    }

    /// Row by row.
    pub(crate) fn addresses(self) -> impl Iterator<Item = Address> {
        (self.first.row..=self.last.row).flat_map(move |row| {
            (self.first.column..=self.last.column).map(move |column| Address::new(row, column))
        })
    }
}

/// The sheet and the rest of `Plan!B4` or `'Unit costs'!B4`.
pub(crate) fn split_sheet(reference: &str) -> (Option<String>, &str) {
    let Some((sheet, rest)) = reference.rsplit_once('!') else {
        return (None, reference);
    };
    let inner = (sheet.strip_prefix('\'')).and_then(|sheet| sheet.strip_suffix('\''));
    let name = inner.map_or(sheet.to_owned(), |inner| inner.replace("''", "'"));
    (Some(name), rest)
}

/// A stored number to the 15 digits that Excel counts, so that `=0.1*3` is 0.3. `None` if it is
/// not finite.
pub(crate) fn excel_number(stored: f64) -> Option<String> {
    // Up to 2^53 a whole number is exact, whatever its digits.
    if stored.fract() == 0.0 && stored.abs() <= (1u64 << 53) as f64 {
        return Some((stored as i64).to_string());
    }
    let scientific = stored.is_finite().then(|| format!("{stored:.14e}"))?;
    // A double tells all decimals of 15 digits apart, so its shortest form is that decimal.
    Some(match scientific.parse::<f64>() {
        Ok(rounded) if rounded.is_normal() => rounded.to_string(),
        _ => scientific,
    })
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut letters, mut rest) = (String::new(), u64::from(self.column) + 1);
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        write!(formatter, "{letters}{}", u64::from(self.row) + 1)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first == self.last {
            true => self.first.fmt(formatter),
            false => write!(formatter, "{}:{}", self.first, self.last),
        }
    }
}
