//! From a level to the same problem on blocks of 2×2 cells, and from its answer back.
//!
//! The coarse answer is only a guess. However poor it is, the result is exact.

use std::collections::VecDeque;
use std::num::Wrapping;

use super::{DRAIN, Direction, Flows, Layout, Level};
use crate::board::Square;

/// The most excess a level may start with. It never grows, so flows and excesses fit 32 bits.
const MOST_EXCESS: u64 = 1 << 30;

fn block_of(square: Square) -> Square {
    Square::new(square.row.div_ceil(2), square.column.div_ceil(2))
}

/// The two directions in which `square` borders on other blocks.
fn outward(square: Square) -> [Direction; 2] {
    [
        if square.column.is_multiple_of(2) {
            Direction::Right
        } else {
            Direction::Left
        },
        if square.row.is_multiple_of(2) {
            Direction::Down
        } else {
            Direction::Up
        },
    ]
}

impl Level {
    /// Blocks are neighbours if any of their cells are, so the coarse problem is feasible too.
    pub(super) fn coarsened(&self) -> Self {
        let Layout { rows, columns } = self.layout;
        let mut coarse = Self::empty(Layout {
            rows: rows.div_ceil(2),
            columns: columns.div_ceil(2),
        });
        coarse.excess[DRAIN] = self.excess[DRAIN];
        self.layout.for_each_square(|square| {
            let (cell, block) = (
                self.layout.cell(square),
                coarse.layout.cell(block_of(square)),
            );
            let [sideways, upright] = outward(square);
            coarse.exits[block] |= self.exits[cell] & (sideways.bit() | upright.bit());
            coarse.excess[block] += self.excess[cell];
            coarse.links[block].to_drain += self.links[cell].to_drain;
        });
        coarse
    }

    pub(super) fn start_from(&mut self, coarse: &Self) {
        self.interpolate_potentials(coarse);
        self.flatten_cliffs();
        for index in 0..self.linked.len() {
            let cell = self.linked[index] as usize;
            if self.rise(cell, DRAIN) > 0 {
                self.drain(cell, self.links[cell].to_drain);
            }
        }
        let excess_without_flow = self.excess.clone();
        self.interpolate_flows(coarse);
        if self.total_excess() > MOST_EXCESS {
            (self.flows, self.excess) = (Flows::zero(self.layout), excess_without_flow);
        }
    }

    fn interpolate_potentials(&mut self, coarse: &Self) {
        self.potentials[DRAIN] = coarse.potentials[DRAIN] << 1;
        self.layout.for_each_square(|square| {
            let block = coarse.layout.cell(block_of(square));
            let slope: i32 = (outward(square).into_iter())
                .filter(|&direction| coarse.has_exit(block, direction))
                .map(|direction| coarse.rise(block, coarse.layout.neighbour(block, direction)))
                .sum();
            self.potentials[self.layout.cell(square)] =
                (coarse.potentials[block] << 1) + Wrapping(slope >> 1);
        });
    }

    /// Lowers potentials until neighbours differ by at most 1.
    fn flatten_cliffs(&mut self) {
        let mut queue: VecDeque<u32> = (0..self.exits.len() as u32).collect();
        while let Some(cell) = queue.pop_front() {
            let cell = cell as usize;
            for direction in Direction::ALL {
                if self.has_exit(cell, direction) {
                    let next = self.layout.neighbour(cell, direction);
                    if self.rise(cell, next) > 1 {
                        self.potentials[next] = self.potentials[cell] + Wrapping(1);
                        queue.push_back(next as u32);
                    }
                }
            }
        }
    }

    /// Shares each coarse flow between its two lanes, as far as the potentials allow flow there.
    fn interpolate_flows(&mut self, coarse: &Self) {
        self.layout.for_each_square(|square| {
            let (cell, block) = (
                self.layout.cell(square),
                coarse.layout.cell(block_of(square)),
            );
            let [sideways, upright] = outward(square);
            for (direction, along, across) in [
                (Direction::Right, sideways, upright),
                (Direction::Down, upright, sideways),
            ] {
                let mut amount = coarse.flows.leaving(block, direction);
                if along != direction {
                    // Inside a block: the mean of what enters and what leaves.
                    amount = (amount - coarse.flows.leaving(block, direction.opposite())) / 2;
                }
                if amount == 0 {
                    continue;
                }
                let is_open = |lane: usize| {
                    self.has_exit(lane, direction)
                        && self.rise(lane, self.layout.neighbour(lane, direction))
                            == amount.signum()
                };
                let other_lane = self.layout.neighbour(cell, across.opposite());
                let share = match (is_open(cell), is_open(other_lane)) {
                    (false, _) => continue,
                    (true, false) => amount,
                    (true, true) if cell < other_lane => amount / 2,
                    (true, true) => amount - amount / 2,
                };
                self.send(cell, direction, share);
            }
        });
    }
}
