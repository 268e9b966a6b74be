//! A basis of a transport problem, kept in preorder so that a subtree is one slice.
//!
//! The nodes are the rows, the columns and a root. A node that hangs from the root does so by an
//! arc that leads up and never carries flow; it only pins the node's potential. Invariants:
//! - each other edge has a reduced cost of 0: its cost is the row's potential less the column's;
//! - an empty edge has its row below its column. With the choice of leaving edge, that rules out
//!   cycling (Cunningham, "A network simplex method", 1976).

use super::number::Number;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::plan::Shipment;
use crate::transport::dense::vector::{Kernel, Vector, dispatch};

/// A sweep over all places handles about this many in the time that it takes to set one by itself.
const SWEEP_GAIN: usize = 12;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The nodes of its subtree.
    size: u32,
    /// On the edge to its parent.
    flow: u64,
}

pub(super) struct Tree<N> {
    rows: usize,
    nodes: Vec<Node>,
    order: Vec<u32>,
    /// Where each node is in `order`.
    places: Vec<u32>,
    pub potentials: Vec<N>,
    /// The last cycle: up from the entering row, and up from its column, to below the apex.
    sides: [Vec<u32>; 2],
    moved: Vec<u32>,
}

impl<N: Number> Tree<N> {
    /// `shipments` must form a forest. One node of each part gets its `potential`.
    pub fn new(costs: &Costs<'_>, shipments: &[Shipment], potential: impl Fn(usize) -> N) -> Self {
        let (rows, root) = (costs.rows, costs.rows + costs.columns);
        let top = Node {
            parent: root as u32,
            size: 1,
            flow: 0,
        };
        // Peels off leaves. A node's last edge is what remains of the XOR of them all.
        let mut nodes = vec![top; root + 1];
        let mut edges = vec![(0u32, 0u32); root];
        for (edge, shipment) in (0..).zip(shipments) {
            for end in [shipment.row, rows + shipment.column] {
                edges[end] = (edges[end].0 + 1, edges[end].1 ^ edge);
            }
        }
        let mut peeled = Vec::with_capacity(root + 1);
        for mut node in 0..root {
            while let (1, edge) = edges[node] {
                let Shipment { row, column, units } = shipments[edge as usize];
                let parent = row + rows + column - node;
                (nodes[node].parent, nodes[node].flow) = (parent as u32, units);
                nodes[parent].size += nodes[node].size;
                edges[node].0 = 0;
                edges[parent] = (edges[parent].0 - 1, edges[parent].1 ^ edge);
                peeled.push(node as u32);
                node = parent;
            }
        }
        let is_top = |&node: &u32| nodes[node as usize].parent == top.parent;
        peeled.extend((0..root as u32).filter(is_top));
        nodes[root].size = root as u32 + 1;

        let (mut order, mut places) = (vec![root as u32; root + 1], vec![0; root + 1]);
        let mut next_places = vec![1; root + 1];
        let mut potentials = vec![N::ZERO; root + 1];
        for &node in peeled.iter().rev() {
            let Node { parent, size, .. } = nodes[node as usize];
            let place = next_places[parent as usize];
            next_places[parent as usize] += size;
            next_places[node as usize] = place + 1;
            (order[place as usize], places[node as usize]) = (node, place);
            if parent == top.parent {
                potentials[node as usize] = potential(node as usize);
            }
        }
        peeled.clear();
        let mut tree = Self {
            rows,
            nodes,
            order,
            places,
            potentials,
            sides: Default::default(),
            moved: peeled,
        };
        tree.derive_potentials(costs);
        tree
    }

    /// The same basis in other numbers. `pin` converts the potentials that hang from the root.
    pub fn convert<M: Number>(self, costs: &Costs<'_>, pin: impl Fn(N) -> M) -> Tree<M> {
        let mut tree = Tree {
            rows: self.rows,
            nodes: self.nodes,
            order: self.order,
            places: self.places,
            potentials: self.potentials.into_iter().map(pin).collect(),
            sides: self.sides,
            moved: self.moved,
        };
        tree.derive_potentials(costs);
        tree
    }

    /// Works the potentials out afresh, from the root down.
    pub fn derive_potentials(&mut self, costs: &Costs<'_>) {
        for &node in &self.order[1..] {
            let (node, parent) = (node as usize, self.nodes[node as usize].parent as usize);
            if parent != self.root() {
                let cost = N::cost(costs, node.min(parent), node.max(parent) - self.rows);
                self.potentials[node] = match node < self.rows {
                    true => self.potentials[parent] + cost,
                    false => self.potentials[parent] - cost,
                };
            }
        }
    }

    fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The edges that carry flow.
    pub fn shipments(&self) -> Vec<Shipment> {
        let mut shipments = Vec::with_capacity(self.root());
        for (node, &Node { parent, flow, .. }) in self.nodes.iter().enumerate() {
            if flow > 0 {
                shipments.push(Shipment {
                    row: node.min(parent as usize),
                    column: node.max(parent as usize) - self.rows,
                    units: flow,
                });
            }
        }
        shipments
    }

    /// `tail` is a row and `head` a column, both as nodes.
    #[inline(always)]
    pub fn reduced_cost(&self, tail: u32, head: u32, cost: N) -> N {
        cost - self.potentials[tail as usize] + self.potentials[head as usize]
    }

    /// Enters an arc of negative `reduced_cost`. Returns the steps that it took.
    pub fn pivot(&mut self, tail: u32, head: u32, reduced_cost: N) -> usize {
        let [mut tail_side, mut head_side] = std::mem::take(&mut self.sides);
        let apex = self.trace(tail, head, &mut tail_side, &mut head_side);

        // Flow goes down the tail's side and up the head's, so on each it falls on every second
        // edge, from the first. Of the edges that limit it, the last in that order leaves.
        let flow = |node: u32| self.nodes[node as usize].flow;
        let (mut amount, mut place, mut is_on_tail_side) = (u64::MAX, 0, true);
        for (at, &node) in tail_side.iter().enumerate().step_by(2) {
            if flow(node) < amount {
                (amount, place) = (flow(node), at);
            }
        }
        if amount > 0 && apex as usize == self.root() {
            (amount, place) = (0, tail_side.len() - 1);
        }
        if amount > 0 {
            for (at, &node) in head_side.iter().enumerate().step_by(2) {
                if flow(node) <= amount {
                    (amount, place, is_on_tail_side) = (flow(node), at, false);
                }
            }
            for side in [&tail_side, &head_side] {
                let mut change = amount;
                for &node in side {
                    change = change.wrapping_neg();
                    let flow = &mut self.nodes[node as usize].flow;
                    *flow = flow.wrapping_add(change);
                }
            }
        }

        let (side, other_side, parent, shift) = match is_on_tail_side {
            true => (&tail_side, &head_side, head, reduced_cost),
            false => (&head_side, &tail_side, tail, N::ZERO - reduced_cost),
        };
        let (stem, above) = side.split_at(place + 1);
        let steps = self.reorder(stem, parent) + tail_side.len() + head_side.len();
        for &node in &self.moved {
            self.potentials[node as usize] = self.potentials[node as usize] + shift;
        }
        let size = self.moved.len() as u32;
        for &node in above {
            self.nodes[node as usize].size -= size;
        }
        for &node in other_side {
            self.nodes[node as usize].size += size;
        }
        let mut edge = Node {
            parent,
            size,
            flow: amount,
        };
        for &node in stem {
            let old = std::mem::replace(&mut self.nodes[node as usize], edge);
            edge = Node {
                parent: node,
                size: size - old.size,
                flow: old.flow,
            };
        }
        self.sides = [tail_side, head_side];
        steps
    }

    /// Lists the two sides of the cycle, and returns its apex.
    #[inline(always)]
    fn trace(
        &self,
        tail: u32,
        head: u32,
        tail_side: &mut Vec<u32>,
        head_side: &mut Vec<u32>,
    ) -> u32 {
        tail_side.clear();
        head_side.clear();
        let head_place = self.places[head as usize];
        let mut apex = tail;
        while head_place.wrapping_sub(self.places[apex as usize]) >= self.nodes[apex as usize].size
        {
            tail_side.push(apex);
            apex = self.nodes[apex as usize].parent;
        }
        let mut node = head;
        while node != apex {
            head_side.push(node);
            node = self.nodes[node as usize].parent;
        }
        apex
    }

    /// Moves the subtree of the last node of `stem`, a path upwards, so that it hangs from `parent`
    /// by the first. Leaves its nodes in `moved`, and returns the steps that it took.
    #[inline(always)]
    fn reorder(&mut self, stem: &[u32], parent: u32) -> usize {
        let span = |node: u32| {
            let start = self.places[node as usize] as usize;
            start..start + self.nodes[node as usize].size as usize
        };
        self.moved.clear();
        let mut inner = span(stem[0]);
        self.moved.extend_from_slice(&self.order[inner.clone()]);
        for &node in &stem[1..] {
            let outer = span(node);
            self.moved
                .extend_from_slice(&self.order[outer.start..inner.start]);
            self.moved
                .extend_from_slice(&self.order[inner.end..outer.end]);
            inner = outer;
        }
        // It becomes the parent's first or last child, whichever is nearer.
        let (family, size) = (span(parent), inner.len());
        let (first, last) = (family.start + 1, family.end);
        let distance = |gap: usize| inner.start.saturating_sub(gap) + gap.saturating_sub(inner.end);
        let gap = if distance(first) <= distance(last) {
            first
        } else {
            last
        };
        let (passed, shift, start) = match gap <= inner.start {
            true => (gap..inner.start, size as isize, gap),
            false => (inner.end..gap, -(size as isize), gap - size),
        };
        let arrival = passed.start.wrapping_add_signed(shift);
        self.order.copy_within(passed.clone(), arrival);
        self.order[start..start + size].copy_from_slice(&self.moved);
        let sweep = self.places.len() / SWEEP_GAIN;
        if passed.len() > sweep {
            dispatch(Shift {
                places: &mut self.places,
                first: passed.start as u32,
                count: passed.len() as u32,
                shift: shift as u32,
            });
        } else {
            self.note_places(arrival, passed.len());
        }
        self.note_places(start, size);
        size + passed.len().min(sweep)
    }

    #[inline(always)]
    fn note_places(&mut self, first: usize, count: usize) {
        for (place, &node) in (first as u32..).zip(&self.order[first..first + count]) {
            self.places[node as usize] = place;
        }
    }
}

/// Shifts the places in a range, by looking at all of them with vector instructions.
struct Shift<'a> {
    places: &'a mut [u32],
    first: u32,
    count: u32,
    shift: u32,
}

impl Kernel for Shift<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for place in self.places {
            let is_shifted = place.wrapping_sub(self.first) < self.count;
            *place = place.wrapping_add(if is_shifted { self.shift } else { 0 });
        }
    }
}
