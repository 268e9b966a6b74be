//! Depth-first search over batches of partial boards.
//!
//! Backtracking on one board mispredicts a branch for nearly every queen. Here each row keeps a
//! stack of boards, and one pass places a queen on each of the top few hundred.

use crate::base::Error;

/// The most boards in a pass: enough to hide its set-up, few enough to stay in the cache.
const BATCH: usize = 256;
/// The widest kernel handles this many boards at a time, and may touch as many spare slots.
pub(super) const LANES: usize = 8;
/// A stack is worked down below one batch before it gets up to one more.
pub(super) const CAPACITY: usize = 2 * BATCH + LANES;
/// About a millisecond of work.
const PASSES_PER_CHECKPOINT: u64 = 1 << 12;

/// A row to be filled.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The columns that no queen of the border attacks.
    pub(super) allowed: u32,
    /// How far it lies below the row filled before it.
    pub(super) gap: u32,
}

/// Partial boards that wait for a queen in the same row. Each mask has a bit for each column.
#[derive(Clone)]
pub(super) struct Stack {
    /// Safe and not yet tried; never empty.
    pub(super) open: [u32; CAPACITY],
    /// Not taken by a queen in an earlier row.
    pub(super) free: [u32; CAPACITY],
    /// Attacked along a diagonal that moves to the higher bits.
    pub(super) left: [u32; CAPACITY],
    /// Attacked along a diagonal that moves to the lower bits.
    pub(super) right: [u32; CAPACITY],
    pub(super) len: usize,
}

impl Stack {
    /// Keeps the board only if it has an open column, but writes it anyway to avoid a branch.
    fn push_if_open(&mut self, len: &mut usize, [open, free, left, right]: [u32; 4]) {
        self.open[*len] = open;
        self.free[*len] = free;
        self.left[*len] = left;
        self.right[*len] = right;
        *len += usize::from(open != 0);
    }
}

/// Places a queen in the lowest open column of each board of `boards` from index `first` on.
/// The new boards that have an open column in the `next` row go on `children`, and the old ones
/// that have none left are dropped.
pub(super) type Kernel = fn(boards: &mut Stack, first: usize, children: &mut Stack, next: Row);

/// The [`Kernel`] for any processor.
pub(super) fn place_portably(boards: &mut Stack, first: usize, children: &mut Stack, next: Row) {
    let (mut kept, mut born) = (first, children.len);
    for index in first..boards.len {
        let (open, free) = (boards.open[index], boards.free[index]);
        let (left, right) = (boards.left[index], boards.right[index]);
        let queen = open & open.wrapping_neg();
        boards.push_if_open(&mut kept, [open ^ queen, free, left, right]);
        let (free, left, right) = (
            free ^ queen,
            (left | queen) << next.gap,
            (right | queen) >> next.gap,
        );
        children.push_if_open(
            &mut born,
            [free & next.allowed & !(left | right), free, left, right],
        );
    }
    (boards.len, children.len) = (kept, born);
}

/// One thread's stacks, reused from border to border.
pub(super) struct Counter {
    kernel: Kernel,
    stacks: Vec<Stack>,
}

impl Counter {
    pub(super) fn new(kernel: Kernel, size: usize) -> Self {
        let masks = [0; CAPACITY];
        let stack = Stack {
            open: masks,
            free: masks,
            left: masks,
            right: masks,
            len: 0,
        };
        Self {
            kernel,
            stacks: vec![stack; size],
        }
    }

    /// The number of ways to fill `rows`, which between them allow as many columns as there are rows.
    pub(super) fn count(
        &mut self,
        rows: &[Row],
        checkpoint: &dyn Fn() -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let Some(last) = rows.len().checked_sub(1) else {
            return Ok(1);
        };
        let stacks = &mut self.stacks[..=last];
        stacks.iter_mut().for_each(|stack| stack.len = 0);
        let mut len = 0;
        stacks[0].push_if_open(&mut len, [rows[0].allowed, u32::MAX, 0, 0]);
        stacks[0].len = len;

        // The stacks before `top` are empty for good. Those after it wait for a full batch, and
        // those after `depth` hold less than one.
        let (mut top, mut depth) = (0, 0);
        let (mut solutions, mut passes) = (0, 0u64);
        while top < last {
            let (upper, lower) = stacks.split_at_mut(depth + 1);
            let (boards, children) = (&mut upper[depth], &mut lower[0]);
            if depth > top && boards.len < BATCH {
                depth -= 1;
            } else if boards.len == 0 {
                (top, depth) = (top + 1, top + 1);
            } else {
                (self.kernel)(
                    boards,
                    boards.len.saturating_sub(BATCH),
                    children,
                    rows[depth + 1],
                );
                if depth + 1 == last {
                    // One column is left for the last row, so each board there is one solution.
                    solutions += std::mem::take(&mut children.len) as u64;
                } else if children.len >= BATCH {
                    depth += 1;
                }
                passes += 1;
                if passes.is_multiple_of(PASSES_PER_CHECKPOINT) {
                    checkpoint()?;
                }
            }
        }
        Ok(solutions + stacks[last].len as u64)
    }
}
