//! A sheet whose cells can be looked up by address.

use super::{EARLY, Row, Rows, is_number, is_word};
use crate::base::{Address, Range};

/// The filled rows of a sheet, held at once.
pub(crate) struct Grid<'a> {
    pub(crate) rows: Vec<Row<'a>>,
    /// One past the last filled column.
    pub(crate) end: u32,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(rows: Rows<'a>) -> Self {
        let rows = Vec::from_iter(rows);
        let end = rows.iter().map(|row| row.end()).max().unwrap_or(0);
        Self { rows, end }
    }

    /// The rows that `range` crosses, with all of their columns.
    pub(crate) fn across(&self, range: Range) -> &[Row<'a>] {
        let start = (self.rows).partition_point(|row| row.index < range.first.row);
        let end = self.rows.partition_point(|row| row.index <= range.last.row);
        &self.rows[start..end]
    }

    pub(crate) fn cell(&self, address: Address) -> &'a str {
        let row = self.across(Range::new(address, address)).first();
        row.map_or("", |row| row.cell(address.column))
    }

    /// On `side` 0, the cells of the column `line` in the rows `across`. On side 1, those of the row
    /// `line` in the columns `across`, which rise.
    pub(crate) fn line(&self, side: usize, line: u32, across: &[u32]) -> Vec<&'a str> {
        if side == 0 {
            return Vec::from_iter(across.iter().map(|&row| self.cell(Address::new(row, line))));
        }
        let start = Address::new(line, 0);
        let row = self.across(Range::new(start, start)).first();
        row.map_or_else(|| vec![""; across.len()], |row| row.cells(across))
    }

    /// The filled cells of `range`, in the order of reading.
    pub(crate) fn filled(&self, range: Range) -> Vec<(Address, &'a str)> {
        let mut cells = Vec::new();
        for row in self.across(range) {
            let own = row.within(range.first.column, range.last.column).filled();
            cells.extend(own.map(|(column, cell)| (row.address(column), cell)));
        }
        cells
    }

    /// The words that head `range`: those in its corner and in the few rows above, up to the next
    /// numbers. Its own labels are not among them. The nearest come first.
    pub(crate) fn captions(&self, range: Range) -> Vec<&'a str> {
        const REACH: u32 = 4;
        let Range { first, last } = range;
        let above = Range::new(Address::new(first.row.saturating_sub(REACH), 0), first);
        let mut captions = Vec::new();
        for row in self
            .across(above)
            .iter()
            .rev()
            .filter(|row| row.index < first.row)
        {
            let left = first.column.saturating_sub(2);
            let cells = Vec::from_iter(row.within(left, last.column).filled().take(EARLY));
            let (beside, over) =
                cells.split_at(cells.partition_point(|cell| cell.0 < first.column));
            // Of two cells to the left, the farther may belong to a neighbour.
            let (beside, touches) = (beside.last(), row.index + 1 == first.row);
            if !touches && over.iter().any(|cell| is_number(cell.1)) {
                break;
            }
            let are_labels = touches
                && over.windows(2).any(|pair| pair[0].1 != pair[1].1)
                && over.len() as u32 * 2 > range.size()[1];
            let own = beside
                .into_iter()
                .chain(over.iter().filter(|_| !are_labels));
            captions.extend(own.map(|cell| cell.1).filter(|cell| is_word(cell)));
        }
        captions.dedup();
        captions
    }
}
