//! The queue of one search by Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::graph::{Arc, Node, signed};
use crate::mcmf::width::Integer;

/// Marks an entry that stands for a hub's next arc, and not for the node itself.
pub(super) const NEXT_ARC: u32 = 1 << 31;

pub(super) struct Frontier<Sum> {
    /// No entry is nearer than this.
    pub radius: Sum,
    /// The nearest node so far that could settle all of the root's imbalance.
    pub goal: Option<u32>,
    /// The goal's distance. The search ends there, so nothing as far is queued.
    pub horizon: Sum,
    /// The entries at `radius`. Reduced costs of 0 are common, and these skip the heap.
    level: VecDeque<u32>,
    /// Outdated entries stay, and are skipped.
    farther: BinaryHeap<Reverse<(Sum, u32)>>,
    /// The nodes that have a distance.
    touched: Vec<u32>,
}

impl<Sum: Integer> Frontier<Sum> {
    pub fn new() -> Self {
        Self {
            radius: Sum::ZERO,
            goal: None,
            horizon: Sum::MAX,
            level: VecDeque::new(),
            farther: BinaryHeap::new(),
            touched: Vec::new(),
        }
    }

    /// Forgets the last search, in time that follows its size, and starts one at `root`.
    pub fn start(&mut self, nodes: &mut [Node<Sum>], root: u32) {
        for node in self.touched.drain(..) {
            nodes[node as usize].distance = Sum::MAX;
        }
        self.level.clear();
        self.farther.clear();
        (self.radius, self.goal, self.horizon) = (Sum::ZERO, None, Sum::MAX);
        nodes[root as usize].distance = Sum::ZERO;
        self.touched.push(root);
        self.level.push_back(root);
    }

    #[inline(always)]
    pub fn push(&mut self, distance: Sum, entry: u32) {
        if distance <= self.radius {
            self.level.push_back(entry);
        } else if distance < self.horizon {
            self.farther.push(Reverse((distance, entry)));
        }
    }

    /// The nearest entry, unless the goal is as near.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let entry = self.level.pop_front().or_else(|| {
            let Reverse((distance, entry)) = self.farther.pop()?;
            self.radius = distance;
            Some(entry)
        });
        entry.filter(|_| self.radius < self.horizon)
    }

    /// Offers the head of `arc` a path through `tail`, whose distance and signed potential add up
    /// to `base`. The root still wants to move `wanted`.
    #[inline(always)]
    pub fn offer<const FORWARD: bool>(
        &mut self,
        nodes: &mut [Node<Sum>],
        (tail, base, wanted): (u32, Sum, Sum),
        arc: &Arc<impl Integer>,
    ) {
        let distance = base + arc.key::<FORWARD, _>(nodes);
        let head = &mut nodes[arc.head as usize];
        // One branch that is hard to predict costs less than three.
        if arc.is_open::<FORWARD>() & (distance < head.distance.min(self.horizon)) {
            if head.distance == Sum::MAX {
                self.touched.push(arc.head);
            }
            (head.distance, head.parent, head.way_back) = (distance, tail, arc.mate());
            if signed::<FORWARD, _>(head.excess) <= -wanted {
                (self.goal, self.horizon) = (Some(arc.head), distance);
            } else {
                self.push(distance, arc.head);
            }
        }
    }
}
