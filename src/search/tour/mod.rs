//! Tours of a square grid, by jumps of three cells along a row or a column or two along a diagonal.

mod block;
mod count;
mod join;

use super::check_limit;
use crate::base::{Control, Error};

const SIZE_LIMIT: usize = 1000;
const COUNT_SIZE_LIMIT: usize = 6;
const JUMPS: [(isize, isize); 8] = [
    (-3, 0),
    (-2, -2),
    (-2, 2),
    (0, -3),
    (0, 3),
    (2, -2),
    (2, 2),
    (3, 0),
];

/// The ways to write 1 to N² into an N×N grid, each number three cells along a row or a column,
/// or two cells along a diagonal, from the one before.
///
/// ```
/// use queenflow::{Control, search::Tours};
///
/// let grid = Tours::new(7).closed().start(2, 3).find(&Control::new())?.unwrap();
/// assert_eq!(grid[1][2], 1);
/// assert_eq!(Tours::new(5).count(&Control::new())?, 12_400);
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tours {
    size: usize,
    closed: bool,
    start: Option<(usize, usize)>,
}

impl Tours {
    /// Every tour of the grid with `size` rows and columns.
    pub fn new(size: usize) -> Self {
        Self {
            size,
            closed: false,
            start: None,
        }
    }

    /// Only the tours that end one jump from their start.
    pub fn closed(mut self) -> Self {
        self.closed = true;
        self
    }

    /// Only the tours with the 1 in this cell, counted from 1.
    pub fn start(mut self, row: usize, column: usize) -> Self {
        self.start = Some((row, column));
        self
    }

    /// One of the tours, as the numbers in each row, in time linear in the number of cells.
    ///
    /// There is always one from size 5 on, and below that only the open tour of a single cell.
    /// Which tour is returned may change between releases.
    ///
    /// # Errors
    /// [`Error::TooLarge`] above size 1,000, [`Error::Invalid`] for a start off the grid, and
    /// [`Error::TimeLimit`].
    pub fn find(&self, control: &Control) -> Result<Option<Vec<Vec<u32>>>, Error> {
        check_limit(self.size, SIZE_LIMIT, "the size of a tour")?;
        let start = self.start_cell()?.unwrap_or((0, 0));
        Ok(match self.size {
            1 if !self.closed => Some(vec![vec![1]]),
            // In these grids the jumps do not even connect the cells.
            0..join::BLOCK => None,
            // A closed tour serves for every request, as it can be numbered from any cell.
            size => Some(join::closed_tour(size, control)?.numbered_from(start)),
        })
    }

    /// The number of tours. Any two different grids count as two, even if one is the other
    /// rotated, reflected or walked backwards.
    ///
    /// # Errors
    /// [`Error::TooLarge`] above size 6, [`Error::Invalid`] for a start off the grid, and
    /// [`Error::TimeLimit`].
    pub fn count(&self, control: &Control) -> Result<u64, Error> {
        check_limit(
            self.size,
            COUNT_SIZE_LIMIT,
            "the size of a grid whose tours are counted",
        )?;
        count::count(self.size, self.closed, self.start_cell()?, control)
    }

    fn start_cell(&self) -> Result<Option<Cell>, Error> {
        let size = self.size;
        match self.start {
            Some((row, column)) if row.min(column) == 0 || row.max(column) > size => {
                Err(Error::invalid(format!(
                    "the start {row},{column} is off the grid, whose rows and columns run from 1 to {size}"
                )))
            }
            start => Ok(start.map(|(row, column)| (row - 1, column - 1))),
        }
    }
}

/// A row and a column, counted from 0.
type Cell = (usize, usize);

/// The cells one jump from `cell` in a grid of `rows` by `columns`.
fn jumps_from(cell: Cell, rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    JUMPS.into_iter().filter_map(move |(down, across)| {
        let (row, column) = (
            cell.0.checked_add_signed(down)?,
            cell.1.checked_add_signed(across)?,
        );
        (row < rows && column < columns).then_some((row, column))
    })
}
