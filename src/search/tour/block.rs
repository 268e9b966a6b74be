//! A closed tour of a small rectangle, as a rule for the backtracking core.

use super::{Cell, jumps_from};
use crate::base::{Control, Error};
use crate::search::backtrack::{Backtrack, Rule, Search};

/// The cells of a closed tour, in order. The sides run from 5 to 9, and are equal unless one is 5.
pub(super) fn closed_tour(
    rows: usize,
    columns: usize,
    control: &Control,
) -> Result<Vec<Cell>, Error> {
    let cell = |index: usize| (index / columns, index % columns);
    let cells = rows * columns;
    let jumps = (0..cells).map(|index| {
        jumps_from(cell(index), rows, columns)
            .map(|to| to.0 * columns + to.1)
            .collect()
    });
    let rule = FewestExits {
        jumps: jumps.collect(),
        visited: (0..cells).map(|index| index == 0).collect(),
    };
    let mut search = Backtrack::new(rule, cells - 1);
    let path = search
        .advance(control)?
        .expect("every shape of block has a closed tour");
    Ok([0]
        .iter()
        .chain(path)
        .map(|&index| cell(index as usize))
        .collect())
}

/// No cell twice, and none cut off. The tour starts in cell 0, so a choice is a cell's index.
/// Cells with the fewest exits come first (Warnsdorff's rule).
struct FewestExits {
    jumps: Vec<Vec<usize>>,
    visited: Vec<bool>,
}

impl FewestExits {
    /// The jumps from `cell` to an unvisited cell or back to the start.
    fn exits(&self, cell: usize) -> usize {
        self.jumps[cell]
            .iter()
            .filter(|&&to| to == 0 || !self.visited[to])
            .count()
    }

    fn unvisited_from(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.jumps[cell]
            .iter()
            .copied()
            .filter(|&to| !self.visited[to])
    }
}

impl Rule for FewestExits {
    fn next_choice(&self, filled: &[u32], previous: u32) -> Option<u32> {
        let head = filled.last().map_or(0, |&cell| cell as usize);
        // The start needs a neighbour to end on.
        self.unvisited_from(0).next()?;
        let rank = |cell: usize| (self.exits(cell), cell);
        let tried = (previous != 0).then(|| rank(previous as usize));
        // A neighbour with one exit is cut off unless it comes next, so nothing is tried after it.
        if tried.is_some_and(|(exits, _)| exits <= 1) {
            return None;
        }
        let untried = self
            .unvisited_from(head)
            .map(rank)
            .filter(|&rank| Some(rank) > tried);
        untried.min().map(|(_, cell)| cell as u32)
    }

    fn place(&mut self, _row: usize, cell: u32) {
        self.visited[cell as usize] = true;
    }

    fn lift(&mut self, _row: usize, cell: u32) {
        self.visited[cell as usize] = false;
    }
}
