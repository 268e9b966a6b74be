//! Boykov and Kolmogorov's search trees ("An experimental comparison of min-cut/max-flow
//! algorithms", 2004), for networks like pictures, where most paths are short.
//!
//! Trees grow from every excess and every deficit. Where two meet, flow goes from root to root, and
//! the nodes that this cuts off, the *orphans*, look for new parents.
//!
//! An orphan must not hang from its own descendant. Climbing to the root would tell, but takes long
//! in the even regions of a photograph. So nodes have labels, as in incremental breadth-first search
//! (Goldberg and others, 2011), though not exact ones: no node has a lower label than its parent,
//! and it takes a parent only of a lower label than its own. Such steps can close no cycle.
//!
//! Flow moves only along whole paths, so none has to be sent back at the end.
//!
//! As Liu and Sun do ("Parallel graph-cuts by adaptive bottom-up merging", 2010), it first solves
//! blocks of nodes apart, in parallel and in the cache, and then ever larger blocks, going on from
//! the borders with the same trees.
//!
//! The method has no polynomial bound, so it gives up after a linear amount of work.

use std::collections::VecDeque;
use std::mem::{replace, take};

use super::blocks::{Block, Window};
use super::graph::{Graph, NODE_STEPS, NONE};
use crate::base::{Control, Error};
use crate::mcmf::meter::Meter;
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};

/// The fewest nodes of a block, whose arcs and trees about fill a core's own cache.
const LEAST_BLOCK: usize = 1 << 13;
/// The fewest rows of a picture, or slices of a scan, in a block. Thinner ones find long detours for
/// flow that has a short way across their border.
const LEAST_ROWS: usize = 16;
/// How many blocks become one in the next round, until two are left.
const MERGED: usize = 8;
/// The work after which it gives up, in visits to all nodes and arcs. Pseudoflow takes about as
/// long for a picture, and most photographs need under half of it.
const PATIENCE: u64 = 32;
/// How far a new child's label is above its parent's. Within that the parent rises at no cost.
/// From 2 to 5 the work is the same.
const SLACK: i32 = 3;
/// How many labels may rise after one augmentation. Nodes with no way to a root would raise each
/// other for ever, so further orphans are set free. The work is least from 10 to 30.
const MOST_RISES: u32 = 24;
const HIGHEST_LABEL: i32 = 1 << 30;
/// The parent of a root. That of an orphan or a free node is [`NONE`].
const ROOT: u32 = NONE - 1;

#[derive(Clone, Copy)]
struct Node {
    /// The label in the tree of an excess, its negative in that of a deficit, and 0 if free.
    signed_label: i32,
    parent: u32,
    /// The arc between it and its parent, in the direction of the flow.
    edge: u32,
    is_queued: bool,
}

impl Node {
    const FREE: Self = Self {
        signed_label: 0,
        parent: NONE,
        edge: 0,
        is_queued: false,
    };

    /// Positive only on the given side: among the trees that give flow, or those that take it.
    #[inline(always)]
    fn label(&self, gives: bool) -> i32 {
        signed(self.signed_label, gives)
    }

    #[inline(always)]
    fn enqueue(&mut self, node: u32, queue: &mut VecDeque<u32>) {
        if !replace(&mut self.is_queued, true) {
            queue.push_back(node);
        }
    }
}

#[inline(always)]
fn signed(label: i32, gives: bool) -> i32 {
    if gives { label } else { -label }
}

struct Search<'a, W: Width> {
    block: Block<'a, W>,
    nodes: Window<'a, Node>,
    meter: Meter<'a>,
    budget: u64,
    /// The nodes whose arcs may lead out of their side.
    queue: VecDeque<u32>,
    orphans: VecDeque<u32>,
    /// The nodes that an augmentation climbs from, each with its edge.
    path: Vec<[u32; 2]>,
    /// The nodes that have tried to leave the block.
    border: Vec<u32>,
}

/// Moves excess to deficits. If it finishes, returns whether each node can be reached from an
/// excess. Excesses and deficits only shrink.
pub(super) fn drain<W: Width>(
    graph: &mut Graph<W>,
    control: &Control,
) -> Result<Option<Vec<bool>>, Error> {
    let count = graph.node_count();
    let mut nodes = vec![Node::FREE; count];
    let block_length = LEAST_BLOCK.max(LEAST_ROWS.saturating_mul(row_length(graph)));
    let mut parts = 1 << (count / block_length).max(1).ilog2();
    let (size, mut steps) = (Block::new(graph).size(), 0);
    // For each block of the last round, the nodes that it left to be searched from.
    let mut unfinished: Vec<Vec<u32>> = Vec::new();
    loop {
        let mut rest = (Block::new(graph), Window::new(&mut nodes));
        let (mut blocks, merged) = (Vec::new(), unfinished.len() / parts);
        for part in 0..parts {
            let end = (count as u64 * (part as u64 + 1) / parts as u64) as u32;
            let borders = &unfinished[part * merged..][..merged];
            blocks.push((rest.0.take_until(end), rest.1.take_until(end), borders));
        }
        let passes = PATIENCE.saturating_sub(steps / size);
        let endings = sweep::consume(blocks, &|(block, nodes, borders)| {
            let mut search = Search::new(block, nodes, passes, control);
            if borders.is_empty() {
                search.plant();
            }
            for &node in borders.iter().flatten() {
                search.nodes[node].enqueue(node, &mut search.queue);
            }
            search.run()
        });
        unfinished.clear();
        for ending in endings {
            let (border, steps_taken) = ending?;
            unfinished.push(border);
            steps += steps_taken;
        }
        parts = match parts {
            1 => return Ok(unfinished[0].is_empty().then(|| excess_side(&nodes))),
            2 => 1,
            _ => (parts / MERGED).max(2),
        };
    }
}

/// How far a typical node's number is from that of its farthest neighbour.
fn row_length<W: Width>(graph: &Graph<W>) -> usize {
    let (mut nodes, mut total) = (0, 0);
    for node in graph.sample() {
        let arcs = graph.residual.out(node).iter();
        let spans = arcs.map(|arc| node.abs_diff(arc.head as usize));
        (nodes, total) = (nodes + 1, total + spans.max().unwrap_or(0) as u64);
    }
    (total / nodes.max(1)) as usize
}

fn excess_side(nodes: &[Node]) -> Vec<bool> {
    nodes.iter().map(|node| node.signed_label > 0).collect()
}

impl<'a, W: Width> Search<'a, W> {
    /// It may take the work of this many `passes` over the block.
    fn new(
        block: Block<'a, W>,
        nodes: Window<'a, Node>,
        passes: u64,
        control: &'a Control,
    ) -> Self {
        Self {
            budget: passes * block.size(),
            block,
            nodes,
            meter: Meter::new(control),
            queue: VecDeque::new(),
            orphans: VecDeque::new(),
            path: Vec::new(),
            border: Vec::new(),
        }
    }

    fn plant(&mut self) {
        self.block.serve_neighbours();
        self.queue.reserve(self.nodes.indices().len());
        for node in self.nodes.indices() {
            let sign = self.block.excess[node].cmp(&W::Sum::ZERO) as i32;
            if sign != 0 {
                let root = &mut self.nodes[node];
                (root.signed_label, root.parent) = (sign, ROOT);
                root.enqueue(node, &mut self.queue);
            }
        }
    }

    /// Returns the nodes left to be searched from: the border, and more if it gives up. Also
    /// returns its steps.
    fn run(mut self) -> Result<(Vec<u32>, u64), Error> {
        while let Some(node) = self.queue.pop_front() {
            self.nodes[node].is_queued = false;
            match self.nodes[node].signed_label {
                0 => {}
                _ if self.meter.steps() > self.budget => self.border.push(node),
                1.. => self.grow::<true>(node)?,
                _ => self.grow::<false>(node)?,
            }
            self.meter.poll(super::UNIT, 0, None)?;
        }
        Ok((self.border, self.meter.steps()))
    }

    /// Takes the free neighbours of `node` into its tree, and those that it gives a lower label, and
    /// augments through the opposite ones.
    #[inline(always)]
    fn grow<const GIVES: bool>(&mut self, node: u32) -> Result<(), Error> {
        let positions = self.block.positions(node);
        self.meter.count(positions.len() + NODE_STEPS);
        let child_label = |parent: &Node| (parent.label(GIVES) + SLACK).min(HIGHEST_LABEL);
        let (mut position, mut label) = (positions.start, child_label(&self.nodes[node]));
        while position < positions.end {
            let arc = self.block.arcs[position];
            let Some(other) = self.nodes.get_mut(arc.head) else {
                if self.border.last() != Some(&node) {
                    self.border.push(node);
                }
                position += 1;
                continue;
            };
            let other_label = other.label(GIVES);
            if arc.lets_pass(GIVES) & !(1..=label).contains(&other_label) {
                let edge = if GIVES { position } else { arc.mate() };
                if other_label < 0 {
                    match GIVES {
                        true => self.augment([node, arc.head], edge)?,
                        false => self.augment([arc.head, node], edge)?,
                    }
                    if self.nodes[node].signed_label == 0 || self.meter.steps() > self.budget {
                        self.nodes[node].enqueue(node, &mut self.queue);
                        return Ok(());
                    }
                    label = child_label(&self.nodes[node]);
                    continue;
                }
                (other.signed_label, other.parent, other.edge) = (signed(label, GIVES), node, edge);
                if other_label == 0 {
                    other.enqueue(arc.head, &mut self.queue);
                }
            }
            position += 1;
        }
        Ok(())
    }

    /// Sends all it can from root to root across `bridge`, which joins `ends`, and mends the trees.
    #[inline(never)]
    fn augment(&mut self, ends: [u32; 2], bridge: u32) -> Result<(), Error> {
        let (mut capacity, mut path) = (self.block.arcs[bridge].capacity, take(&mut self.path));
        path.clear();
        let mut climb = |mut node: u32| loop {
            let Node { parent, edge, .. } = self.nodes[node];
            if parent == ROOT {
                return (node, path.len());
            }
            capacity = capacity.min(self.block.arcs[edge].capacity);
            path.push([node, edge]);
            node = parent;
        };
        let ((giver, middle), (taker, length)) = (climb(ends[0]), climb(ends[1]));
        let excess = &mut self.block.excess;
        let amount = excess[giver].min(-excess[taker]).min(capacity.cast());
        excess[giver] -= amount;
        excess[taker] += amount;
        self.block.push(bridge, amount.cast());
        self.send::<false>(&path[middle..], taker, amount.cast());
        self.send::<true>(&path[..middle], giver, amount.cast());
        self.path = path;
        self.meter.count((length + 2) * NODE_STEPS / 2);
        self.meter.poll(super::UNIT, 0, None)
    }

    /// Moves `amount` over a `path` that climbs to `root`, and finds parents for the orphans.
    #[inline(always)]
    fn send<const GIVES: bool>(&mut self, path: &[[u32; 2]], root: u32, amount: W::Value) {
        // Those nearest the root go first, so that the others can hang from them.
        let mut cut_off = |node: u32| {
            self.nodes[node].parent = NONE;
            self.orphans.push_front(node);
        };
        for &[node, edge] in path {
            if self.block.push(edge, amount) {
                cut_off(node);
            }
        }
        if self.block.excess[root] == W::Sum::ZERO {
            cut_off(root);
        }
        let mut rises = 0;
        while let Some(orphan) = self.orphans.pop_front() {
            self.adopt::<GIVES>(orphan, &mut rises);
        }
    }

    /// Hangs `orphan` from its lowest neighbour other than a child, rising above that if it must, or
    /// sets it free. The children that it leaves below itself become orphans.
    #[inline(always)]
    fn adopt<const GIVES: bool>(&mut self, orphan: u32, rises: &mut u32) {
        let positions = self.block.positions(orphan);
        self.meter.count(positions.len() + NODE_STEPS);
        let arcs = self.block.arcs.slice(positions.clone());
        // The label less one, above the position. It wraps to a vast number if it is of no use.
        let mut lowest = u64::MAX;
        for (position, arc) in positions.zip(arcs) {
            if let Some(other) = self.nodes.get(arc.head) {
                let is_usable = arc.lets_pass(!GIVES) & (other.parent != orphan);
                let key = (other.label(GIVES) - 1) as u32 | u32::from(is_usable).wrapping_sub(1);
                lowest = lowest.min(u64::from(key) << 32 | u64::from(position));
            }
        }
        let (label, position) = ((lowest >> 32) + 2, lowest as u32);
        let node = &mut self.nodes[orphan];
        let must_rise = label > node.label(GIVES) as u64;
        if must_rise && (*rises == MOST_RISES || label > HIGHEST_LABEL as u64) {
            node.signed_label = 0;
            for arc in arcs {
                if let Some(other) = self.nodes.get_mut(arc.head) {
                    if other.parent == orphan {
                        other.parent = NONE;
                        self.orphans.push_back(arc.head);
                    }
                    if arc.lets_pass(!GIVES) & (other.label(GIVES) > 0) {
                        other.enqueue(arc.head, &mut self.queue);
                    }
                }
            }
            return;
        }
        let arc = self.block.arcs[position];
        (node.parent, node.edge) = (arc.head, if GIVES { arc.mate() } else { position });
        if must_rise {
            node.signed_label = signed(label as i32, GIVES);
            *rises += 1;
            for arc in arcs {
                if let Some(other) = self.nodes.get_mut(arc.head)
                    && (other.parent == orphan) & (other.label(GIVES) < label as i32)
                {
                    other.parent = NONE;
                    self.orphans.push_back(arc.head);
                }
            }
        }
    }
}
