//! Seeded random cases.

use crate::base::Error;
use crate::board::Board;
use crate::search::{Random, random_queens};

/// An endless run of random BABY cases: a shuffled row of queens, and targets that are a valid
/// n-queens solution from [`random_queens`].
///
/// A size and a seed give the same cases on every platform and in every release. Each takes
/// expected O(`size`) time.
///
/// ```
/// let board = queenflow::random_boards(8, 1)?.next().unwrap();
/// assert_eq!(board.size(), 8);
/// # Ok::<(), queenflow::Error>(())
/// ```
///
/// # Errors
/// For sizes 2 and 3, which have no solution, and past [`Board::MAX_SIZE`].
pub fn random_boards(size: usize, seed: u64) -> Result<impl Iterator<Item = Board>, Error> {
    Board::check_size(size)?;
    if matches!(size, 2 | 3) {
        return Err(Error::invalid(format!(
            "no {size} queens can stand on a {size}×{size} board without attacking each other"
        )));
    }
    let mut random = Random::new(seed);
    Ok(std::iter::from_fn(move || {
        let mut queens: Vec<u32> = (1..=size as u32).collect();
        for row in 1..size {
            queens.swap(row, random.below(row + 1));
        }
        // In two halves, so that the bound fits a 32-bit `usize`.
        let seed = (random.below(1 << 31) as u64) << 31 | random.below(1 << 31) as u64;
        let targets = random_queens(size, seed).ok()??;
        Some(Board::from_checked(queens, targets))
    }))
}
