//! Up to 32 small boards of one size, solved together, one in each lane.

use super::lanes::{Bytes, Lanes, WIDTH};
use super::spfa::Residual;

/// Boards of one size, stored by row so that a row of them all is one vector.
pub(crate) struct Group {
    size: usize,
    boards: usize,
    queen_columns: [Bytes; Self::MAX_SIZE],
    target_columns: [Bytes; Self::MAX_SIZE],
    /// The answers: for the queen of each row, its target's row; and each board's cost.
    target_rows: [Bytes; Self::MAX_SIZE],
    moves: [u16; WIDTH],
}

impl Group {
    /// The largest n whose labels fit a byte.
    pub(crate) const MAX_SIZE: usize = 32;
    /// The most boards in a group.
    pub(crate) const CAPACITY: usize = WIDTH;

    pub(crate) fn new() -> Self {
        let blank = [[0; WIDTH]; Self::MAX_SIZE];
        Self {
            size: 0,
            boards: 0,
            queen_columns: blank,
            target_columns: blank,
            target_rows: blank,
            moves: [0; WIDTH],
        }
    }

    /// Empties the group for boards of `size` rows.
    pub(crate) fn reset(&mut self, size: usize) {
        (self.size, self.boards) = (size, 0);
        // Unused lanes hold a board that is already solved, and cause no work.
        self.queen_columns[..size].fill([0; WIDTH]);
        self.target_columns[..size].fill([0; WIDTH]);
    }

    /// Puts a board in the next lane. Its columns are in 1..=size.
    #[inline]
    pub(crate) fn push(&mut self, queens: &[u8], targets: &[u8]) {
        debug_assert!(self.boards < WIDTH && queens.len() == self.size);
        let lane = self.boards % WIDTH;
        let rows = self.queen_columns.iter_mut().zip(&mut self.target_columns);
        for ((queen_row, target_row), (&queen, &target)) in rows.zip(queens.iter().zip(targets)) {
            (queen_row[lane], target_row[lane]) = (queen as i8, target as i8);
        }
        self.boards += 1;
    }

    pub(crate) fn solve(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return avx2.solve_group(self);
        }
        self.solve_portably();
    }

    pub(super) fn solve_portably(&mut self) {
        self.solve_in::<Bytes>();
    }

    #[inline(always)]
    pub(super) fn solve_in<L: Lanes + From<Bytes> + Into<Bytes>>(&mut self) {
        let size = self.size;
        let [
            mut queen_columns,
            mut rows,
            mut columns,
            mut labels,
            mut scanned_at,
            mut parents,
        ] = [[L::splat(0); Self::MAX_SIZE]; 6];
        for row in 0..size {
            queen_columns[row] = self.queen_columns[row].into();
            (rows[row], columns[row]) = (L::splat(row as i16), self.target_columns[row].into());
        }
        let mut network = Residual {
            queen_columns: &queen_columns[..size],
            target_rows: &mut rows[..size],
            target_columns: &mut columns[..size],
            labels: &mut labels[..size],
            scanned_at: &mut scanned_at[..size],
            parents: &mut parents[..size],
        };
        for queen in 0..size {
            network.add_queen(queen);
        }
        self.moves = [0; WIDTH];
        for row in 0..size {
            self.target_rows[row] = network.target_rows[row].into();
            let costs: Bytes = network.held_cost(row).into();
            for (moves, cost) in self.moves.iter_mut().zip(costs) {
                *moves += cost as u16;
            }
        }
    }

    /// The cost of the flow in `lane`, once solved.
    #[inline]
    pub(crate) fn moves(&self, lane: usize) -> u16 {
        self.moves[lane]
    }

    /// For each queen in `lane`, the index of its target, once solved.
    #[inline]
    pub(crate) fn copy_target_indices(&self, lane: usize, indices: &mut [u8]) {
        for (index, row) in indices.iter_mut().zip(&self.target_rows[..self.size]) {
            *index = row[lane] as u8;
        }
    }
}
