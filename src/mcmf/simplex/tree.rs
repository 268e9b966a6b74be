//! The basis: a spanning tree whose edges carry all flow that is not at a bound.
//!
//! Invariants, checked in debug builds:
//! - every tree edge has a reduced cost of 0, which is why its cost need not be stored;
//! - the tree is strongly feasible: every node can send flow up to the root. With the choice of
//!   leaving edge in [`Tree::pivot`], that rules out cycling.

use std::mem::replace;

use super::arcs::{Candidate, OrientedArc};
use super::cycle::Cycle;
use super::tour::Tour;
use crate::mcmf::instance::Instance;
use crate::mcmf::width::{Integer, Width};

/// The parent of the root.
pub(super) const NOWHERE: u32 = u32::MAX;

/// A node and the edge to its parent.
#[derive(Clone, Copy)]
pub(super) struct Node<Value> {
    pub parent: u32,
    /// The trail of [`Cycle::trace`].
    pub mark: u32,
    /// How much more the edge can carry towards the parent, and away from it.
    pub residual_up: Value,
    pub residual_down: Value,
}

impl<Value: Integer> Node<Value> {
    /// Below an artificial edge to `parent` that carries `excess` up.
    pub fn artificial(parent: u32, excess: Value) -> Self {
        let residual_down = if excess < Value::ZERO {
            Value::MAX + excess
        } else {
            excess
        };
        Self {
            parent,
            mark: 0,
            residual_up: Value::MAX - residual_down,
            residual_down,
        }
    }

    /// Below the arc `up`, which carries `flow`.
    pub fn below<W: Width<Value = Value>>(
        instance: &Instance<'_, W>,
        up: OrientedArc,
        flow: Value,
    ) -> Self {
        let ((tail, head), rest) = (instance.ends(up.arc()), instance.capacity(up.arc()) - flow);
        let (parent, residual_up, residual_down) = match up.is_forward() {
            true => (head, rest, flow),
            false => (tail, flow, rest),
        };
        Self {
            parent: parent as u32,
            mark: 0,
            residual_up,
            residual_down,
        }
    }
}

/// All of a tree but its tour, which another thread can make meanwhile.
pub(super) struct Frame<W: Width> {
    pub nodes: Vec<Node<W::Value>>,
    pub arcs_up: Vec<OrientedArc>,
    pub potentials: Vec<W::Sum>,
}

pub(super) struct Tree<W: Width> {
    /// The problem's nodes, and last the root.
    pub nodes: Vec<Node<W::Value>>,
    pub arcs_up: Vec<OrientedArc>,
    tour: Tour<W::Sum>,
    cycle: Cycle,
}

impl<W: Width> Tree<W> {
    pub fn new(
        nodes: Vec<Node<W::Value>>,
        arcs_up: Vec<OrientedArc>,
        potentials: Vec<W::Sum>,
    ) -> Self {
        let link = |node: u32| (node, nodes[node as usize].parent);
        let tour = Tour::new(&Vec::from_iter(top_down(&nodes).into_iter().map(link)));
        let frame = Frame {
            nodes,
            arcs_up,
            potentials,
        };
        Self::on_tour(frame, tour)
    }

    pub fn on_tour(frame: Frame<W>, mut tour: Tour<W::Sum>) -> Self {
        let Frame {
            nodes,
            arcs_up,
            potentials,
        } = frame;
        tour.price(&potentials);
        Self {
            nodes,
            arcs_up,
            tour,
            cycle: Cycle::default(),
        }
    }

    /// Whether `arc`, which has these ends, is an edge of the tree.
    pub fn contains(&self, arc: usize, (tail, head): (usize, usize)) -> bool {
        let forward = OrientedArc::forward(arc);
        self.arcs_up[tail] == forward || self.arcs_up[head] == forward.reversed()
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn potentials(&self) -> Vec<W::Sum> {
        self.tour.potentials(self.node_count())
    }

    #[inline(always)]
    pub fn reduced_cost(&self, tail: u32, head: u32, cost: W::Value) -> W::Sum {
        self.tour.potential(tail) - self.tour.potential(head) + cost.cast()
    }

    /// Adds the flow on each edge that is an arc of the problem.
    pub fn add_flows(&self, flows: &mut [W::Value]) {
        for (node, &up) in self.nodes.iter().zip(&self.arcs_up) {
            match up {
                OrientedArc::ARTIFICIAL => {}
                _ if up.is_forward() => flows[up.arc()] += node.residual_down,
                _ => flows[up.arc()] += node.residual_up,
            }
        }
    }

    /// Roughly how much supply still goes through the root, and 0 only if none does.
    pub fn artificial_flow(&self) -> i128 {
        let mut sum = 0i128;
        for (node, &up) in self.nodes.iter().zip(&self.arcs_up) {
            if up == OrientedArc::ARTIFICIAL {
                sum = sum.saturating_add(node.residual_down.min(node.residual_up).wide());
            }
        }
        sum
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
        let (amount, leaving) = self.bottleneck(entering.residual);
        if amount > W::Value::ZERO {
            for (side, amount) in [
                (&self.cycle.tail_side, -amount),
                (&self.cycle.head_side, amount),
            ] {
                for &node in side {
                    let node = &mut self.nodes[node as usize];
                    node.residual_up -= amount;
                    node.residual_down += amount;
                }
            }
        }
        let rest = entering.residual - amount;
        match leaving {
            Leaving::Entering => Some(entering.reversed()),
            Leaving::TailSide(position) => {
                let side = std::mem::take(&mut self.cycle.tail_side);
                let left = self.rehang(&side[..=position], entering, (rest, amount));
                self.cycle.tail_side = side;
                left
            }
            Leaving::HeadSide(position) => {
                let side = std::mem::take(&mut self.cycle.head_side);
                let left = self.rehang(&side[..=position], entering.reversed(), (amount, rest));
                self.cycle.head_side = side;
                left.map(Candidate::reversed)
            }
        }
    }

    /// Flow goes down the tail's side, along the entering arc and up the head's side. Of the
    /// edges that limit it, the last in that order leaves.
    #[inline(always)]
    fn bottleneck(&self, residual: W::Value) -> (W::Value, Leaving) {
        let (mut amount, mut leaving) = (residual, Leaving::Entering);
        for (position, &node) in self.cycle.tail_side.iter().enumerate() {
            if self.nodes[node as usize].residual_down < amount {
                (amount, leaving) = (
                    self.nodes[node as usize].residual_down,
                    Leaving::TailSide(position),
                );
            }
        }
        for (position, &node) in self.cycle.head_side.iter().enumerate() {
            if self.nodes[node as usize].residual_up <= amount {
                (amount, leaving) = (
                    self.nodes[node as usize].residual_up,
                    Leaving::HeadSide(position),
                );
            }
        }
        (amount, leaving)
    }

    /// Drops the edge above `stem`, a path upwards, and hangs the stem from `edge`, which leads
    /// up from its first node with `residuals` up and down. Returns the dropped edge, written upwards.
    fn rehang(
        &mut self,
        stem: &[u32],
        edge: Candidate<W::Value>,
        mut residuals: (W::Value, W::Value),
    ) -> Option<Candidate<W::Value>> {
        let top = stem[stem.len() - 1];
        let (
            Node {
                parent,
                residual_up,
                residual_down,
                ..
            },
            oriented,
        ) = (self.nodes[top as usize], self.arcs_up[top as usize]);
        let dropped = (oriented != OrientedArc::ARTIFICIAL).then(|| {
            let cost = (self.tour.potential(parent) - self.tour.potential(top)).cast();
            Candidate {
                tail: top,
                head: parent,
                cost,
                residual: residual_up + residual_down,
                oriented,
            }
        });

        let (mut parent, mut oriented) = (edge.head, edge.oriented);
        for &node in stem {
            let entry = &mut self.nodes[node as usize];
            entry.parent = replace(&mut parent, node);
            (entry.residual_up, entry.residual_down) =
                replace(&mut residuals, (entry.residual_down, entry.residual_up));
            oriented = replace(&mut self.arcs_up[node as usize], oriented).reversed();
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
        (self.nodes[node as usize], self.arcs_up[node as usize]) = (edge, OrientedArc::ARTIFICIAL);
        self.tour.regraft(&[node], edge.parent, shift);
    }

    /// Checks the invariants in O(n).
    #[cfg(debug_assertions)]
    pub fn assert_consistent(&self, instance: &Instance<'_, W>) {
        self.tour
            .assert_consistent(&|node| self.nodes[node as usize].parent);
        for index in 0..self.node_count() {
            let (node, up) = (self.nodes[index], self.arcs_up[index]);
            assert!(node.residual_up > W::Value::ZERO && node.residual_down >= W::Value::ZERO);
            if up != OrientedArc::ARTIFICIAL {
                let cost = instance.cost(up.arc());
                let cost = if up.is_forward() { cost } else { -cost };
                assert_eq!(
                    self.reduced_cost(index as u32, node.parent, cost),
                    W::Sum::ZERO
                );
            }
        }
    }
}

/// Which edge of the cycle leaves, by its position on its side.
#[derive(Clone, Copy)]
enum Leaving {
    TailSide(usize),
    Entering,
    HeadSide(usize),
}

/// All nodes but the root, each after its parent.
pub(super) fn top_down<Value>(nodes: &[Node<Value>]) -> Vec<u32> {
    let root = nodes.len() - 1;
    let (mut order, mut is_listed) = (Vec::with_capacity(root), vec![false; root + 1]);
    is_listed[root] = true;
    for mut node in 0..root {
        let start = order.len();
        while !replace(&mut is_listed[node], true) {
            order.push(node as u32);
            node = nodes[node].parent as usize;
        }
        order[start..].reverse();
    }
    order
}
