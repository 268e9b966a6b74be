//! Min-cost flow on a board's complete bipartite network, which is never built: an arc's cost is
//! computed from its two squares.
//!
//! Each solver takes the columns of the queens and of the targets, and gives for each queen the
//! index of its target.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod group;
mod lanes;
mod priced;
mod single;
mod spfa;
#[cfg(test)]
mod tests;

pub(crate) use group::Group;
pub(crate) use priced::MAX_SIZE as MAX_PRICED_SIZE;

use super::vector::dispatch;
use crate::base::{Control, Error};

/// Plain SPFA, for n up to 8,192, which 16-bit labels allow. O(n⁴) at worst, and O(n) memory.
pub(crate) fn pair_by_spfa(
    queens: &[u32],
    targets: &[u32],
    control: &Control,
) -> Result<Vec<u32>, Error> {
    debug_assert!(queens.len() <= 8192);
    dispatch(single::Single {
        queens,
        targets,
        control,
    })
}

/// Shortest paths with prices, for n up to [`MAX_PRICED_SIZE`]. O(n³) at worst, and O(n) memory.
pub(crate) fn pair_with_prices(
    queens: &[u32],
    targets: &[u32],
    control: &Control,
) -> Result<Vec<u32>, Error> {
    debug_assert!(queens.len() <= MAX_PRICED_SIZE);
    let mut network = priced::Priced::new(queens, targets, control);
    dispatch(&mut network)?;
    Ok(network.target_indices())
}
