//! The pivots of the transportation simplex. No arc has a capacity, and each leads from a source
//! to a target, so a node's side tells which way its edge runs.

use std::mem::replace;

use super::metric::Quantizer;
use super::tour::Tour;
use super::tree::{Level, NOWHERE, Tree};
use crate::transport::fixed::Fixed;

/// A node and the edge to its parent.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The trail of [`Edges::trace`].
    mark: u32,
    flow: i64,
}

/// A strongly feasible tree, with potentials that give each of its edges a reduced cost of 0.
/// The reduced cost of an arc is its cost plus its source's potential minus its target's.
pub(super) struct Basis<const WORDS: usize> {
    edges: Edges,
    tour: Tour<WORDS>,
}

/// The part of a basis that is the same for every width of the potentials.
struct Edges {
    nodes: Vec<Node>,
    /// The cycle of the last pivot, from each end of its arc up to just below the apex.
    sides: [Vec<u32>; 2],
    last_mark: u32,
}

impl<const WORDS: usize> Basis<WORDS> {
    pub fn new(tree: Tree, level: Level<'_>, quantizer: Quantizer<WORDS>) -> Self {
        let mut potentials = vec![Fixed::ZERO; level.nodes()];
        for (node, parent) in tree.edges() {
            let cost = quantizer.cost(level.point(node), level.point(parent));
            let rise = if node < parent { -cost } else { cost };
            potentials[node as usize] = potentials[parent as usize] + rise;
        }
        Self {
            edges: Edges::new(&tree, level),
            tour: Tour::new(tree.visits, potentials),
        }
    }

    pub fn parents(&self) -> Vec<u32> {
        self.edges.parents()
    }

    #[inline]
    pub fn potential(&self, node: u32) -> Fixed<WORDS> {
        self.tour.potential(node)
    }

    /// Brings in an arc of negative `reduced` cost. Returns the length of the cycle that it walked.
    pub fn pivot(&mut self, source: u32, target: u32, reduced: Fixed<WORDS>) -> usize {
        let is_above_target = |node| self.tour.is_below(target, node);
        self.edges.trace(source, target, &is_above_target);
        let (side, stem) = self.edges.exchange([source, target]);
        let (anchor, shift) = if side == 0 {
            (target, -reduced)
        } else {
            (source, reduced)
        };
        self.tour.regraft(stem, anchor, shift);
        self.edges.sides[0].len() + self.edges.sides[1].len()
    }
}

impl Edges {
    fn new(tree: &Tree, level: Level<'_>) -> Self {
        let edges = tree.parents.iter().zip(tree.flows_up(level));
        let nodes = edges.map(|(&parent, flow)| Node {
            parent,
            mark: 0,
            flow: flow.abs(),
        });
        Self {
            nodes: nodes.collect(),
            sides: Default::default(),
            last_mark: 0,
        }
    }

    fn parents(&self) -> Vec<u32> {
        self.nodes.iter().map(|node| node.parent).collect()
    }

    /// Sends flow round the cycle that the arc between `ends` closes, and swaps that arc for an
    /// edge that runs dry. Returns that edge's side, and the path up to it, which is turned round.
    fn exchange(&mut self, ends: [u32; 2]) -> (usize, &[u32]) {
        // Flow falls on every other edge from either end. Of those that run dry, the last on the
        // way from the apex through the new arc leaves, which keeps the tree strongly feasible.
        let (mut amount, mut side, mut position) = (i64::MAX, 0, 0);
        for (index, nodes) in self.sides.iter().enumerate() {
            for (step, &node) in nodes.iter().enumerate().step_by(2) {
                let flow = self.nodes[node as usize].flow;
                if flow - (index as i64) < amount {
                    (amount, side, position) = (flow, index, step);
                }
            }
        }
        if amount > 0 {
            for nodes in &self.sides {
                let mut change = -amount;
                for &node in nodes {
                    self.nodes[node as usize].flow += change;
                    change = -change;
                }
            }
        }
        let stem = &self.sides[side][..=position];
        let (mut parent, mut flow) = (ends[1 - side], amount);
        for &node in stem {
            let entry = &mut self.nodes[node as usize];
            entry.parent = replace(&mut parent, node);
            flow = replace(&mut entry.flow, flow);
        }
        (side, stem)
    }

    /// Climbs from both ends in step, until one climb meets the other's trail. A mark tells how
    /// far along its side the node is.
    ///
    /// If an empty edge above the source is on the cycle, it leaves and no flow moves. The
    /// source's side then ends there, and the target's is left empty.
    fn trace(&mut self, source: u32, target: u32, is_above_target: &dyn Fn(u32) -> bool) {
        if self.last_mark >= u32::MAX - self.nodes.len() as u32 - 1 {
            self.nodes.iter_mut().for_each(|node| node.mark = 0);
            self.last_mark = 0;
        }
        let [near, far] = &mut self.sides;
        near.clear();
        far.clear();
        let first_mark = self.last_mark + 1;
        let (mut from_source, mut from_target) = (source, target);
        for mark in first_mark.. {
            self.last_mark = mark;
            if let Some(node) = self.nodes.get_mut(from_source as usize) {
                if node.mark >= first_mark {
                    return far.truncate((node.mark - first_mark) as usize);
                }
                node.mark = mark;
                near.push(from_source);
                let is_empty = node.flow == 0;
                if is_empty && !is_above_target(from_source) {
                    return far.clear();
                }
                from_source = if is_empty { NOWHERE } else { node.parent };
            }
            if let Some(node) = self.nodes.get_mut(from_target as usize) {
                if node.mark >= first_mark {
                    return near.truncate((node.mark - first_mark) as usize);
                }
                node.mark = mark;
                far.push(from_target);
                from_target = node.parent;
            }
        }
    }
}
