//! Boykov and Kolmogorov's search trees ("An experimental comparison of min-cut/max-flow
//! algorithms", 2004), for networks like pictures, where excesses and deficits lie side by side.
//!
//! Trees grow from every excess and every deficit. Where two meet, flow goes from root to root, and
//! the nodes that this cuts off look for new parents. As Liu and Sun do ("Parallel graph-cuts by
//! adaptive bottom-up merging", 2010), it first solves blocks of nodes apart, in parallel and in
//! the cache, and then goes on from their borders with the same trees.
//!
//! The method has no polynomial bound, so it gives up after a linear amount of work.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::blocks::{Block, Window};
use super::graph::{Graph, NODE_STEPS, NONE};
use crate::base::{Control, Error};
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};

/// The work after which a search gives up, in visits to all its nodes and slots. Where the method
/// beats pseudoflow, it needs fewer.
const PATIENCE: u64 = 5;
/// The parent of a root. That of an orphan is [`NONE`].
const ROOT: u32 = NONE - 1;

/// The kind of tree that a node is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Free,
    Excess,
    Deficit,
}

#[derive(Clone, Copy)]
struct Mark {
    side: Side,
    is_queued: bool,
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The slot between it and its parent, in the direction of the flow.
    edge: u32,
    /// After this many augmentations, the node was `depth` edges below a root.
    time: u32,
    depth: u32,
}

struct Search<'a, W: Width> {
    block: Block<'a, W>,
    marks: Window<'a, Mark>,
    nodes: Window<'a, Node>,
    meter: Meter<'a>,
    /// The nodes whose slots may lead out of their side.
    queue: VecDeque<u32>,
    orphans: VecDeque<u32>,
    /// The nodes that have tried to leave the block.
    border: Vec<u32>,
    time: u32,
}

/// Moves excess to deficits, first within blocks of `block_length` nodes. If it finishes, returns
/// whether each node can be reached from an excess. Excesses and deficits only shrink.
pub(super) fn drain<W: Width>(
    graph: &mut Graph<W>,
    block_length: usize,
    control: &Control,
) -> Result<Option<Vec<bool>>, Error> {
    let count = graph.node_count();
    let mut marks = vec![
        Mark {
            side: Side::Free,
            is_queued: false
        };
        count
    ];
    let mut nodes = vec![
        Node {
            parent: ROOT,
            edge: 0,
            time: 0,
            depth: 0
        };
        count
    ];
    let start = |mut search: Search<'_, W>| {
        search.plant();
        Ok(search.run()?.then_some((search.border, search.time)))
    };
    let blocks: Vec<_> =
        Search::chunks(graph, &mut marks, &mut nodes, block_length, control).collect();
    let ends: Result<Vec<_>, Error> = match blocks.len() {
        1 => blocks.into_iter().map(start).collect(),
        _ => blocks.into_par_iter().map(start).collect(),
    };
    let Some(ends) = ends?.into_iter().collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    for mut whole in Search::chunks(graph, &mut marks, &mut nodes, count.max(1), control) {
        for (border, time) in &ends {
            border.iter().for_each(|&node| whole.enqueue(node));
            whole.time = whole.time.max(*time);
        }
        if !whole.run()? {
            return Ok(None);
        }
    }
    Ok(Some(
        marks.iter().map(|mark| mark.side == Side::Excess).collect(),
    ))
}

impl<'a, W: Width> Search<'a, W> {
    fn chunks(
        graph: &'a mut Graph<W>,
        marks: &'a mut [Mark],
        nodes: &'a mut [Node],
        length: usize,
        control: &'a Control,
    ) -> impl Iterator<Item = Self> {
        let windows = Window::chunks(marks, length).zip(Window::chunks(nodes, length));
        Block::chunks(graph, length)
            .zip(windows)
            .map(|(block, (marks, nodes))| Self {
                block,
                marks,
                nodes,
                meter: Meter::new(control),
                queue: VecDeque::new(),
                orphans: VecDeque::new(),
                border: Vec::new(),
                time: 0,
            })
    }

    fn plant(&mut self) {
        self.block.serve_neighbours();
        for node in self.marks.indices() {
            let excess = self.block.excess[node];
            if excess != W::Sum::ZERO {
                self.marks[node].side = if excess > W::Sum::ZERO {
                    Side::Excess
                } else {
                    Side::Deficit
                };
                self.enqueue(node);
            }
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, node: u32) {
        if !std::mem::replace(&mut self.marks[node].is_queued, true) {
            self.queue.push_back(node);
        }
    }

    /// False if it gives up.
    fn run(&mut self) -> Result<bool, Error> {
        let size = self.block.slots.indices().len() + NODE_STEPS * self.nodes.indices().len();
        // An augmentation takes at least two visits, so the times of two searches fit 32 bits.
        let budget = (PATIENCE * size as u64).min(u32::MAX.into());
        while let Some(node) = self.queue.pop_front() {
            self.marks[node].is_queued = false;
            match self.marks[node].side {
                Side::Excess => self.grow::<true>(node, budget),
                Side::Deficit => self.grow::<false>(node, budget),
                Side::Free => {}
            }
            if self.meter.steps() > budget {
                return Ok(false);
            }
            self.meter.poll(super::UNIT, 0, None)?;
        }
        Ok(true)
    }

    /// Takes the free neighbours of `node` into its tree, and augments through the opposite ones.
    fn grow<const GIVES: bool>(&mut self, node: u32, budget: u64) {
        let side = if GIVES { Side::Excess } else { Side::Deficit };
        let places = self.block.places(node);
        self.meter.count(places.len() + NODE_STEPS);
        let mut place = places.start;
        while place < places.end {
            let slot = self.block.slots[place];
            let Some(&Mark { side: other, .. }) = self.marks.get(slot.head) else {
                self.border.push(node);
                place += 1;
                continue;
            };
            if slot.lets_pass(GIVES) & (other != side) {
                let edge = if GIVES { place } else { slot.mate() };
                if other != Side::Free {
                    self.augment(
                        if GIVES {
                            [node, slot.head]
                        } else {
                            [slot.head, node]
                        },
                        edge,
                    );
                    if self.marks[node].side != side || self.meter.steps() > budget {
                        return;
                    }
                    continue;
                }
                let Node { time, depth, .. } = self.nodes[node];
                self.nodes[slot.head] = Node {
                    parent: node,
                    edge,
                    time,
                    depth: depth + 1,
                };
                self.marks[slot.head].side = side;
                self.enqueue(slot.head);
            }
            place += 1;
        }
    }

    /// Sends all it can from root to root across `bridge`, which joins `ends`, and mends the trees.
    fn augment(&mut self, ends: [u32; 2], bridge: u32) {
        let mut room = self.block.slots[bridge].room;
        let [giver, taker] = ends.map(|mut node| {
            while self.nodes[node].parent != ROOT {
                room = room.min(self.block.slots[self.nodes[node].edge].room);
                node = self.nodes[node].parent;
                self.meter.count(NODE_STEPS / 2);
            }
            node
        });
        let excess = &mut self.block.excess;
        let amount = excess[giver].min(-excess[taker]).min(room.cast());
        excess[giver] -= amount;
        excess[taker] += amount;
        self.block.shift(bridge, amount.cast());
        self.time += 1;
        self.meter.count(NODE_STEPS);
        for mut node in ends {
            while node != ROOT {
                let Node { parent, edge, .. } = self.nodes[node];
                let is_cut_off = match parent {
                    ROOT => self.block.excess[node] == W::Sum::ZERO,
                    _ => self.block.shift(edge, amount.cast()),
                };
                if is_cut_off {
                    // Those nearest the root go first, so that the others can hang from them.
                    self.nodes[node].parent = NONE;
                    self.orphans.push_front(node);
                }
                node = parent;
            }
        }
        while let Some(orphan) = self.orphans.pop_front() {
            match self.marks[orphan].side {
                Side::Excess => self.adopt::<true>(orphan),
                _ => self.adopt::<false>(orphan),
            }
        }
    }

    /// Hangs `orphan` from the neighbour nearest a root, or sets it free and orphans its children.
    fn adopt<const GIVES: bool>(&mut self, orphan: u32) {
        let side = if GIVES { Side::Excess } else { Side::Deficit };
        let is_kin =
            |marks: &Window<'_, Mark>, node| marks.get(node).is_some_and(|mark| mark.side == side);
        let places = self.block.places(orphan);
        self.meter.count(places.len() + NODE_STEPS);
        let (mut least, mut best) = (NONE, 0);
        for place in places.clone() {
            let slot = self.block.slots[place];
            if slot.lets_pass(!GIVES) & is_kin(&self.marks, slot.head) {
                let depth = self.depth(slot.head);
                if depth < least {
                    (least, best) = (depth, place);
                    if depth == 0 {
                        break;
                    }
                }
            }
        }
        if least != NONE {
            let slot = self.block.slots[best];
            let edge = if GIVES { slot.mate() } else { best };
            self.nodes[orphan] = Node {
                parent: slot.head,
                edge,
                time: self.time,
                depth: least + 1,
            };
            return;
        }
        self.marks[orphan].side = Side::Free;
        for place in places {
            let slot = self.block.slots[place];
            if is_kin(&self.marks, slot.head) {
                if slot.lets_pass(!GIVES) {
                    self.enqueue(slot.head);
                }
                if self.nodes[slot.head].parent == orphan {
                    self.nodes[slot.head].parent = NONE;
                    self.orphans.push_back(slot.head);
                }
            }
        }
    }

    /// How far `node` is below a root, or [`NONE`] if it is below an orphan.
    #[inline(always)]
    fn depth(&mut self, mut node: u32) -> u32 {
        let (mut top, mut climbed) = (node, 0);
        let depth = loop {
            match self.nodes[top] {
                Node { parent: NONE, .. } => return NONE,
                Node { parent: ROOT, .. } => break climbed,
                Node { time, depth, .. } if time == self.time => break climbed + depth,
                Node { parent, .. } => (top, climbed) = (parent, climbed + 1),
            }
            self.meter.count(1);
        };
        for step in 0..climbed {
            let entry = &mut self.nodes[node];
            (entry.time, entry.depth, node) = (self.time, depth - step, entry.parent);
        }
        depth
    }
}
