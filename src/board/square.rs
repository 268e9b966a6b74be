//! Squares of boards and grids.

use std::fmt;

/// A square of a board or a grid. The one at the top left displays as `(1,1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted from 1, from the top.
    pub row: u32,
    /// Counted from 1, from the left.
    pub column: u32,
}

impl Square {
    /// The square at `row` and `column`.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The Manhattan distance to a square of the same board or grid.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// The next square on the way to `goal`, which goes along the row first.
    #[inline]
    pub(crate) fn towards(self, goal: Self) -> Self {
        let nearer = |from: u32, to: u32| from + u32::from(from < to) - u32::from(from > to);
        if self.column == goal.column {
            Self::new(nearer(self.row, goal.row), self.column)
        } else {
            Self::new(self.row, nearer(self.column, goal.column))
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({},{})", self.row, self.column)
    }
}

/// "1 move" or "2 moves".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
