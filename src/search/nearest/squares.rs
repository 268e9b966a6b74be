//! The squares that may still hold a queen.

use super::SIZE_LIMIT;

/// The numbers of the rising diagonal, the falling diagonal and the column through a square. A
/// *direction* is an index into these.
pub(super) fn lines_through(row: usize, column: usize) -> [usize; 3] {
    [column + row, column + SIZE_LIMIT - row, column]
}

/// A mask of open columns for each row. A row with one open column holds a queen there.
#[derive(Clone)]
pub(super) struct Squares {
    size: usize,
    open: [u32; SIZE_LIMIT],
    /// The rows whose queens have closed the squares that they attack.
    settled: u32,
    /// For each direction of diagonals, those that must hold a queen.
    required: [u64; 2],
}

impl Squares {
    pub(super) fn all(size: usize) -> Self {
        Self {
            size,
            open: [full_row(size); SIZE_LIMIT],
            settled: 0,
            required: [0; 2],
        }
    }

    pub(super) fn rows(&self) -> &[u32] {
        &self.open[..self.size]
    }

    /// Closes the squares of `row` that are not in `columns`.
    pub(super) fn keep(&mut self, row: usize, columns: u32) {
        self.open[row] &= columns;
    }

    /// Either requires a queen on a diagonal, or closes all its squares.
    pub(super) fn decide(&mut self, direction: usize, diagonal: usize, is_used: bool) {
        if is_used {
            self.required[direction] |= 1 << diagonal;
            return;
        }
        for row in 0..self.size {
            let column = 1_u64 << diagonal >> lines_through(row, 0)[direction];
            self.keep(row, !(column as u32));
        }
    }

    /// The diagonals that are sure to be used, and the others that may be. `None` if a required
    /// one has no open square.
    pub(super) fn diagonals(&self, direction: usize) -> Option<(u64, u64)> {
        let required = self.required[direction];
        let (mut used, mut open) = (required, 0);
        for (row, &columns) in self.rows().iter().enumerate() {
            let diagonals = u64::from(columns) << lines_through(row, 0)[direction];
            open |= diagonals;
            if columns.is_power_of_two() {
                used |= diagonals;
            }
        }
        (required & !open == 0).then_some((used, open & !used))
    }

    /// Whether every row holds a queen, and none attacks another.
    pub(super) fn is_solved(&self) -> bool {
        self.settled == full_row(self.size)
    }

    /// Places a queen wherever a row or a column has one open square, and closes what it attacks,
    /// until nothing changes. Returns false if a row or a column has no square left.
    pub(super) fn settle(&mut self) -> bool {
        loop {
            let before = self.settled;
            let (once, twice) = self.rows().iter().fold((0, 0), |(once, twice), open| {
                (once | open, twice | once & open)
            });
            if once != full_row(self.size) {
                return false;
            }
            for row in 0..self.size {
                let forced = self.open[row] & !twice;
                if self.open[row] == 0 || forced & forced.wrapping_sub(1) != 0 {
                    return false;
                }
                if forced != 0 {
                    self.open[row] = forced;
                }
                if self.open[row].is_power_of_two() && self.settled >> row & 1 == 0 {
                    self.place(row);
                }
            }
            if self.settled == before {
                return true;
            }
        }
    }

    fn place(&mut self, row: usize) {
        let queen = self.open[row];
        for (other, open) in self.open[..self.size].iter_mut().enumerate() {
            let distance = row.abs_diff(other);
            *open &= !(queen | queen << distance | queen >> distance);
        }
        self.open[row] = queen;
        self.settled |= 1 << row;
    }
}

fn full_row(size: usize) -> u32 {
    ((1u64 << size) - 1) as u32
}
