//! The residual network of one phase, with costs rounded to whole multiples of ε.
//!
//! An arc of reduced cost r has length ⌊r/ε⌋ + 1, and its reverse 1 minus that. Lengths and
//! heights therefore take 32 bits, however wide the costs are.
//!
//! Invariant: for each arc with room, `height(tail) <= height(head) + length`. Where the two are
//! equal the arc is admissible, and the admissible arcs form no cycle.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::mcmf::width::{Integer, Width};

/// Lengths are clamped to this, which no height reaches, so a clamped arc is never admissible.
pub(super) const LONGEST: i32 = 1 << 30;

/// Set in `mate` while the mate has room, which saves looking it up.
const MATE_HAS_ROOM: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct PhaseArc<Value> {
    pub head: u32,
    mate: u32,
    pub length: i32,
    pub room: Value,
}

impl<Value: Integer> PhaseArc<Value> {
    fn new(head: usize, mate: u32, room: Value, mate_room: Value) -> Self {
        let mate = if mate_room > Value::ZERO {
            mate | MATE_HAS_ROOM
        } else {
            mate
        };
        Self {
            head: head as u32,
            mate,
            length: 0,
            room,
        }
    }

    /// The place of the opposite direction.
    #[inline(always)]
    pub fn mate(&self) -> u32 {
        self.mate & !MATE_HAS_ROOM
    }

    /// The most height that this arc allows its tail.
    #[inline(always)]
    pub fn tail_limit(&self, heights: &[i32]) -> i32 {
        select_unpredictable(
            self.room > Value::ZERO,
            heights[self.head as usize] + self.length,
            i32::MAX,
        )
    }

    /// The most height that the mate allows this arc's head, given the height of its tail.
    #[inline(always)]
    pub fn head_limit(&self, tail_height: i32) -> i32 {
        select_unpredictable(
            self.mate >= MATE_HAS_ROOM,
            tail_height + 1 - self.length,
            i32::MAX,
        )
    }
}

pub(super) struct PhaseGraph<W: Width> {
    first: Vec<u32>,
    pub arcs: Vec<PhaseArc<W::Value>>,
    pub excess: Vec<W::Sum>,
    /// By how many ε each node's price has fallen.
    pub heights: Vec<i32>,
    /// The arc to try first at each node.
    pub current: Vec<u32>,
}

impl<W: Width> PhaseGraph<W> {
    /// Room for `degrees[node]` arcs at each node, to be filled with [`connect`](Self::connect).
    pub fn new(degrees: Vec<u32>, excess: Vec<W::Sum>) -> Self {
        let mut first = Vec::with_capacity(degrees.len() + 1);
        first.push(0);
        degrees
            .iter()
            .for_each(|degree| first.push(first[first.len() - 1] + degree));
        let mut current = degrees;
        current.copy_from_slice(&first[1..]);
        let blank = PhaseArc::new(0, 0, W::Value::ZERO, W::Value::ZERO);
        let arcs = vec![blank; first[excess.len()] as usize];
        Self {
            first,
            arcs,
            heights: vec![0; excess.len()],
            excess,
            current,
        }
    }

    /// Adds an arc and its reverse. Each node's places are filled from the last, which leaves
    /// `current` at the first.
    #[inline(always)]
    pub fn connect(
        &mut self,
        (tail, head): (usize, usize),
        room: W::Value,
        flow: W::Value,
        length: i32,
    ) {
        self.current[tail] -= 1;
        self.current[head] -= 1;
        let (forward, backward) = (self.current[tail], self.current[head]);
        self.arcs[forward as usize] = PhaseArc {
            length,
            ..PhaseArc::new(head, backward, room, flow)
        };
        self.arcs[backward as usize] = PhaseArc {
            length: 1 - length,
            ..PhaseArc::new(tail, forward, flow, room)
        };
    }

    /// The flow on the next arc, when called with the ends that were connected, in that order.
    /// It uses the graph up.
    #[inline(always)]
    pub fn take_flow(&mut self, (tail, head): (usize, usize)) -> W::Value {
        self.first[tail + 1] -= 1;
        self.first[head + 1] -= 1;
        self.arcs[self.first[head + 1] as usize].room
    }

    #[inline(always)]
    pub fn node_count(&self) -> usize {
        self.heights.len()
    }

    #[inline(always)]
    pub fn out(&self, node: usize) -> Range<usize> {
        self.first[node] as usize..self.first[node + 1] as usize
    }

    /// Moves as much of `tail`'s excess as fits along its arc at `place`.
    #[inline(always)]
    pub fn push(&mut self, tail: usize, place: u32) {
        let arc = &mut self.arcs[place as usize];
        let amount = self.excess[tail].min(arc.room.cast());
        arc.room -= amount.cast();
        arc.mate |= MATE_HAS_ROOM;
        let arc = *arc;
        let mate = &mut self.arcs[arc.mate() as usize];
        mate.room += amount.cast();
        mate.mate = place | select_unpredictable(arc.room > W::Value::ZERO, MATE_HAS_ROOM, 0);
        self.excess[tail] -= amount;
        self.excess[arc.head as usize] += amount;
    }

    /// Whether the invariant on heights holds.
    pub fn heights_are_valid(&self) -> bool {
        (0..self.node_count()).all(|node| {
            self.arcs[self.out(node)]
                .iter()
                .all(|arc| self.heights[node] <= arc.tail_limit(&self.heights))
        })
    }
}
