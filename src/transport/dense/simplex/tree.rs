//! The spanning tree of a transport problem, kept in preorder so that a subtree is one slice.
//!
//! The nodes are the rows, the columns and a root. A node that hangs from the root does so by an
//! arc that leads up and never carries flow; it only pins the node's potential. An empty
//! edge has its row below its column. With the choice of leaving edge, that rules out cycling
//! (Cunningham, "A network simplex method", 1976).

use crate::transport::dense::costs::Costs;
use crate::transport::dense::plan::Shipment;
use crate::transport::vector::{Kernel, Vector, dispatch};

/// A sweep over all positions handles about this many in the time that it takes to set one by itself.
const SWEEP_GAIN: usize = 12;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The nodes of its subtree.
    size: u32,
    /// On the edge to its parent.
    flow: u64,
}

pub(super) struct Tree {
    rows: usize,
    nodes: Vec<Node>,
    order: Vec<u32>,
    /// Where each node is in `order`.
    positions: Vec<u32>,
    /// The last cycle: up from the entering row, and up from its column, to below the apex.
    sides: [Vec<u32>; 2],
    moved: Vec<u32>,
}

/// What a pivot did.
pub(super) struct Pivot<'a> {
    /// The subtree that now hangs by the entering arc.
    pub moved: &'a [u32],
    /// Whether that holds the arc's tail, or else its head.
    pub has_moved_tail: bool,
    pub steps: usize,
}

impl Tree {
    /// `shipments` must form a forest. One node of each part hangs from the root.
    pub fn new(costs: &Costs<'_>, shipments: &[Shipment]) -> Self {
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

        let (mut order, mut positions) = (vec![root as u32; root + 1], vec![0; root + 1]);
        let mut next_positions = vec![1; root + 1];
        for &node in peeled.iter().rev() {
            let Node { parent, size, .. } = nodes[node as usize];
            let position = next_positions[parent as usize];
            next_positions[parent as usize] += size;
            next_positions[node as usize] = position + 1;
            (order[position as usize], positions[node as usize]) = (node, position);
        }
        peeled.clear();
        Self {
            rows,
            nodes,
            order,
            positions,
            sides: Default::default(),
            moved: peeled,
        }
    }

    /// The rows and columns, parents first.
    pub fn preorder(&self) -> &[u32] {
        &self.order[1..]
    }

    /// `None` if it is the root.
    #[inline]
    pub fn parent(&self, node: usize) -> Option<usize> {
        let parent = self.nodes[node].parent as usize;
        (parent != self.root()).then_some(parent)
    }

    #[inline]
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

    /// Enters the arc from `tail`, a row, to `head`, a column, both as nodes.
    pub fn pivot(&mut self, tail: u32, head: u32) -> Pivot<'_> {
        let [mut tail_side, mut head_side] = std::mem::take(&mut self.sides);
        let apex = self.trace(tail, head, &mut tail_side, &mut head_side);

        // Flow goes down the tail's side and up the head's, so on each it falls on every second
        // edge, from the first. Of the edges that limit it, the last in that order leaves.
        let flow = |node: u32| self.nodes[node as usize].flow;
        let (mut amount, mut position, mut is_on_tail_side) = (u64::MAX, 0, true);
        for (at, &node) in tail_side.iter().enumerate().step_by(2) {
            if flow(node) < amount {
                (amount, position) = (flow(node), at);
            }
        }
        if amount > 0 && apex as usize == self.root() {
            (amount, position) = (0, tail_side.len() - 1);
        }
        if amount > 0 {
            for (at, &node) in head_side.iter().enumerate().step_by(2) {
                if flow(node) <= amount {
                    (amount, position, is_on_tail_side) = (flow(node), at, false);
                }
            }
            let nodes = &mut self.nodes[..];
            for side in [&tail_side, &head_side] {
                let mut change = amount;
                for &node in side {
                    change = change.wrapping_neg();
                    let flow = &mut nodes[node as usize].flow;
                    *flow = flow.wrapping_add(change);
                }
            }
        }

        let (side, other_side, parent) = match is_on_tail_side {
            true => (&tail_side, &head_side, head),
            false => (&head_side, &tail_side, tail),
        };
        let (stem, above) = side.split_at(position + 1);
        let steps = self.reorder(stem, parent) + tail_side.len() + head_side.len();
        let (nodes, size) = (&mut self.nodes[..], self.moved.len() as u32);
        for &node in above {
            nodes[node as usize].size -= size;
        }
        for &node in other_side {
            nodes[node as usize].size += size;
        }
        let mut edge = Node {
            parent,
            size,
            flow: amount,
        };
        for &node in stem {
            let old = std::mem::replace(&mut nodes[node as usize], edge);
            edge = Node {
                parent: node,
                size: size - old.size,
                flow: old.flow,
            };
        }
        self.sides = [tail_side, head_side];
        Pivot {
            moved: &self.moved,
            has_moved_tail: is_on_tail_side,
            steps,
        }
    }

    /// Lists the two sides of the cycle, and returns its apex.
    fn trace(
        &self,
        tail: u32,
        head: u32,
        tail_side: &mut Vec<u32>,
        head_side: &mut Vec<u32>,
    ) -> u32 {
        tail_side.clear();
        head_side.clear();
        let (nodes, positions) = (&self.nodes[..], &self.positions[..]);
        let head_position = positions[head as usize];
        let mut apex = tail;
        while head_position.wrapping_sub(positions[apex as usize]) >= nodes[apex as usize].size {
            tail_side.push(apex);
            apex = nodes[apex as usize].parent;
        }
        let mut node = head;
        while node != apex {
            head_side.push(node);
            node = nodes[node as usize].parent;
        }
        apex
    }

    /// Moves the subtree of the last node of `stem`, a path upwards, so that it hangs from `parent`
    /// by the first. Leaves its nodes in `moved`, and returns the steps that it took.
    fn reorder(&mut self, stem: &[u32], parent: u32) -> usize {
        let span = |node: u32| {
            let start = self.positions[node as usize] as usize;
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
        let sweep = self.positions.len() / SWEEP_GAIN;
        if passed.len() > sweep {
            dispatch(Shift {
                positions: &mut self.positions,
                first: passed.start as u32,
                count: passed.len() as u32,
                shift: shift as u32,
            });
        } else {
            self.note_positions(arrival, passed.len());
        }
        self.note_positions(start, size);
        size + passed.len().min(sweep)
    }

    #[inline]
    fn note_positions(&mut self, first: usize, count: usize) {
        let positions = &mut self.positions[..];
        for (position, &node) in (first as u32..).zip(&self.order[first..first + count]) {
            positions[node as usize] = position;
        }
    }
}

/// Shifts the positions in a range, by looking at all of them with vector instructions.
struct Shift<'a> {
    positions: &'a mut [u32],
    first: u32,
    count: u32,
    shift: u32,
}

impl Kernel for Shift<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for position in self.positions {
            let is_shifted = position.wrapping_sub(self.first) < self.count;
            *position = position.wrapping_add(if is_shifted { self.shift } else { 0 });
        }
    }
}
