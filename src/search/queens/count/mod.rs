//! Counting solutions without listing them.
//!
//! The queens on the four edges of the board form a border, and the board's eight symmetries map
//! borders to borders. So one border of each class is completed in every way, and weighted by the
//! size of its class. No solution needs a test of its own, which lets the inner loop handle
//! partial boards in batches, without branches.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod border;
mod symmetric;

use std::sync::atomic::{AtomicU64, Ordering};

use self::batch::{Counter, Kernel};
use self::border::Border;
use crate::base::{Control, Error, parallel};
use crate::search::check_limit;

/// The largest size whose count is known to fit 64 bits.
const SIZE_LIMIT: usize = 27;
/// The borders that one thread takes at a time, which share the cost of setting up its stacks.
const TASK: usize = 32;

/// The number of solutions of the n-queens problem (OEIS A000170). Each further row takes about
/// seven times as long.
///
/// # Errors
/// [`Error::TooLarge`] above size 27, and [`Error::TimeLimit`].
///
/// ```
/// use queenflow::{Control, search};
///
/// assert_eq!(search::count_queens(8, &Control::new())?, 92);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn count_queens(size: usize, control: &Control) -> Result<u64, Error> {
    check_limit(
        size,
        SIZE_LIMIT,
        "the size of a board whose solutions are counted",
    )?;
    count_with(fastest_kernel(), size, control)
}

/// The number of solutions, with rotations and reflections counted as one (OEIS A002562). It takes
/// about as long as [`count_queens`].
///
/// # Errors
/// [`Error::TooLarge`] above size 27, and [`Error::TimeLimit`].
pub fn count_unique_queens(size: usize, control: &Control) -> Result<u64, Error> {
    let all = count_queens(size, control)?;
    if size <= 1 {
        return Ok(all);
    }
    // Burnside's lemma: the classes number the mean, over the eight symmetries, of the solutions
    // that each leaves unchanged. A reflection leaves none, as a queen would attack its image.
    let half_turn = symmetric::count_unchanged(size, 2, control)?;
    let quarter_turn = symmetric::count_unchanged(size, 1, control)?;
    Ok((all + half_turn + 2 * quarter_turn) / 8)
}

fn fastest_kernel() -> Kernel {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = avx2::kernel() {
        return kernel;
    }
    batch::place_portably
}

fn count_with(kernel: Kernel, size: usize, control: &Control) -> Result<u64, Error> {
    if size == 0 {
        return Ok(1);
    }
    let classes = Border::classes(size);
    let done = AtomicU64::new(0);
    let total = Some(classes.len() as u64);
    let checkpoint = || control.checkpoint("borders", done.load(Ordering::Relaxed), total);
    let counts = parallel::map(classes.len().div_ceil(TASK), true, &|task| {
        let (mut counter, mut count) = (Counter::new(kernel, size), 0);
        for (border, members) in classes[task * TASK..].iter().take(TASK) {
            checkpoint()?;
            count += members * counter.count(&border.empty_rows(), &checkpoint)?;
            done.fetch_add(1, Ordering::Relaxed);
        }
        Ok(count)
    })?;
    Ok(counts.iter().sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_kernel_counts_as_the_fastest_does() {
        let control = Control::new();
        for size in 0..=13 {
            let portable = count_with(batch::place_portably, size, &control);
            assert_eq!(portable, count_with(fastest_kernel(), size, &control));
        }
    }
}
