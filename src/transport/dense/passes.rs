//! Shares a pass over a matrix among threads.

use std::ops::Range;

use rayon::prelude::*;

use crate::base::{Control, Error};

/// The entries that one task reads: some tens of microseconds of work.
const BLOCK: usize = 1 << 16;
/// Waking other threads costs about as much as reading this many blocks.
const PARALLEL_BLOCKS: usize = 4;

/// Calls `work` on consecutive parts of `0..count`, where each item reads about `entries` entries,
/// and hands the results to `take` in order.
pub(super) fn in_blocks<R: Send>(
    count: usize,
    entries: usize,
    control: &Control,
    work: impl Fn(Range<usize>) -> R + Sync,
    mut take: impl FnMut(R),
) -> Result<(), Error> {
    if count * entries <= BLOCK {
        take(work(0..count));
        return Ok(());
    }
    let length = BLOCK.div_ceil(entries);
    let blocks = count.div_ceil(length);
    let run = |block: usize| {
        control.checkpoint("blocks of costs", block as u64, Some(blocks as u64))?;
        Ok(work(block * length..count.min((block + 1) * length)))
    };
    let results: Result<Vec<R>, Error> = if blocks < PARALLEL_BLOCKS {
        (0..blocks).map(run).collect()
    } else {
        (0..blocks).into_par_iter().map(run).collect()
    };
    results?.into_iter().for_each(take);
    Ok(())
}
