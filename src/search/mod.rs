//! Backtracking searches: n-queens, the nearest solution, permutations, combinations and tours.
//!
//! Rows, columns and items are counted from 1, as in BABY files. A board is the column of the
//! queen in each row. Work that can use several threads runs on the current rayon pool, and no
//! answer depends on its size.

mod backtrack;
pub(crate) mod generate;
mod listing;
mod nearest;
mod queens;
mod random;
mod selections;
mod tour;

pub use listing::Listing;
pub use nearest::{Nearest, nearest_queens};
pub use queens::{
    all_queens, count_queens, count_unique_queens, queens, random_queens, unique_queens,
};
pub use selections::{combinations, permutations, permutations_by_swaps};
pub use tour::Tours;

pub(crate) use random::Random;

use crate::base::Error;

/// Refuses a size past `limit`, before anything is allocated.
fn check_limit(size: usize, limit: usize, what: &'static str) -> Result<(), Error> {
    if size > limit {
        let limit = limit as u64;
        return Err(Error::TooLarge { what, limit });
    }
    Ok(())
}

/// The positions of the set bits, lowest first.
fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}
