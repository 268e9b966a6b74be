//! The basis: a spanning tree whose edges carry all flow that is not at a bound.
//!
//! Invariants, checked in debug builds:
//! - every tree edge has a reduced cost of 0, which is why its cost need not be stored;
//! - the tree is strongly feasible: every node can send flow up to the root. With the choice of
//!   leaving edge in [`Tree::pivot`], that rules out cycling.

use std::mem::replace;

use super::arcs::{Candidate, Way};
use super::cycle::Cycle;
use super::tour::Tour;
use crate::mcmf::width::{Integer, Width};

/// The parent of the root.
pub(super) const NOWHERE: u32 = u32::MAX;

/// A node and the edge to its parent.
#[derive(Clone, Copy)]
pub(super) struct Node<Value> {
    pub parent: u32,
    /// The trail of [`Cycle::trace`].
    pub mark: u32,
    pub room_up: Value,
    pub room_down: Value,
}

pub(super) struct Tree<W: Width> {
    /// The problem's nodes, and last the root.
    nodes: Vec<Node<W::Value>>,
    ways_up: Vec<Way>,
    tour: Tour<W::Sum>,
    cycle: Cycle,
}

impl<W: Width> Tree<W> {
    pub fn new(nodes: Vec<Node<W::Value>>, ways_up: Vec<Way>, potentials: &[W::Sum]) -> Self {
        let tour = Tour::new(&walk_round(&nodes), potentials);
        Self {
            nodes,
            ways_up,
            tour,
            cycle: Cycle::default(),
        }
    }

    /// The edge above each of the problem's nodes.
    pub fn edges(&self) -> impl Iterator<Item = (Way, &Node<W::Value>)> {
        self.ways_up
            .iter()
            .copied()
            .zip(&self.nodes)
            .take(self.node_count())
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn potentials(&self) -> Vec<W::Sum> {
        (0..self.node_count() as u32)
            .map(|node| self.tour.potential(node))
            .collect()
    }

    #[inline(always)]
    pub fn reduced_cost(&self, tail: u32, head: u32, cost: W::Value) -> W::Sum {
        self.tour.potential(tail) - self.tour.potential(head) + cost.cast()
    }

    /// The flow on each edge that is an arc of the problem.
    pub fn flows(&self) -> impl Iterator<Item = (usize, W::Value)> {
        let real = self.edges().filter(|&(way, _)| way != Way::ARTIFICIAL);
        real.map(|(way, node)| {
            (
                way.arc(),
                if way.is_along() {
                    node.room_down
                } else {
                    node.room_up
                },
            )
        })
    }

    /// Roughly how much supply still goes through the root; a measure of progress only.
    pub fn artificial_flow(&self) -> i128 {
        let edges = self.edges().filter(|&(way, _)| way == Way::ARTIFICIAL);
        edges.fold(0, |sum, (_, node)| {
            sum.saturating_add(node.room_down.min(node.room_up).wide())
        })
    }

    /// Whether some supply still goes through the root.
    pub fn has_artificial_flow(&self) -> bool {
        self.edges()
            .any(|(way, node)| way == Way::ARTIFICIAL && node.room_down != W::Value::ZERO)
    }

    /// The steps taken by the last pivot.
    pub fn take_work(&mut self) -> usize {
        2 * (self.cycle.tail_side.len() + self.cycle.head_side.len()) + self.tour.take_work()
    }

    /// Sends flow round the cycle that `entering` closes. Returns the arc that is now outside the
    /// tree, unless it is artificial.
    pub fn pivot(&mut self, entering: Candidate<W::Value>) -> Option<Candidate<W::Value>> {
        self.cycle
            .trace(&mut self.nodes, &self.tour, (entering.tail, entering.head));
        let (amount, leaving) = self.bottleneck(entering.room);
        if amount > W::Value::ZERO {
            for (side, amount) in [
                (&self.cycle.tail_side, -amount),
                (&self.cycle.head_side, amount),
            ] {
                for &node in side {
                    let node = &mut self.nodes[node as usize];
                    node.room_up -= amount;
                    node.room_down += amount;
                }
            }
        }
        let rest = entering.room - amount;
        match leaving {
            Leaving::Entering => Some(entering.reversed()),
            Leaving::TailSide(place) => {
                let side = std::mem::take(&mut self.cycle.tail_side);
                let left = self.rehang(&side[..=place], entering, (rest, amount));
                self.cycle.tail_side = side;
                left
            }
            Leaving::HeadSide(place) => {
                let side = std::mem::take(&mut self.cycle.head_side);
                let left = self.rehang(&side[..=place], entering.reversed(), (amount, rest));
                self.cycle.head_side = side;
                left.map(Candidate::reversed)
            }
        }
    }

    /// Flow goes down the tail's side, along the entering arc and up the head's side. Of the
    /// edges that limit it, the last in that order leaves.
    #[inline(always)]
    fn bottleneck(&self, room: W::Value) -> (W::Value, Leaving) {
        let (mut amount, mut leaving) = (room, Leaving::Entering);
        for (place, &node) in self.cycle.tail_side.iter().enumerate() {
            if self.nodes[node as usize].room_down < amount {
                (amount, leaving) = (
                    self.nodes[node as usize].room_down,
                    Leaving::TailSide(place),
                );
            }
        }
        for (place, &node) in self.cycle.head_side.iter().enumerate() {
            if self.nodes[node as usize].room_up <= amount {
                (amount, leaving) = (self.nodes[node as usize].room_up, Leaving::HeadSide(place));
            }
        }
        (amount, leaving)
    }

    /// Drops the edge above `stem`, a path upwards, and hangs the stem from `edge`, which leads
    /// up from its first node with `rooms` up and down. Returns the dropped edge, written upwards.
    fn rehang(
        &mut self,
        stem: &[u32],
        edge: Candidate<W::Value>,
        mut rooms: (W::Value, W::Value),
    ) -> Option<Candidate<W::Value>> {
        let top = stem[stem.len() - 1];
        let (
            Node {
                parent,
                room_up,
                room_down,
                ..
            },
            way,
        ) = (self.nodes[top as usize], self.ways_up[top as usize]);
        let dropped = (way != Way::ARTIFICIAL).then(|| {
            let cost = (self.tour.potential(parent) - self.tour.potential(top)).cast();
            Candidate {
                tail: top,
                head: parent,
                cost,
                room: room_up + room_down,
                way,
            }
        });

        let (mut parent, mut way) = (edge.head, edge.way);
        for &node in stem {
            let entry = &mut self.nodes[node as usize];
            entry.parent = replace(&mut parent, node);
            (entry.room_up, entry.room_down) =
                replace(&mut rooms, (entry.room_down, entry.room_up));
            way = replace(&mut self.ways_up[node as usize], way).reversed();
        }
        self.tour.regraft(
            stem,
            edge.head,
            -self.reduced_cost(edge.tail, edge.head, edge.cost),
        );
        dropped
    }

    /// Hangs `node` and its subtree from `edge.parent`, which is not the root, by an artificial
    /// edge that puts it at `potential`. The edge above it is forgotten.
    pub fn transplant(&mut self, node: u32, edge: Node<W::Value>, potential: W::Sum) {
        let shift = potential - self.tour.potential(node);
        (self.nodes[node as usize], self.ways_up[node as usize]) = (edge, Way::ARTIFICIAL);
        self.tour.regraft(&[node], edge.parent, shift);
    }

    /// Checks the invariants in O(n), given the cost of each arc of the problem where it is known.
    #[cfg(debug_assertions)]
    pub fn assert_consistent(&self, cost: impl Fn(usize) -> Option<W::Value>) {
        self.tour
            .assert_consistent(|node| self.nodes[node as usize].parent);
        for (index, (way, node)) in (0..).zip(self.edges()) {
            assert!(node.room_up > W::Value::ZERO && node.room_down >= W::Value::ZERO);
            if way != Way::ARTIFICIAL
                && let Some(cost) = cost(way.arc())
            {
                let cost = if way.is_along() { cost } else { -cost };
                assert_eq!(self.reduced_cost(index, node.parent, cost), W::Sum::ZERO);
            }
        }
    }
}

/// Which edge of the cycle leaves, by its place on its side.
#[derive(Clone, Copy)]
enum Leaving {
    TailSide(usize),
    Entering,
    HeadSide(usize),
}

/// Every node twice: when the walk comes down to it, and when it goes back up.
fn walk_round<Value: Copy>(nodes: &[Node<Value>]) -> Vec<u32> {
    let root = nodes.len() - 1;
    let mut first_child = vec![NOWHERE; nodes.len()];
    let mut sibling = vec![NOWHERE; nodes.len()];
    for node in (0..root).rev() {
        sibling[node] =
            std::mem::replace(&mut first_child[nodes[node].parent as usize], node as u32);
    }
    let mut order = Vec::with_capacity(2 * nodes.len());
    let mut node = root as u32;
    order.push(node);
    while node != NOWHERE {
        let child = first_child[node as usize];
        if child == NOWHERE {
            order.push(node);
            node = nodes[node as usize].parent;
        } else {
            first_child[node as usize] = sibling[child as usize];
            order.push(child);
            node = child;
        }
    }
    order
}
