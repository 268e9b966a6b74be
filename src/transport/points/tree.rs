//! A feasible basis, as a spanning tree, and how it passes from one level to the next.
//!
//! The masses alone fix the flow on a tree. Every tree here is strongly feasible (Cunningham,
//! "A network simplex method", 1976): it would still carry a positive flow on each edge if every
//! node sent an extra ε to the root.

use super::cloud::Cloud;
use super::metric::Metric;
use super::tour::Visit;
use crate::base::order::{self, float_key};

/// The parent of the root.
pub(super) const NOWHERE: u32 = u32::MAX;
/// A unit of mass is 2^this ε, which is more than there are nodes.
const EPSILON_BITS: u32 = 32;

/// The two sides at one level. The sources are the first nodes, and the targets follow.
#[derive(Clone, Copy)]
pub(super) struct Level<'a> {
    pub sources: &'a Cloud,
    pub targets: &'a Cloud,
}

impl<'a> Level<'a> {
    pub fn nodes(self) -> usize {
        self.sources.len() + self.targets.len()
    }

    #[inline]
    pub fn point(self, node: u32) -> &'a [f64] {
        match (node as usize).checked_sub(self.sources.len()) {
            None => self.sources.point(node as usize),
            Some(target) => self.targets.point(target),
        }
    }

    /// Negative for a target.
    fn supply(self, node: u32) -> i64 {
        match (node as usize).checked_sub(self.sources.len()) {
            None => self.sources.masses[node as usize],
            Some(target) => -self.targets.masses[target],
        }
    }
}

pub(super) struct Tree {
    pub parents: Vec<u32>,
    /// The walk round the tree, which starts at the root.
    pub visits: Vec<Visit>,
}

impl Tree {
    pub fn new(parents: Vec<u32>) -> Self {
        let mut first_child = vec![NOWHERE; parents.len()];
        let mut sibling = vec![NOWHERE; parents.len()];
        let mut node = 0;
        for (child, &parent) in parents.iter().enumerate() {
            match first_child.get_mut(parent as usize) {
                Some(first) => sibling[child] = std::mem::replace(first, child as u32),
                None => node = child as u32,
            }
        }
        let mut visits = Vec::with_capacity(2 * parents.len());
        visits.push(2 * node);
        while node != NOWHERE {
            let child = first_child[node as usize];
            if child == NOWHERE {
                visits.push(2 * node + 1);
                node = parents[node as usize];
            } else {
                first_child[node as usize] = sibling[child as usize];
                visits.push(2 * child);
                node = child;
            }
        }
        Self { parents, visits }
    }

    /// Each node but the root, with its parent, parents first.
    pub fn edges(&self) -> impl DoubleEndedIterator<Item = (u32, u32)> {
        let descents = self.visits[1..].iter().filter(|&visit| visit % 2 == 0);
        descents.map(|visit| (visit / 2, self.parents[*visit as usize / 2]))
    }

    /// The sum of `values` over each node's subtree.
    fn totals<T: Copy + std::ops::AddAssign>(&self, mut values: Vec<T>) -> Vec<T> {
        for (node, parent) in self.edges().rev() {
            let total = values[node as usize];
            values[parent as usize] += total;
        }
        values
    }

    /// The flow on the edge above each node, negative if it runs down.
    pub fn flows_up(&self, level: Level<'_>) -> Vec<i64> {
        self.totals(
            (0..level.nodes() as u32)
                .map(|node| level.supply(node))
                .collect(),
        )
    }

    /// A basis of `fine`, which is `coarse` with the cells of one side halved.
    ///
    /// Each cell deals its edges to its halves by the north-west corner rule, in the order of how
    /// much nearer they are to the first. With the ε, exactly one edge is shared.
    pub fn refined(&self, coarse: Level<'_>, fine: Level<'_>, metric: Metric) -> Self {
        let halving = Halving::new(coarse, fine);
        let root = self.visits[0] / 2;
        let supply = |node: u32| {
            let sunk = if node == halving.first(root) {
                fine.nodes()
            } else {
                0
            };
            (i128::from(fine.supply(node)) << EPSILON_BITS) + 1 - sunk as i128
        };
        let cells = 0..coarse.nodes() as u32;
        let flows = self.totals(
            cells
                .map(|cell| halving.parts(cell).map(supply).sum::<i128>())
                .collect(),
        );

        let mut parents = vec![NOWHERE; fine.nodes()];
        let mut children = vec![NOWHERE; coarse.nodes()];
        let mut siblings = vec![NOWHERE; coarse.nodes()];
        for (node, parent) in self.edges() {
            parents[halving.first(node) as usize] = halving.first(parent);
            siblings[node as usize] = std::mem::replace(&mut children[parent as usize], node);
        }
        let mut edges = Vec::new();
        for cell in (0..coarse.nodes() as u32).filter(|&cell| halving.parts(cell).len() == 2) {
            let (first, second) = (halving.first(cell), halving.first(cell) + 1);
            let above = self.parents[cell as usize];
            let mut add = |other: u32, lower: u32| {
                let distance = |half| metric.distance(fine.point(half), coarse.point(other));
                let lean = float_key(distance(first) - distance(second));
                edges.push((lean, other, lower));
            };
            if above != NOWHERE {
                add(above, cell);
            }
            let mut child = children[cell as usize];
            while child != NOWHERE {
                add(child, child);
                child = siblings[child as usize];
            }
            order::sort(&mut edges);
            let (mut unfilled, mut shared, mut upper) = (supply(first).abs(), NOWHERE, first);
            for (_, other, lower) in edges.drain(..) {
                let flow = flows[lower as usize].abs();
                let half = if unfilled > 0 { first } else { second };
                if (0..flow).contains(&unfilled) {
                    shared = other;
                }
                if other == above {
                    upper = half;
                } else {
                    parents[halving.first(other) as usize] = half;
                }
                unfilled -= flow;
            }
            parents[upper as usize] = parents[first as usize];
            parents[(first + second - upper) as usize] = halving.first(shared);
            if shared != above {
                parents[halving.first(shared) as usize] = upper;
            }
        }
        Self::new(parents)
    }
}

/// Which nodes of a level stand for each node of the level before.
#[derive(Clone, Copy)]
pub(super) struct Halving {
    /// The numbers of sources.
    coarse: u32,
    fine: u32,
    nodes: u32,
}

impl Halving {
    pub fn new(coarse: Level<'_>, fine: Level<'_>) -> Self {
        Self {
            coarse: coarse.sources.len() as u32,
            fine: fine.sources.len() as u32,
            nodes: fine.nodes() as u32,
        }
    }

    #[inline]
    fn first(self, cell: u32) -> u32 {
        self.parts(cell).start
    }

    #[inline]
    pub fn parts(self, cell: u32) -> std::ops::Range<u32> {
        let (first, count, end) = match (cell < self.coarse, self.fine > self.coarse) {
            (true, true) => (2 * cell, 2, self.fine),
            (true, false) => (cell, 1, self.fine),
            (false, true) => (cell - self.coarse + self.fine, 1, self.nodes),
            (false, false) => (2 * cell - self.coarse, 2, self.nodes),
        };
        first..end.min(first + count)
    }
}
