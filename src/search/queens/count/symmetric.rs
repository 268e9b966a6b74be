//! The few solutions that a rotation leaves unchanged.

use crate::base::{Control, Error};
use crate::search::ones;

/// The rows, columns and diagonals that hold a queen, as bit masks.
#[derive(Clone, Copy, Default)]
struct Taken {
    rows: u32,
    columns: u32,
    rising: u64,
    falling: u64,
}

/// The number of solutions that are the same after `quarter_turns` quarters of a turn.
pub(super) fn count_unchanged(
    size: usize,
    quarter_turns: usize,
    control: &Control,
) -> Result<u64, Error> {
    Rotation {
        size,
        quarter_turns,
        control,
    }
    .completions(Taken::default())
}

struct Rotation<'a> {
    size: usize,
    quarter_turns: usize,
    control: &'a Control,
}

impl Rotation<'_> {
    fn completions(&self, taken: Taken) -> Result<u64, Error> {
        let row = taken.rows.trailing_ones() as usize;
        if row == self.size {
            return Ok(1);
        }
        // Each step fills two rows or more, so with fewer than this left the search is brief.
        if self.size - taken.rows.count_ones() as usize >= 14 {
            self.control.checkpoint("symmetric solutions", 0, None)?;
        }
        ones(!taken.columns & ((1u32 << self.size) - 1))
            .filter_map(|column| self.place_with_images(taken, (row, column)))
            .map(|taken| self.completions(taken))
            .sum()
    }

    /// Places a queen on `square` and wherever the rotation takes it, unless one is attacked.
    fn place_with_images(&self, mut taken: Taken, square: (usize, usize)) -> Option<Taken> {
        let (mut row, mut column) = square;
        loop {
            let (rising, falling) = (1 << (row + column), 1 << (self.size + row - column));
            let on_a_line = (taken.rows >> row | taken.columns >> column) & 1 != 0;
            if on_a_line || taken.rising & rising != 0 || taken.falling & falling != 0 {
                return None;
            }
            taken.rows |= 1 << row;
            taken.columns |= 1 << column;
            taken.rising |= rising;
            taken.falling |= falling;
            for _ in 0..self.quarter_turns {
                (row, column) = (column, self.size - 1 - row);
            }
            if (row, column) == square {
                return Some(taken);
            }
        }
    }
}
