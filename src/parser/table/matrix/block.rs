//! A rectangle of cells with a label for each row and column.

use foldhash::HashSet;

use crate::base::{Address, Diagnostic, Range};
use crate::parser::sheet::{Grid, Row, Sheet, is_number, name};
use crate::parser::table::numbers::DecimalMark;
use crate::parser::table::vector::{cells_before, is_label};
use crate::parser::table::{COLUMNS, ROWS, SIDES};

#[derive(Clone)]
pub(crate) struct Matrix<'a> {
    pub(crate) sheet: &'a Sheet<'a>,
    pub(crate) rows: Vec<Row<'a>>,
    /// They rise.
    pub(crate) columns: Vec<u32>,
    /// Empty text where there is none. Their counts are the size.
    pub(crate) labels: [Vec<String>; 2],
    /// If the cells run on from line to line, how many come before the first cost.
    wrapped_after: Option<usize>,
    /// Whether a row of delimited text may end early, and so forbid its last pairs.
    pub(crate) may_be_ragged: bool,
}

impl<'a> Matrix<'a> {
    /// All cells of `rows`, with no labels.
    pub(crate) fn of_rows(sheet: &'a Sheet<'a>, rows: Vec<Row<'a>>) -> Self {
        let left = rows.iter().map(|row| row.lead().0).min().unwrap_or(0);
        let right = rows.iter().map(|row| row.end()).max().unwrap_or(0);
        let columns = Vec::from_iter(left..right);
        let labels = [rows.len(), columns.len()].map(|count| vec![String::new(); count]);
        Self {
            sheet,
            rows,
            columns,
            labels,
            wrapped_after: None,
            may_be_ragged: false,
        }
    }

    /// The cells of `range`, with the labels that touch it. No cell of `taken` is a label. A row or
    /// column with neither a label nor a cell only sets others apart.
    pub(crate) fn at(sheet: &'a Sheet<'a>, grid: &Grid<'a>, range: Range, taken: &[Range]) -> Self {
        let Range { first, last } = range;
        let rows = grid.across(range);
        let mut matrix = Self::of_rows(sheet, Vec::new());
        matrix.rows = Vec::from_iter(rows.iter().map(|row| row.within(first.column, last.column)));
        matrix.columns = Vec::from_iter(first.column..grid.end.min(last.column.saturating_add(1)));
        matrix.may_be_ragged = sheet.delimiter() != b' ';
        let start = Address::new(
            rows.first().map_or(first.row, |row| row.index),
            first.column,
        );
        for side in SIDES {
            let lines = matrix.places(side);
            let labels =
                touching_labels(grid, start, side, &lines, taken, sheet.delimiter() == b' ');
            matrix.labels[side] = labels.unwrap_or_else(|| vec![String::new(); lines.len()]);
        }
        let is_filled = Vec::from_iter(matrix.rows.iter().map(|row| row.filled().next().is_some()));
        matrix.retain(ROWS, &|matrix, row| {
            is_filled[row] || !matrix.labels[ROWS][row].is_empty()
        });
        matrix.drop_spacers();
        matrix
    }

    /// Reads the cells after the first few as a matrix of this `size`, whatever their lines.
    pub(crate) fn wrapped(mut self, skipped: usize, size: [usize; 2]) -> Self {
        self.labels = size.map(|count| vec![String::new(); count]);
        self.wrapped_after = Some(skipped);
        self
    }

    /// Takes the labels of an `earlier` piece of the same rows or columns, where it has none.
    pub(crate) fn continue_labels(&mut self, earlier: &Self) {
        for side in SIDES {
            let is_same =
                self.sheet.name == earlier.sheet.name && self.places(side) == earlier.places(side);
            if is_same && !self.has_labels(side) {
                self.labels[side].clone_from(&earlier.labels[side]);
            }
        }
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.labels.each_ref().map(Vec::len)
    }

    pub(crate) fn has_labels(&self, side: usize) -> bool {
        self.labels[side].iter().any(|label| !label.is_empty())
    }

    /// The sheet's number for each row or column.
    pub(crate) fn places(&self, side: usize) -> Vec<u32> {
        match side {
            ROWS => self.rows.iter().map(|row| row.index).collect(),
            _ => self.columns.clone(),
        }
    }

    /// Of the cell in the line `index` of `side`, and in the line `across` of the other.
    pub(crate) fn address(&self, side: usize, index: usize, across: usize) -> Address {
        let [row, column] = if side == ROWS {
            [index, across]
        } else {
            [across, index]
        };
        let row = self.rows.get(row).map_or(0, |row| row.index);
        Address::new(row, self.columns.get(column).copied().unwrap_or(0))
    }

    pub(crate) fn range(&self) -> Range {
        let last = [self.rows.len(), self.columns.len()].map(|count| count.saturating_sub(1));
        Range::new(
            self.address(ROWS, 0, 0),
            self.address(ROWS, last[0], last[1]),
        )
    }

    /// The cells of a row or column; empty ones past the last.
    pub(crate) fn line(&self, side: usize, index: usize) -> Vec<&'a str> {
        self.start_of_line(side, index, usize::MAX)
    }

    /// At `most` its first cells. A column takes time linear in all that stands left of them.
    pub(crate) fn start_of_line(&self, side: usize, index: usize, most: usize) -> Vec<&'a str> {
        let count = self.size()[1 - side].min(most);
        match (side, self.rows.get(index), self.columns.get(index)) {
            (ROWS, Some(row), _) => row.cells(&self.columns[..count]),
            (COLUMNS, _, Some(&column)) => self.rows[..count]
                .iter()
                .map(|row| row.cell(column))
                .collect(),
            _ => vec![""; count],
        }
    }

    /// Takes out a row or column, and gives its label.
    pub(crate) fn remove(&mut self, side: usize, index: usize) -> String {
        match side {
            ROWS => drop(self.rows.remove(index)),
            _ => drop(self.columns.remove(index)),
        }
        self.labels[side].remove(index)
    }

    pub(crate) fn retain(&mut self, side: usize, keeps: &dyn Fn(&Self, usize) -> bool) {
        let kept = Vec::from_iter((0..self.size()[side]).filter(|&index| keeps(self, index)));
        self.labels[side] = Vec::from_iter(
            kept.iter()
                .map(|&index| std::mem::take(&mut self.labels[side][index])),
        );
        match side {
            ROWS => self.rows = Vec::from_iter(kept.iter().map(|&index| self.rows[index])),
            _ => self.columns = Vec::from_iter(kept.iter().map(|&index| self.columns[index])),
        }
    }

    /// The indices of the columns in which no cell is filled.
    pub(crate) fn empty_columns(&self) -> Vec<usize> {
        let mut empty = HashSet::from_iter(self.columns.iter().copied());
        for row in &self.rows {
            if empty.is_empty() {
                break;
            }
            for (column, _) in row.filled() {
                empty.remove(&column);
            }
        }
        (0..self.columns.len())
            .filter(|&index| empty.contains(&self.columns[index]))
            .collect()
    }

    /// Leaves out the empty columns that have no label.
    pub(crate) fn drop_spacers(&mut self) {
        let empty = self.empty_columns();
        self.retain(COLUMNS, &|matrix, column| {
            !matrix.labels[COLUMNS][column].is_empty() || empty.binary_search(&column).is_err()
        });
    }

    /// `more` are further cells of the same sheet that are read as numbers.
    pub(crate) fn decimal_mark(&self, more: &[Range]) -> DecimalMark<'a> {
        let (sheet, own, more) = (self.sheet, self.rows.clone(), more.to_vec());
        let mut columns = self.columns.clone();
        columns.extend(
            more.iter()
                .flat_map(|range| range.first.column..=range.last.column),
        );
        let rows = move || -> Box<dyn Iterator<Item = Row<'a>>> {
            Box::new(
                own.clone()
                    .into_iter()
                    .chain(more.clone().into_iter().flat_map(|range| sheet.rows(range))),
            )
        };
        DecimalMark::new(sheet.delimiter(), Box::new(rows), columns)
    }

    /// Calls `take` with the row, the column and the text of each filled cell.
    pub(crate) fn read(
        &self,
        take: &mut dyn FnMut([usize; 2], &'a str) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let fault = |row: &Row, column, cause| self.sheet.fault(row.address(column), cause);
        if let Some(skipped) = self.wrapped_after {
            let cells = self
                .rows
                .iter()
                .flat_map(|row| row.filled().map(move |cell| (row, cell)));
            let width = self.size()[COLUMNS];
            return cells.skip(skipped).enumerate().try_for_each(
                |(index, (row, (column, cell)))| {
                    take([index / width, index % width], cell)
                        .map_err(|cause| fault(row, column, cause))
                },
            );
        }
        let Some(&last) = self.columns.last() else {
            return Ok(());
        };
        for (index, row) in self.rows.iter().enumerate() {
            let (mut cells, mut across, mut end) = (row.filled(), 0, 0);
            while let Some((column, cell)) = cells.next_inline() {
                if self.columns.get(across) != Some(&column) {
                    across = self.columns.partition_point(|&own| own < column);
                }
                if self.columns.get(across) == Some(&column) {
                    take([index, across], cell).map_err(|cause| fault(row, column, cause))?;
                    across += 1;
                }
                end = column + 1;
            }
            if end <= last && !self.may_be_ragged && row.written() <= last {
                let (short, long) = (row.written(), last + 1);
                let cause = format!(
                    "this row ends at cell {short}, and another at cell {long}; write inf for a forbidden pair"
                );
                return Err(crate::parser::table::on_row(*row, cause));
            }
        }
        Ok(())
    }
}

/// The labels of the `lines` that start at `start`: the first words on the way out from there, past
/// numbers or one empty line. Failing those, numbers that touch and end the way, and all differ.
fn touching_labels(
    grid: &Grid,
    start: Address,
    side: usize,
    lines: &[u32],
    taken: &[Range],
    is_split_by_blanks: bool,
) -> Option<Vec<String>> {
    let (before, own) = (
        cells_before(grid, start, side),
        [start.column, start.row][side],
    );
    let gap = u32::from(before.first()?.0 == 2);
    let touching = before
        .iter()
        .zip(1 + gap..)
        .take_while(|(cell, step)| cell.0 == *step)
        .count();
    let cells = |distance: u32| grid.line(side, own - distance, lines);
    let distinct = |cells: &[&str]| {
        HashSet::from_iter(cells.iter().copied().filter(|cell| !cell.is_empty())).len()
    };
    let names = |cells: Vec<&str>| Vec::from_iter(cells.into_iter().map(name));
    let address = [
        Address::new(start.row, own - 1),
        Address::new(own - 1, start.column),
    ][side];
    let is_free = gap == 0 && !taken.iter().any(|range| range.contains(address));
    let ends_the_way = |next: &(u32, &str)| is_label(next.1);
    let numbers =
        (is_free && is_number(before[0].1) && before[..touching].get(1).is_none_or(ends_the_way))
            .then(|| cells(1));
    let numbers = numbers.filter(|cells| {
        distinct(cells) == lines.len() && cells.iter().all(|cell| cell.parse::<u64>().is_ok())
    });
    // A title is one text, however many cells it is merged over.
    let are_labels = |cells: &Vec<&str>| {
        let words = cells.iter().filter(|cell| is_label(cell)).count();
        2 * words > lines.len() && (distinct(cells) > 1 || lines.len() == 1)
    };
    // Where blanks split the cells, a header without its corner stands one column too far left.
    let words = |distance: u32| {
        let own_cells = cells(distance);
        let is_short = side == COLUMNS
            && is_split_by_blanks
            && own_cells
                .last()
                .is_some_and(|last| !is_label(last) && !is_number(last));
        let shifted: Option<Vec<u32>> = lines.iter().map(|line| line.checked_sub(1)).collect();
        shifted.filter(|_| is_short).map_or(own_cells, |columns| {
            grid.line(side, own - distance, &columns)
        })
    };
    let nearest_word = before[..touching].iter().find(|cell| is_label(cell.1));
    nearest_word
        .map(|cell| words(cell.0))
        .filter(are_labels)
        .or(numbers)
        .map(names)
}
