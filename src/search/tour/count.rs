//! Counting the tours of a grid of up to 64 cells, held as bit masks.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Cell, jumps_from};
use crate::base::{Control, Error, parallel};
use crate::search::ones;

/// With fewer cells than this left, a search takes about a millisecond at most.
const CELLS_WORTH_A_CHECKPOINT: u32 = 27;

pub(super) fn count(
    size: usize,
    closed: bool,
    start: Option<Cell>,
    control: &Control,
) -> Result<u64, Error> {
    if size <= 1 {
        return Ok(u64::from(size == 1 && !closed));
    }
    let cells = || (0..size * size).map(|index| (index / size, index % size));
    // For each start to search, how many starts have as many tours.
    let mut twins = vec![0; size * size];
    for (row, column) in cells().filter(|&cell| start.is_none_or(|start| start == cell)) {
        let (row, column) = (row.min(size - 1 - row), column.min(size - 1 - column));
        // A closed tour can be numbered from any cell. Open ones share only the grid's symmetries.
        let twin = if closed {
            0
        } else {
            row.min(column) * size + row.max(column)
        };
        twins[twin] += 1;
    }
    let jumps = cells().map(|cell| {
        jumps_from(cell, size, size)
            .map(|to| 1 << (to.0 * size + to.1))
            .sum()
    });
    let counter = Counter {
        jumps: jumps.collect(),
        branches: AtomicU64::new(0),
        control,
    };
    let all = u64::MAX >> (64 - size * size);
    let starts = Vec::from_iter((0..twins.len()).filter(|&start| twins[start] > 0));
    let counts = parallel::map(starts.len(), true, &|task| {
        let start = starts[task];
        let ends = if closed { counter.jumps[start] } else { all };
        Ok(twins[start] * counter.paths(start, all ^ 1 << start, ends)?)
    })?;
    Ok(counts.iter().sum())
}

struct Counter<'a> {
    /// The cells one jump from each cell.
    jumps: Vec<u64>,
    branches: AtomicU64,
    control: &'a Control,
}

impl Counter<'_> {
    /// The paths from `head` through all of `unvisited` that end on one of `ends`.
    fn paths(&self, head: usize, unvisited: u64, ends: u64) -> Result<u64, Error> {
        if unvisited & (unvisited - 1) == 0 {
            return Ok(u64::from(self.jumps[head] & unvisited & ends != 0));
        }
        if unvisited.count_ones() >= CELLS_WORTH_A_CHECKPOINT {
            let branches = self.branches.fetch_add(1, Ordering::Relaxed);
            self.control.checkpoint("branches", branches, None)?;
        }
        let neighbours = self.jumps[head] & unvisited;
        // A neighbour with at most one other way in or out must come next, or else last.
        let cornered: u64 = ones(neighbours)
            .map(|cell| {
                let exits = self.jumps[cell] & unvisited;
                u64::from(exits & exits.wrapping_sub(1) == 0) << cell
            })
            .sum();
        let mut paths = 0;
        for next in ones(neighbours) {
            let rest = unvisited ^ 1 << next;
            let ends = match cornered & rest {
                0 => ends & rest,
                last if last & (last - 1) == 0 => ends & last,
                _ => 0,
            };
            if ends != 0 {
                paths += self.paths(next, rest, ends)?;
            }
        }
        Ok(paths)
    }
}
