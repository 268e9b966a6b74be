//! The residual network of one phase, with costs rounded to whole multiples of ε.
//!
//! An arc of reduced cost r has the *length* ⌊r/ε⌋ + 1 as its cost here, and its mate 1 minus that.
//! Lengths and heights therefore take 32 bits, however wide the costs are.
//!
//! Invariant: for each open arc, `height(tail) <= height(head) + length`. Where the two are equal
//! the arc is admissible, and the admissible arcs form no cycle.

use std::hint::select_unpredictable;

use crate::mcmf::residual::{Residual, ResidualArc};
use crate::mcmf::width::{Integer, Width};

/// Lengths are clamped to this, which no height reaches, so a clamped arc is never admissible.
pub(super) const LONGEST: i32 = 1 << 30;

impl<Value: Integer> ResidualArc<Value, i32> {
    /// The most height that this arc allows its tail.
    #[inline(always)]
    pub(super) fn tail_limit(&self, heights: &[i32]) -> i32 {
        let limit = heights[self.head as usize] + self.cost;
        select_unpredictable(self.is_open(), limit, i32::MAX)
    }

    /// The most height that the mate allows this arc's head, given the height of its tail.
    #[inline(always)]
    pub(super) fn head_limit(&self, tail_height: i32) -> i32 {
        select_unpredictable(self.is_mate_open(), tail_height + 1 - self.cost, i32::MAX)
    }
}

pub(super) struct PhaseGraph<W: Width> {
    pub residual: Residual<W::Value, i32>,
    pub excess: Vec<W::Sum>,
    /// By how many ε each node's price has fallen.
    pub heights: Vec<i32>,
    /// The position of the arc to try first at each node.
    pub current: Vec<u32>,
}

impl<W: Width> PhaseGraph<W> {
    pub fn new(residual: Residual<W::Value, i32>, excess: Vec<W::Sum>) -> Self {
        Self {
            current: residual.first[..excess.len()].to_vec(),
            heights: vec![0; excess.len()],
            residual,
            excess,
        }
    }

    #[inline(always)]
    pub fn node_count(&self) -> usize {
        self.heights.len()
    }

    /// Moves as much of `tail`'s excess as fits along its arc at `position`.
    #[inline(always)]
    pub fn push(&mut self, tail: usize, position: u32) {
        let arc = self.residual.arcs[position as usize];
        let amount = self.excess[tail].min(arc.capacity.cast());
        self.residual.push(position, amount.cast());
        self.excess[tail] -= amount;
        self.excess[arc.head as usize] += amount;
    }

    /// Checks the invariant on heights.
    #[cfg(debug_assertions)]
    pub fn assert_consistent(&self) {
        for node in 0..self.node_count() {
            for arc in self.residual.out(node) {
                assert!(self.heights[node] <= arc.tail_limit(&self.heights));
            }
        }
    }
}
