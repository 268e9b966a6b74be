//! Shares a pass over a matrix among threads.

use std::ops::Range;

use crate::base::{Control, Error, parallel};

/// The entries that one task reads: some tens of microseconds of work.
pub(super) const BLOCK: usize = 1 << 16;
/// Waking other threads costs about as much as reading this many blocks.
const PARALLEL_BLOCKS: usize = 4;

/// Calls `work` on consecutive parts of `0..count`, where each item reads about `entries` entries,
/// and returns the results in order.
pub(super) fn in_blocks<R: Send>(
    count: usize,
    entries: usize,
    control: &Control,
    work: &(dyn Fn(Range<usize>) -> R + Sync),
) -> Result<Vec<R>, Error> {
    if count * entries <= BLOCK {
        return Ok(vec![work(0..count)]);
    }
    let length = BLOCK.div_ceil(entries);
    let blocks = count.div_ceil(length);
    parallel::map(blocks, blocks >= PARALLEL_BLOCKS, &|block| {
        control.checkpoint("blocks of costs", block as u64, Some(blocks as u64))?;
        Ok(work(block * length..count.min((block + 1) * length)))
    })
}
