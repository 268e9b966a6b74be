//! The rectangles that empty rows and columns set apart.

use crate::base::{Address, Range, order};
use crate::parser::sheet::Grid;

/// How often a sheet is cut, by rows and by columns in turn. It bounds the time.
const MOST_CUTS: usize = 8;

/// The blocks of the cells that `count`, in the order of reading. O(n log n) in those cells.
pub(super) fn blocks(grid: &Grid, counts: &dyn Fn(&str) -> bool) -> Vec<Range> {
    let mut found = Vec::new();
    cut(&mut runs(grid, counts), MOST_CUTS, &mut found);
    order::sort_by_key(&mut found, |block| {
        order::pair_key(block.first.row, block.first.column)
    });
    found
}

/// Each stretch of a row in which all cells count.
pub(super) fn runs(grid: &Grid, counts: &dyn Fn(&str) -> bool) -> Vec<Range> {
    let mut runs: Vec<Range> = Vec::new();
    for row in &grid.rows {
        for (column, _) in row.filled().filter(|cell| counts(cell.1)) {
            let address = row.address(column);
            match runs.last_mut() {
                Some(run) if Address::new(run.last.row, run.last.column + 1) == address => {
                    run.last = address
                }
                _ => runs.push(Range::new(address, address)),
            }
        }
    }
    runs
}

fn cut(runs: &mut [Range], cuts_left: usize, found: &mut Vec<Range>) {
    if cuts_left == 0 {
        return found.extend(runs.iter().copied().reduce(Range::joined));
    }
    let along = |address: Address| [address.row, address.column][cuts_left % 2];
    order::sort_by_key(runs, |run| along(run.first).into());
    let mut rest = runs;
    while let Some(first) = rest.first() {
        let mut end = along(first.last);
        let touches = |run: &&Range| {
            let is_near = along(run.first) <= end + 1;
            end = end.max(along(run.last));
            is_near
        };
        let (group, after) = rest.split_at_mut(rest.iter().take_while(touches).count());
        cut(group, cuts_left - 1, found);
        rest = after;
    }
}
