//! Combinatorial searches around the n-queens problem.
//!
//! Rows, columns and items are counted from 1, as in BABY files. A board is the column of the
//! queen in each row.

mod queens;
mod random;

pub use queens::{queens, random_queens};
pub(crate) use random::Random;

use crate::Error;

/// Refuses a size past `limit`, before anything is allocated.
fn check_limit(size: usize, limit: usize, what: &'static str) -> Result<(), Error> {
    if size > limit {
        return Err(Error::TooLarge {
            what,
            limit: limit as u64,
        });
    }
    Ok(())
}
