//! The residual network of a maximum flow, with each node's arcs side by side.

use std::ops::Range;

use crate::mcmf::width::{Integer, Width};

/// Stands for no node.
pub(super) const NONE: u32 = u32::MAX;
/// What a visit to a node costs, in looks at a slot.
pub(super) const NODE_STEPS: usize = 6;

/// One direction between two nodes.
#[derive(Clone, Copy)]
pub(super) struct Slot<Value> {
    pub head: u32,
    /// Twice the place of the opposite direction, plus 1 if that has room. A search backwards
    /// then reads only the node's own slots.
    mate: u32,
    pub room: Value,
}

impl<Value: Integer> Slot<Value> {
    #[inline(always)]
    pub fn new(head: u32, room: Value, mate: u32, mate_room: Value) -> Self {
        let mate = 2 * mate + u32::from(mate_room > Value::ZERO);
        Self { head, mate, room }
    }

    #[inline(always)]
    pub fn mate(self) -> u32 {
        self.mate / 2
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.room > Value::ZERO
    }

    #[inline(always)]
    pub fn is_open_back(self) -> bool {
        self.mate & 1 == 1
    }

    /// Whether a search that follows the flow, or one that goes against it, can cross.
    #[inline(always)]
    pub fn lets_pass(self, is_forward: bool) -> bool {
        if is_forward {
            self.is_open()
        } else {
            self.is_open_back()
        }
    }
}

/// Moves a positive `amount` along the slot at `place`, and returns whether that fills it. `slots`
/// begins at the place `start`, and holds both directions.
#[inline(always)]
pub(super) fn shift<Value: Integer>(
    slots: &mut [Slot<Value>],
    start: u32,
    place: u32,
    amount: Value,
) -> bool {
    let slot = &mut slots[(place - start) as usize];
    slot.room -= amount;
    slot.mate |= 1;
    let (mate, is_open) = (slot.mate(), slot.is_open());
    let mate = &mut slots[(mate - start) as usize];
    mate.room += amount;
    mate.mate = 2 * place + u32::from(is_open);
    !is_open
}

/// A flow that respects capacities, and what it leaves over at each node.
pub(super) struct Graph<W: Width> {
    pub first: Vec<u32>,
    pub slots: Vec<Slot<W::Value>>,
    /// Negative for a deficit.
    pub excess: Vec<W::Sum>,
}

impl<W: Width> Graph<W> {
    #[inline(always)]
    pub fn node_count(&self) -> usize {
        self.excess.len()
    }

    /// The places of the slots that leave `node`.
    #[inline(always)]
    pub fn places(&self, node: u32) -> Range<usize> {
        self.first[node as usize] as usize..self.first[node as usize + 1] as usize
    }

    #[inline(always)]
    pub fn out(&self, node: u32) -> &[Slot<W::Value>] {
        &self.slots[self.places(node)]
    }

    /// Moves a positive `amount` along the slot at `place`, leaving the excesses to the caller.
    #[inline(always)]
    pub fn shift(&mut self, place: u32, amount: W::Value) {
        shift(&mut self.slots, 0, place, amount);
    }

    /// The nodes whose excess has this `sign`.
    pub fn unbalanced(&self, sign: i128) -> impl Iterator<Item = u32> {
        let nodes = (0..).zip(&self.excess);
        nodes.filter_map(move |(node, excess)| (excess.wide().signum() == sign).then_some(node))
    }

    /// Whether each node can be reached from an excess (`sign` 1), or can reach a deficit (-1).
    pub fn reach(&self, sign: i128) -> Vec<bool> {
        let mut is_reached = vec![false; self.node_count()];
        let mut queue: Vec<u32> = self.unbalanced(sign).collect();
        queue
            .iter()
            .for_each(|&node| is_reached[node as usize] = true);
        let mut next = 0;
        while let Some(&node) = queue.get(next) {
            next += 1;
            for slot in self.out(node) {
                if slot.lets_pass(sign > 0) & !is_reached[slot.head as usize] {
                    is_reached[slot.head as usize] = true;
                    queue.push(slot.head);
                }
            }
        }
        is_reached
    }
}
