//! The squares that may still hold a queen.

use super::SIZE_LIMIT;

/// A mask of open columns for each row. A row with one open column holds a queen there.
#[derive(Clone)]
pub(super) struct Squares {
    size: usize,
    open: [u32; SIZE_LIMIT],
    /// The rows whose queens have closed the squares that they attack.
    settled: u32,
}

impl Squares {
    pub(super) fn all(size: usize) -> Self {
        Self {
            size,
            open: [full_row(size); SIZE_LIMIT],
            settled: 0,
        }
    }

    pub(super) fn rows(&self) -> &[u32] {
        &self.open[..self.size]
    }

    /// Closes the squares of `row` that are not in `columns`.
    pub(super) fn keep(&mut self, row: usize, columns: u32) {
        self.open[row] &= columns;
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
