//! Boards of queens, and the fewest moves that bring them onto their targets.

pub(crate) mod batch;
mod dispatch;
mod grid;
mod network;
mod plan;
mod sparse;
mod square;

use std::fmt;

pub use grid::{Grid, GridOutcome, GridSolution, Mark, Shortage};
pub use plan::{Plan, Step};
pub(crate) use plan::{Scene, Solved, Trip};
pub use square::Square;
pub(crate) use square::counted;

use crate::base::Error;
use crate::mcmf::{Engine, Options};

/// A case of BABY: an n×n board with one queen and one target square in each row.
///
/// Columns count from 1, as in files. They may repeat, and the targets need not be an n-queens
/// solution.
///
/// ```
/// let board = queenflow::Board::new([1, 2, 3, 4], [3, 1, 4, 2])?;
/// assert_eq!(board.solve()?.moves(), 6);
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    queens: Vec<u32>,
    targets: Vec<u32>,
}

/// Which queen goes to which target, in the fewest moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    moves: u64,
    target_indices: Vec<u32>,
    /// The proof that the sparse method brings. Empty from any other.
    pub(crate) target_prices: Vec<u64>,
    engine: Engine,
}

impl Board {
    /// The largest n.
    pub const MAX_SIZE: usize = 1_000_000;

    /// The board with these columns of queens and of targets, from the first row to the last.
    ///
    /// # Errors
    /// If the lengths differ or are past [`MAX_SIZE`](Self::MAX_SIZE), or a column is outside 1..=n.
    pub fn new(queens: impl Into<Vec<u32>>, targets: impl Into<Vec<u32>>) -> Result<Self, Error> {
        let (queens, targets) = (queens.into(), targets.into());
        let size = queens.len();
        Self::check_size(size)?;
        if targets.len() != size {
            return Err(Error::invalid(format!(
                "there are {size} queens but {} targets",
                targets.len()
            )));
        }
        if let Some(column) = queens
            .iter()
            .chain(&targets)
            .find(|&&column| column == 0 || column as usize > size)
        {
            return Err(Error::invalid(format!(
                "column {column} is outside 1..{size}"
            )));
        }
        Ok(Self { queens, targets })
    }

    pub(crate) fn check_size(size: usize) -> Result<(), Error> {
        if size > Self::MAX_SIZE {
            return Err(Error::TooLarge {
                what: "the size of a board",
                limit: Self::MAX_SIZE as u64,
            });
        }
        Ok(())
    }

    /// For callers that have made the checks of [`new`](Self::new) themselves.
    pub(crate) fn from_checked(queens: Vec<u32>, targets: Vec<u32>) -> Self {
        debug_assert_eq!(queens.len(), targets.len());
        Self { queens, targets }
    }

    /// n, the number of rows, columns, queens and targets.
    pub fn size(&self) -> usize {
        self.queens.len()
    }

    /// The column of the queen in each row.
    pub fn queens(&self) -> &[u32] {
        &self.queens
    }

    /// The column of the target in each row.
    pub fn targets(&self) -> &[u32] {
        &self.targets
    }

    /// The fewest one-square moves that bring the queens onto the targets, in any order.
    ///
    /// # Errors
    /// None with these default options; see [`solve_with`](Self::solve_with).
    pub fn solve(&self) -> Result<Pairing, Error> {
        self.solve_with(&Options::new())
    }

    /// Like [`solve`](Self::solve), with a chosen engine or a time limit.
    ///
    /// # Errors
    /// If the time limit runs out, or n is above 4,096 with an engine other than [`Engine::Auto`].
    pub fn solve_with(&self, options: &Options) -> Result<Pairing, Error> {
        dispatch::pair(self, options)
    }

    /// The Manhattan distance from the queen in one row to the target in another; below 2n.
    #[inline]
    pub(crate) fn distance(&self, queen_row: usize, target_row: usize) -> u32 {
        queen_row.abs_diff(target_row) as u32
            + self.queens[queen_row].abs_diff(self.targets[target_row])
    }
}

/// The three lines of the case in a BABY file, without the last line end.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.size())?;
        for columns in [&self.queens, &self.targets] {
            for (row, column) in columns.iter().enumerate() {
                write!(formatter, "{}{column}", if row == 0 { '\n' } else { ' ' })?;
            }
        }
        Ok(())
    }
}

impl Pairing {
    fn new(board: &Board, target_indices: Vec<u32>, engine: Engine) -> Self {
        let distance = |(row, &to): (usize, &u32)| u64::from(board.distance(row, to as usize));
        Self {
            moves: target_indices.iter().enumerate().map(distance).sum(),
            target_indices,
            target_prices: Vec::new(),
            engine,
        }
    }

    /// The number of moves: the sum of the Manhattan distances from queens to their targets.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// For each of [`Board::queens`], the index of its target in [`Board::targets`].
    pub fn target_indices(&self) -> &[u32] {
        &self.target_indices
    }

    /// The engine that found it; never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }
}
