//! One search by Dijkstra's algorithm. Unlike [`Dijkstra`](crate::mcmf::Dijkstra), it keeps its
//! distances in each [`Node`]: with them apart, the solves that this engine wins take 9% longer.

use super::graph::{Node, signed};
use crate::mcmf::dijkstra::Queue;
use crate::mcmf::residual::ResidualArc;
use crate::mcmf::width::Integer;

/// Marks an entry that stands for a hub's next arc, and not for the node itself.
pub(super) const NEXT_ARC: u32 = 1 << 31;

pub(super) struct Frontier<Sum> {
    /// Outdated entries stay, and are skipped.
    pub queue: Queue<Sum>,
    /// The nearest node so far that could settle all of the root's imbalance.
    pub goal: Option<u32>,
    /// The goal's distance. The search ends there, so nothing as far is queued.
    pub horizon: Sum,
    /// The nodes that have a distance.
    touched: Vec<u32>,
}

impl<Sum: Integer> Frontier<Sum> {
    pub fn new() -> Self {
        Self {
            queue: Queue::new(Sum::ZERO),
            goal: None,
            horizon: Sum::MAX,
            touched: Vec::new(),
        }
    }

    /// Forgets the last search, in time that follows its size, and starts one at `root`.
    pub fn start(&mut self, nodes: &mut [Node<Sum>], root: u32) {
        for &node in &self.touched {
            nodes[node as usize].distance = Sum::MAX;
        }
        self.touched.clear();
        self.queue.restart(Sum::ZERO);
        (self.goal, self.horizon) = (None, Sum::MAX);
        nodes[root as usize].distance = Sum::ZERO;
        self.touched.push(root);
        self.queue.push(Sum::ZERO, root);
    }

    pub fn push(&mut self, distance: Sum, entry: u32) {
        if distance < self.horizon {
            self.queue.push(distance, entry);
        }
    }

    /// The nearest entry, unless the goal is as near.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.queue.pop_below(&self.horizon)
    }

    /// Offers the head of `arc` a path through `tail`, whose distance and signed potential add up
    /// to `base`. The root still wants to move `wanted`.
    #[inline(always)]
    pub fn offer<const FORWARD: bool, Value: Integer>(
        &mut self,
        nodes: &mut [Node<Sum>],
        (tail, base, wanted): (u32, Sum, Sum),
        arc: &ResidualArc<Value, Value>,
    ) {
        let distance = base + arc.key::<FORWARD, _>(nodes);
        let head = &mut nodes[arc.head as usize];
        // One branch that is hard to predict costs less than three.
        if arc.lets_pass(FORWARD) & (distance < head.distance.min(self.horizon)) {
            if head.distance == Sum::MAX {
                self.touched.push(arc.head);
            }
            (head.distance, head.parent, head.back) = (distance, tail, arc.mate());
            if signed::<FORWARD, _>(head.excess) <= -wanted {
                (self.goal, self.horizon) = (Some(arc.head), distance);
            } else {
                self.queue.push(distance, arc.head);
            }
        }
    }
}
