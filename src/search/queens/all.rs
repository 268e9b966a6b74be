//! Every solution, as a rule for the backtracking core.

use crate::base::Error;
use crate::search::backtrack::Rule;
use crate::search::{Listing, check_limit};

/// The columns fit 32 bits, and the diagonals 64.
const SIZE_LIMIT: usize = 32;

/// Every solution of the n-queens problem, in lexicographic order.
///
/// # Errors
/// [`Error::TooLarge`] above size 32.
///
/// ```
/// let boards: Vec<_> = queenflow::search::all_queens(4)?.collect();
/// assert_eq!(boards, [[2, 4, 1, 3], [3, 1, 4, 2]]);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn all_queens(size: usize) -> Result<Listing, Error> {
    listing(size, false)
}

/// The lexicographically first solution of each class of rotations and reflections, in
/// lexicographic order.
///
/// # Errors
/// [`Error::TooLarge`] above size 32.
///
/// ```
/// assert_eq!(queenflow::search::unique_queens(8)?.count(), 12);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn unique_queens(size: usize) -> Result<Listing, Error> {
    listing(size, true)
}

fn listing(size: usize, unique: bool) -> Result<Listing, Error> {
    check_limit(
        size,
        SIZE_LIMIT,
        "the size of a board whose solutions are listed",
    )?;
    let rule = Peaceful {
        size,
        unique,
        free: (1 << size) - 1,
        rising: 0,
        falling: 0,
    };
    Ok(Listing::new(rule, size))
}

/// No shared column or diagonal.
struct Peaceful {
    size: usize,
    unique: bool,
    free: u64,
    /// Bit `column + row` is set for each queen, both counted from 0.
    rising: u64,
    /// Bit `column + SIZE_LIMIT - row` is set for each queen.
    falling: u64,
}

impl Peaceful {
    /// The columns of `row` that the first of a class can use. A symmetry takes any queen on the
    /// border to the first row, so none is nearer to a corner than the first row's queen.
    fn columns_of_first_in_class(&self, row: usize, filled: &[u32]) -> u64 {
        let Some(&first) = filled.first() else {
            return (1 << self.size.div_ceil(2)) - 1;
        };
        let margin = first as usize - 1;
        let inset = if row + 1 == self.size {
            margin
        } else {
            usize::from(row < margin || row + margin >= self.size)
        };
        (1 << (self.size - inset)) - (1 << inset)
    }
}

impl Rule for Peaceful {
    fn next_choice(&self, filled: &[u32], previous: u32) -> Option<u32> {
        let row = filled.len();
        let attacked = self.rising >> row | self.falling >> (SIZE_LIMIT - row);
        let mut open = self.free & !attacked & u64::MAX << previous;
        if self.unique {
            open &= self.columns_of_first_in_class(row, filled);
        }
        (open != 0).then(|| open.trailing_zeros() + 1)
    }

    fn place(&mut self, row: usize, column: u32) {
        let queen = 1 << (column - 1);
        self.free ^= queen;
        self.rising ^= queen << row;
        self.falling ^= queen << (SIZE_LIMIT - row);
    }

    fn lift(&mut self, row: usize, column: u32) {
        // Placing toggles bits, so it is its own inverse.
        self.place(row, column);
    }

    fn accepts(&self, filled: &[u32]) -> bool {
        !self.unique || is_first_in_class(filled)
    }
}

fn is_first_in_class(columns: &[u32]) -> bool {
    let mut transposed = [0; SIZE_LIMIT];
    for (&column, row) in columns.iter().zip(1..) {
        transposed[column as usize - 1] = row;
    }
    let mirror = |column: &u32| columns.len() as u32 + 1 - column;
    [columns, &transposed[..columns.len()]]
        .into_iter()
        .all(|image| {
            let own = || columns.iter().copied();
            columns <= image
                && own().le(image.iter().map(mirror))
                && own().le(image.iter().rev().copied())
                && own().le(image.iter().rev().map(mirror))
        })
}
