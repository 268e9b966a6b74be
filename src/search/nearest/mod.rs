//! The solution that a board reaches in the fewest moves.
//!
//! A move changes the sum of all rows and columns by one, and that sum is the same for every
//! solution, so the answer's parity is known. From the root's bound up, each budget of that parity
//! is tried by branch and bound; the first that reaches a solution is the answer. A fixed budget
//! lets the bound close squares from the first node on.

mod assignment;
mod bound;
mod race;
mod squares;
mod subset;
mod tolls;

use self::bound::{Node, Start};
use self::race::Race;
use super::check_limit;
use crate::base::{Control, Error};

/// A row's columns fit 32 bits.
const SIZE_LIMIT: usize = 32;

/// A solution of the n-queens problem, and the number of moves that reach it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearest {
    moves: u64,
    columns: Vec<u32>,
}

impl Nearest {
    /// The fewest moves that reach any solution.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The column of the solution's queen in each row.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }
}

/// The solution of the n-queens problem that is the fewest moves from `start`, or `None` for sizes
/// 2 and 3. A move takes one queen one square along a row or a column.
///
/// `start` holds the column of the queen in each row; columns may repeat. The answer is exact, and
/// the time exponential in the size. Which of several equally near solutions is returned may
/// change between releases.
///
/// # Errors
/// [`Error::TooLarge`] above size 32, [`Error::Invalid`] for a column off the board, and
/// [`Error::TimeLimit`].
///
/// ```
/// use queenflow::{Control, search};
///
/// let nearest = search::nearest_queens(&[2, 4, 1, 4], &Control::new())?.unwrap();
/// assert_eq!((nearest.moves(), nearest.columns()), (1, &[2, 4, 1, 3][..]));
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn nearest_queens(start: &[u32], control: &Control) -> Result<Option<Nearest>, Error> {
    let size = start.len();
    check_limit(
        size,
        SIZE_LIMIT,
        "the size of a board whose nearest solution is sought",
    )?;
    if let Some(row) = start
        .iter()
        .position(|&column| column == 0 || column as usize > size)
    {
        let counts_from_zero = start.iter().all(|&column| (column as usize) < size);
        let hint = if counts_from_zero {
            "; they seem to count from 0, so add 1 to each"
        } else {
            ""
        };
        return Err(Error::invalid(format!(
            "the queen in row {} is in column {}, but the columns run from 1 to {size}{hint}",
            row + 1,
            start[row],
        )));
    }
    if matches!(size, 2 | 3) {
        return Ok(None);
    }
    let parity = (start.iter().sum::<u32>() + (1..=size as u32).sum::<u32>()) % 2;
    let start = Start::new(start);
    let (roots, fewest) = Node::roots(&start, control)?;
    let mut race = Race {
        start: &start,
        roots,
        nodes: 0,
    };
    let mut budget = fewest + (fewest + parity) % 2;
    loop {
        if let Some(columns) = race.run(budget, control)? {
            let moves = budget.into();
            return Ok(Some(Nearest { moves, columns }));
        }
        budget += 2;
    }
}
