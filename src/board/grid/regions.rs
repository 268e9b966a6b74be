//! The parts into which walls divide a grid. They alone decide whether it has a solution.

use super::{Grid, GridSolution, Mark, Shortage};

/// The sets of floor cells that can reach each other, in the reading order of their first cells.
pub(super) struct Regions {
    cells: Vec<u32>,
    /// Region `k` is `cells[bounds[k]..bounds[k + 1]]`.
    bounds: Vec<u32>,
}

impl Regions {
    pub(super) fn of(grid: &Grid) -> Self {
        let mut is_seen = vec![false; grid.marks.len()];
        let (mut cells, mut bounds) = (Vec::new(), vec![0]);
        for first in grid.floor() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let mut next = cells.len();
            cells.push(first as u32);
            while let Some(&cell) = cells.get(next) {
                next += 1;
                for (_, neighbour) in grid.exits(cell as usize) {
                    if !std::mem::replace(&mut is_seen[neighbour], true) {
                        cells.push(neighbour as u32);
                    }
                }
            }
            bounds.push(cells.len() as u32);
        }
        Self { cells, bounds }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.bounds.windows(2).map(|ends| {
            let cells = &self.cells[ends[0] as usize..ends[1] as usize];
            cells.iter().map(|&cell| cell as usize)
        })
    }

    /// The first region that has more targets than tokens.
    pub(super) fn first_shortage(&self, grid: &Grid) -> Option<Shortage> {
        let region = self
            .iter()
            .find(|region| spare_tokens(grid, region.clone()) < 0)?;
        let count = |holds: fn(Mark) -> bool| {
            region
                .clone()
                .filter(|&cell| holds(grid.marks[cell]))
                .count() as u64
        };
        let mut cells = Vec::from_iter(region.clone());
        cells.sort_unstable();
        let squares = Vec::from_iter(cells.into_iter().map(|cell| grid.layout.square(cell)));
        let empty_target = *squares
            .iter()
            .find(|&&square| grid.mark(square) == Mark::Target)?;
        Some(Shortage {
            grid: grid.clone(),
            tokens: count(Mark::has_token),
            targets: count(Mark::is_target),
            empty_target,
            is_walled_off: self.bounds.len() > 2,
            squares,
        })
    }

    /// Shifts the potentials of each region, which are given modulo 2³², so that the drain's can
    /// be 0: onto its highest spare token or, if it has none, its lowest token.
    pub(super) fn anchor_potentials(&self, solution: &mut GridSolution) {
        for region in self.iter() {
            let base = region
                .clone()
                .next()
                .map_or(0, |first| solution.potentials[first]);
            let height = |cell: usize| solution.potentials[cell].wrapping_sub(base);
            let tokens = region
                .clone()
                .filter(|&cell| solution.grid.marks[cell] == Mark::Token);
            let highest_spare = tokens
                .clone()
                .filter(|&cell| solution.stays(cell))
                .map(height)
                .max();
            let anchor = highest_spare
                .or_else(|| tokens.map(height).min())
                .unwrap_or(0);
            for cell in region {
                let potential = &mut solution.potentials[cell];
                *potential = potential.wrapping_sub(base) - anchor;
            }
        }
    }
}

/// Tokens minus targets on these cells.
pub(super) fn spare_tokens(grid: &Grid, cells: impl Iterator<Item = usize>) -> i32 {
    cells.map(|cell| grid.marks[cell].supply()).sum()
}
