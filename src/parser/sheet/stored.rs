//! The cells of a workbook's sheet, or of a table in memory. Only filled ones take room.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::is_doubtful;
use crate::base::{Address, Range, order};

/// A cell of a table that is in memory, for [`Text::from_cells`](crate::Text::from_cells).
#[derive(Clone, Debug, PartialEq)]
pub enum TableCell {
    /// Nothing, which in a matrix forbids a pair.
    Empty,
    /// A whole number.
    Integer(i128),
    /// Read as its shortest decimal. NaN is an empty cell.
    Float(f64),
    /// Read as it would be in a file.
    Text(String),
}

#[derive(Clone, Default)]
pub(crate) struct Stored {
    text: String,
    /// In the order of reading, once [`finish`](Self::finish) has run.
    pub(super) cells: Vec<StoredCell>,
    /// The hidden rows, and the hidden columns.
    pub(crate) hidden: [Vec<RangeInclusive<u32>>; 2],
    pub(crate) merged: Vec<Range>,
}

#[derive(Clone, Copy)]
pub(super) struct StoredCell {
    pub(super) address: Address,
    /// Where its text starts, and how long that is.
    start: usize,
    length: usize,
}

impl Stored {
    /// The table whose rows of `width` cells follow each other in `cells`.
    pub(crate) fn of_cells(width: usize, cells: &[TableCell]) -> Self {
        let mut stored = Self::default();
        for (row, cells) in (0..).zip(cells.chunks(width.max(1))) {
            for (column, cell) in (0..).zip(cells) {
                let address = Address::new(row, column);
                match cell {
                    TableCell::Integer(number) => stored.push_number(address, &number.to_string()),
                    TableCell::Float(number) if !number.is_nan() => {
                        let digits = format!("{number:?}");
                        stored.push_number(address, digits.strip_suffix(".0").unwrap_or(&digits));
                    }
                    TableCell::Text(text) => stored.push_text(address, text),
                    TableCell::Empty | TableCell::Float(_) => {}
                }
            }
        }
        stored
    }

    /// With a fourth place, the point of `1.234` cannot be taken to separate thousands.
    pub(crate) fn push_number(&mut self, address: Address, digits: &str) {
        let start = self.text.len();
        self.text.push_str(digits);
        if is_doubtful(digits) {
            self.text.push('0');
        }
        self.close_cell(address, start);
    }

    /// Keeps `text` on one line and with its quotation marks doubled, as a cell of a text file is.
    pub(crate) fn push_text(&mut self, address: Address, text: &str) {
        let start = self.text.len();
        let text = text.trim().trim_matches('\u{200b}');
        if text.is_ascii() && !text.contains(['"', '\r', '\n', '\0']) {
            self.text.push_str(text);
        } else {
            let line = text.replace(['\r', '\n', '\0'], " ").replace('"', "\"\"");
            self.text.extend(line.nfc());
        }
        self.close_cell(address, start);
    }

    fn close_cell(&mut self, address: Address, start: usize) {
        let length = self.text.len() - start;
        if length > 0 {
            self.cells.push(StoredCell {
                address,
                start,
                length,
            });
        }
    }

    /// The bytes that it takes.
    pub(crate) fn size(&self) -> u64 {
        (self.text.len() + self.cells.len() * size_of::<StoredCell>()) as u64
    }

    /// The bytes that a cell with this `text` takes.
    pub(crate) fn size_of(text: &str) -> u64 {
        (text.len() + size_of::<StoredCell>()) as u64
    }

    #[inline(always)]
    pub(super) fn text_of(&self, cell: &StoredCell) -> &str {
        &self.text[cell.start..][..cell.length]
    }

    /// Puts the cells in order and fills the merged ranges. `None` if that takes over `room` bytes.
    pub(crate) fn finish(mut self, room: u64) -> Option<Self> {
        self.put_in_order();
        for spans in &mut self.hidden {
            order::sort_by_key(spans, |span| (*span.start()).into());
            // With each end the furthest so far, a binary search by starts finds any overlap.
            let mut furthest = 0;
            for span in spans {
                furthest = furthest.max(*span.end());
                *span = *span.start()..=furthest;
            }
        }
        if !self.merged.is_empty() {
            self.fill_merged(room)?;
            self.put_in_order();
        }
        Some(self)
    }

    /// Of two cells at one address, the later counts.
    fn put_in_order(&mut self) {
        if !(self.cells).is_sorted_by(|first, second| first.address < second.address) {
            self.cells.reverse();
            order::sort_by_key(&mut self.cells, |cell| {
                order::pair_key(cell.address.row, cell.address.column)
            });
            self.cells.dedup_by_key(|cell| cell.address);
        }
    }

    /// A row or column that holds no cell of its own stays empty: it only makes its neighbour wider.
    fn fill_merged(&mut self, room: u64) -> Option<()> {
        let used = |line: fn(&StoredCell) -> u32| {
            let mut lines = Vec::from_iter(self.cells.iter().map(line));
            order::sort_by_key(&mut lines, |&line| line.into());
            lines.dedup();
            lines
        };
        let (rows, columns) = (
            used(|cell| cell.address.row),
            used(|cell| cell.address.column),
        );
        let between = |lines: &[u32], first: u32, last: u32| {
            lines.partition_point(|&line| line < first)..lines.partition_point(|&line| line <= last)
        };
        let (own, mut size) = (self.cells.len(), self.size());
        for Range { first, last } in std::mem::take(&mut self.merged) {
            let Ok(found) = self.cells[..own].binary_search_by_key(&first, |cell| cell.address)
            else {
                continue;
            };
            let cell = self.cells[found];
            let rows = &rows[between(&rows, first.row, last.row)];
            let columns = &columns[between(&columns, first.column, last.column)];
            let each = Self::size_of(self.text_of(&cell));
            size =
                size.saturating_add(each.saturating_mul(rows.len() as u64 * columns.len() as u64));
            if size > room {
                return None;
            }
            for &row in rows {
                let addresses = columns.iter().map(|&column| Address::new(row, column));
                self.cells
                    .extend(addresses.map(|address| StoredCell { address, ..cell }));
            }
        }
        Some(())
    }

    fn is_hidden(&self, address: Address) -> bool {
        let hides = |spans: &[RangeInclusive<u32>], line: u32| {
            let before = &spans[..spans.partition_point(|span| *span.start() <= line)];
            before.last().is_some_and(|span| line <= *span.end())
        };
        hides(&self.hidden[0], address.row) || hides(&self.hidden[1], address.column)
    }

    pub(super) fn first_hidden(&self, range: Range) -> Option<Address> {
        let mut addresses = self.cells.iter().map(|cell| cell.address);
        addresses.find(|&address| self.is_hidden(address) && range.contains(address))
    }

    /// A copy in which the hidden rows and columns are empty.
    pub(crate) fn visible(&self) -> Self {
        let mut copy = self.clone();
        copy.cells.retain(|cell| !self.is_hidden(cell.address));
        copy
    }
}
