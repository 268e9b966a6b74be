//! Tolls that stand in for the rule against sharing a column or a diagonal.
//!
//! A queen pays the tolls of the three lines that she ends on. The refund is no less than any
//! solution could pay, so whatever the tolls, cost plus tolls less refund never exceeds a solution's
//! true cost.

use super::SIZE_LIMIT;
use super::squares::{Squares, lines_through};
use super::subset::Subsets;
use crate::search::ones;

/// The cost of one move. Tolls are whole fractions of it, so bounds are exact.
pub(super) const MOVE: i32 = 1 << 10;
/// With this cap a square costs less than 2¹⁹, and every sum stays below 2²⁸.
const LARGEST_TOLL: i32 = 128 * MOVE;

/// A value for each rising diagonal, each falling diagonal and each column.
type PerLine<T> = [[T; 2 * SIZE_LIMIT]; 3];
/// A mask of lines for each of those three directions.
pub(super) type Lines = [u64; 3];

/// For each line, how many more queens pay its toll than are refunded: a subgradient of the bound.
/// It only steers the tolls, so its rounding cannot make a bound wrong.
pub(super) struct Excess(PerLine<f32>);

impl Default for Excess {
    fn default() -> Self {
        Self([[0.0; 2 * SIZE_LIMIT]; 3])
    }
}

impl Excess {
    pub(super) fn new(columns: &[usize], refunded: Lines) -> Self {
        let Self(mut excess) = Self::default();
        for (excess, refunded) in excess.iter_mut().zip(refunded) {
            ones(refunded).for_each(|line| excess[line] = -1.0);
        }
        for (row, &column) in columns.iter().enumerate() {
            for (excess, line) in excess.iter_mut().zip(lines_through(row, column)) {
                excess[line] += 1.0;
            }
        }
        Self(excess)
    }

    /// Moves a `share` of the way to `other`.
    pub(super) fn blend(&mut self, other: &Self, share: f32) {
        for (own, other) in self
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
        {
            *own += share * (other - *own);
        }
    }
}

#[derive(Clone)]
pub(super) struct Tolls {
    tolls: PerLine<i32>,
    /// The direction whose refund heeds the sum of its diagonals, if any. Another's refund covers
    /// every diagonal within reach, so its tolls must stay at zero or above.
    pub(super) heeded: Option<usize>,
}

impl Tolls {
    pub(super) fn new(heeded: Option<usize>) -> Self {
        Self {
            tolls: [[0; 2 * SIZE_LIMIT]; 3],
            heeded,
        }
    }

    pub(super) fn on(&self, row: usize, column: usize) -> i32 {
        self.tolls
            .iter()
            .zip(lines_through(row, column))
            .map(|(tolls, line)| tolls[line])
            .sum()
    }

    pub(super) fn total(&self, lines: Lines) -> i32 {
        self.tolls
            .iter()
            .zip(lines)
            .flat_map(|(tolls, lines)| ones(lines).map(|line| tolls[line]))
            .sum()
    }

    /// The dearest lines that a solution on the settled `squares` could use, or `None` if no set of
    /// diagonals fits.
    pub(super) fn dearest_lines(&self, squares: &Squares, subsets: &mut Subsets) -> Option<Lines> {
        let size = squares.rows().len();
        let mut lines = [0, 0, (1 << size) - 1];
        for (direction, lines) in lines[..2].iter_mut().enumerate() {
            let (used, mut others) = squares.diagonals(direction)?;
            if self.heeded == Some(direction) {
                // Any permutation gives the same sum, so take the identity.
                let sum: usize = (0..size)
                    .map(|row| lines_through(row, row)[direction])
                    .sum();
                let sum = sum.checked_sub(ones(used).sum())?;
                let count = size.checked_sub(used.count_ones() as usize)?;
                others = subsets.dearest(others, &self.tolls[direction], count, sum)?;
            }
            *lines = used | others;
        }
        Some(lines)
    }

    /// Raises the tolls of crowded lines and lowers those of empty ones, by as much as would lift
    /// the bound by `rise` if it were linear.
    pub(super) fn adjust(&mut self, excess: &Excess, rise: f32) {
        let least = [self.heeded == Some(0), self.heeded == Some(1), true]
            .map(|signed| if signed { -LARGEST_TOLL } else { 0 });
        // Eight running sums, which the compiler can keep in vectors.
        let mut squares = [0.0; 8];
        for ((tolls, excess), least) in self.tolls.iter().zip(&excess.0).zip(least) {
            for (tolls, excess) in tolls
                .as_chunks::<8>()
                .0
                .iter()
                .zip(excess.as_chunks::<8>().0)
            {
                for lane in 0..8 {
                    // A toll that cannot fall must not shorten the step.
                    let is_stuck = (tolls[lane] == least) & (excess[lane] < 0.0);
                    squares[lane] += if is_stuck {
                        0.0
                    } else {
                        excess[lane] * excess[lane]
                    };
                }
            }
        }
        let step = rise / squares.iter().sum::<f32>().max(0.001);
        for ((tolls, excess), least) in self.tolls.iter_mut().zip(&excess.0).zip(least) {
            for (toll, excess) in tolls.iter_mut().zip(excess) {
                *toll = toll
                    .saturating_add((step * excess) as i32)
                    .clamp(least, LARGEST_TOLL);
            }
        }
    }
}
