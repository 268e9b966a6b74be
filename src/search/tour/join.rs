//! A closed tour of a large grid, spliced from closed tours of small blocks.
//!
//! The grid is cut into blocks of 5 by 5; the last of each row and column takes the remainder, up
//! to 9. The blocks are visited to and fro, and each is spliced to the one before: a jump a–b of
//! the old tour and a jump c–d of the new one give way to a–c and b–d, which makes two cycles one.
//!
//! This cannot fail. The previous block has lost at most one of its own jumps, to its own splice,
//! and for every two shapes that can meet, on each side, at least two of its jumps would serve.
//! That is a finite claim, and the test below checks all of it.

use std::ops::Range;

use super::{Cell, block, jumps_from};
use crate::base::{Control, Error};

/// The side of the smallest square with a closed tour.
pub(super) const BLOCK: usize = 5;

pub(super) fn closed_tour(size: usize, control: &Control) -> Result<Cycles, Error> {
    let bands = size / BLOCK;
    let band = |index: usize| {
        index * BLOCK..if index + 1 == bands {
            size
        } else {
            (index + 1) * BLOCK
        }
    };
    let mut cycles = Cycles::new(size);
    // The tour of each shape of block, once it is needed.
    let mut tours: [[Vec<Cell>; BLOCK]; BLOCK] = Default::default();
    let mut previous = None;
    for down in 0..bands {
        control.checkpoint("rows", (down * BLOCK) as u64, Some(size as u64))?;
        for step in 0..bands {
            let across = if down % 2 == 0 {
                step
            } else {
                bands - 1 - step
            };
            let block = Block {
                rows: band(down),
                columns: band(across),
            };
            let (rows, columns) = (block.rows.len(), block.columns.len());
            let tour = &mut tours[rows - BLOCK][columns - BLOCK];
            if tour.is_empty() {
                *tour = block::closed_tour(rows, columns, control)?;
            }
            cycles.add(&block, tour);
            if let Some(previous) = &previous {
                let splice = cycles.splices(previous, &block).next();
                cycles.splice(splice.expect("neighbouring blocks have a splice to spare"));
            }
            previous = Some(block);
        }
    }
    Ok(cycles)
}

struct Block {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Block {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows
            .clone()
            .flat_map(|row| self.columns.clone().map(move |column| (row, column)))
    }

    fn contains(&self, (row, column): Cell) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }
}

/// Jumps `[a, b]` and `[c, d]` of two cycles, where a–c and b–d are jumps too.
type Splice = [[Cell; 2]; 2];

/// Disjoint cycles in a grid, as the two neighbours of each cell.
pub(super) struct Cycles {
    size: usize,
    /// Sizes stop at 1,000, so a row or a column fits 16 bits.
    links: Vec<[(u16, u16); 2]>,
}

impl Cycles {
    fn new(size: usize) -> Self {
        Self {
            size,
            links: vec![[(0, 0); 2]; size * size],
        }
    }

    fn links(&self, (row, column): Cell) -> [Cell; 2] {
        self.links[row * self.size + column].map(|(row, column)| (row.into(), column.into()))
    }

    fn set_links(&mut self, (row, column): Cell, links: [Cell; 2]) {
        self.links[row * self.size + column] =
            links.map(|(row, column)| (row as u16, column as u16));
    }

    /// Lays `tour`, whose cells count from the block's corner, over `block`.
    fn add(&mut self, block: &Block, tour: &[Cell]) {
        let cell = |step: usize| {
            let (row, column) = tour[step % tour.len()];
            (block.rows.start + row, block.columns.start + column)
        };
        for step in 0..tour.len() {
            self.set_links(cell(step + 1), [cell(step), cell(step + 2)]);
        }
    }

    fn splices(&self, old: &Block, new: &Block) -> impl Iterator<Item = Splice> {
        let is_jump = |from: Cell, to: Cell| {
            matches!(
                (from.0.abs_diff(to.0), from.1.abs_diff(to.1)),
                (0, 3) | (3, 0) | (2, 2)
            )
        };
        let crossings = new.cells().flat_map(move |c| {
            jumps_from(c, self.size, self.size)
                .filter(|&a| old.contains(a))
                .map(move |a| (a, c))
        });
        crossings
            .flat_map(move |(a, c)| {
                self.links(a)
                    .into_iter()
                    .flat_map(move |b| self.links(c).map(|d| [[a, b], [c, d]]))
            })
            .filter(move |&[[_, b], [_, d]]| is_jump(b, d))
    }

    fn splice(&mut self, [[a, b], [c, d]]: Splice) {
        for (cell, old, new) in [(a, b, c), (b, a, d), (c, d, a), (d, c, b)] {
            self.set_links(
                cell,
                self.links(cell)
                    .map(|link| if link == old { new } else { link }),
            );
        }
    }

    /// Numbers the cells along the cycle through `start`.
    pub(super) fn numbered_from(&self, start: Cell) -> Vec<Vec<u32>> {
        let mut grid = vec![vec![0; self.size]; self.size];
        let (mut previous, mut cell) = (self.links(start)[0], start);
        for number in 1..=self.links.len() as u32 {
            grid[cell.0][cell.1] = number;
            let [first, second] = self.links(cell);
            (previous, cell) = (cell, if first == previous { second } else { first });
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn any_two_neighbouring_blocks_have_a_splice_to_spare() {
        for long in BLOCK..2 * BLOCK {
            let (first, last) = (0..BLOCK, BLOCK..BLOCK + long);
            let bands = [first.clone(), BLOCK..2 * BLOCK, last.clone()];
            for (shared, later) in bands
                .iter()
                .flat_map(|shared| bands[1..].iter().map(move |later| (shared, later)))
            {
                let block = |rows: &Range<usize>, columns: &Range<usize>| Block {
                    rows: rows.clone(),
                    columns: columns.clone(),
                };
                assert_spare_splice(&block(shared, &first), &block(shared, later));
                assert_spare_splice(&block(shared, later), &block(shared, &first));
                assert_spare_splice(&block(&first, shared), &block(later, shared));
            }
        }
    }

    fn assert_spare_splice(old: &Block, new: &Block) {
        let mut cycles = Cycles::new(3 * BLOCK);
        for block in [old, new] {
            let tour = block::closed_tour(block.rows.len(), block.columns.len(), &Control::new());
            cycles.add(block, &tour.unwrap());
        }
        let jumps: HashSet<_> = cycles
            .splices(old, new)
            .map(|[[a, b], _]| (a.min(b), a.max(b)))
            .collect();
        assert!(
            jumps.len() >= 2,
            "{:?} by {:?}, then {:?} by {:?}",
            old.rows,
            old.columns,
            new.rows,
            new.columns
        );
    }
}
