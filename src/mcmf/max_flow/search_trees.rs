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
use std::sync::Mutex;

use super::blocks::{Block, Window};
use super::graph::{Graph, NODE_STEPS, NONE};
use crate::base::{Control, Error, parallel};
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};

/// The work after which a search gives up, in visits to all its nodes and arcs. Where the method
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
    /// The arc between it and its parent, in the direction of the flow.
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
    /// The nodes whose arcs may lead out of their side.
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
    let mut rest = (
        Block::new(graph),
        Window::new(&mut marks),
        Window::new(&mut nodes),
    );
    let (mut blocks, mut end) = (Vec::new(), 0);
    while end < count as u32 {
        end = count.min(end as usize + block_length) as u32;
        let (marks, nodes) = (rest.1.take_until(end), rest.2.take_until(end));
        blocks.push(Mutex::new(Some(Search::new(
            rest.0.take_until(end),
            marks,
            nodes,
            control,
        ))));
    }
    let ends = parallel::map(blocks.len(), blocks.len() > 1, &|index| {
        let search = blocks[index].lock().ok().and_then(|mut block| block.take());
        let mut search = search.expect("each block is taken once");
        search.plant();
        Ok(search.run()?.then_some((search.border, search.time)))
    })?;
    drop(blocks);
    let mut whole = Search::new(
        Block::new(graph),
        Window::new(&mut marks),
        Window::new(&mut nodes),
        control,
    );
    for end in ends {
        let Some((border, time)) = end else {
            return Ok(None);
        };
        for node in border {
            whole.enqueue(node);
        }
        whole.time = whole.time.max(time);
    }
    Ok(whole.run()?.then(|| excess_side(&marks)))
}

fn excess_side(marks: &[Mark]) -> Vec<bool> {
    marks.iter().map(|mark| mark.side == Side::Excess).collect()
}

impl<'a, W: Width> Search<'a, W> {
    fn new(
        block: Block<'a, W>,
        marks: Window<'a, Mark>,
        nodes: Window<'a, Node>,
        control: &'a Control,
    ) -> Self {
        Self {
            block,
            marks,
            nodes,
            meter: Meter::new(control),
            queue: VecDeque::new(),
            orphans: VecDeque::new(),
            border: Vec::new(),
            time: 0,
        }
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
        let size = self.block.arcs.indices().len() + NODE_STEPS * self.nodes.indices().len();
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
        let positions = self.block.positions(node);
        self.meter.count(positions.len() + NODE_STEPS);
        let mut position = positions.start;
        while position < positions.end {
            let arc = self.block.arcs[position];
            let Some(&Mark { side: other, .. }) = self.marks.get(arc.head) else {
                self.border.push(node);
                position += 1;
                continue;
            };
            if arc.lets_pass(GIVES) & (other != side) {
                let edge = if GIVES { position } else { arc.mate() };
                if other != Side::Free {
                    self.augment(
                        if GIVES {
                            [node, arc.head]
                        } else {
                            [arc.head, node]
                        },
                        edge,
                    );
                    if self.marks[node].side != side || self.meter.steps() > budget {
                        return;
                    }
                    continue;
                }
                let Node { time, depth, .. } = self.nodes[node];
                self.nodes[arc.head] = Node {
                    parent: node,
                    edge,
                    time,
                    depth: depth + 1,
                };
                self.marks[arc.head].side = side;
                self.enqueue(arc.head);
            }
            position += 1;
        }
    }

    /// Sends all it can from root to root across `bridge`, which joins `ends`, and mends the trees.
    fn augment(&mut self, ends: [u32; 2], bridge: u32) {
        let mut capacity = self.block.arcs[bridge].capacity;
        let [giver, taker] = ends.map(|mut node| {
            while self.nodes[node].parent != ROOT {
                capacity = capacity.min(self.block.arcs[self.nodes[node].edge].capacity);
                node = self.nodes[node].parent;
                self.meter.count(NODE_STEPS / 2);
            }
            node
        });
        let excess = &mut self.block.excess;
        let amount = excess[giver].min(-excess[taker]).min(capacity.cast());
        excess[giver] -= amount;
        excess[taker] += amount;
        self.block.push(bridge, amount.cast());
        self.time += 1;
        self.meter.count(NODE_STEPS);
        for mut node in ends {
            while node != ROOT {
                let Node { parent, edge, .. } = self.nodes[node];
                let is_cut_off = match parent {
                    ROOT => self.block.excess[node] == W::Sum::ZERO,
                    _ => self.block.push(edge, amount.cast()),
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
        let positions = self.block.positions(orphan);
        self.meter.count(positions.len() + NODE_STEPS);
        let (mut least, mut best) = (NONE, 0);
        for position in positions.clone() {
            let arc = self.block.arcs[position];
            if arc.lets_pass(!GIVES) & is_kin(&self.marks, arc.head) {
                let depth = self.depth(arc.head);
                if depth < least {
                    (least, best) = (depth, position);
                    if depth == 0 {
                        break;
                    }
                }
            }
        }
        if least != NONE {
            let arc = self.block.arcs[best];
            let edge = if GIVES { arc.mate() } else { best };
            self.nodes[orphan] = Node {
                parent: arc.head,
                edge,
                time: self.time,
                depth: least + 1,
            };
            return;
        }
        self.marks[orphan].side = Side::Free;
        for position in positions {
            let arc = self.block.arcs[position];
            if is_kin(&self.marks, arc.head) {
                if arc.lets_pass(!GIVES) {
                    self.enqueue(arc.head);
                }
                if self.nodes[arc.head].parent == orphan {
                    self.nodes[arc.head].parent = NONE;
                    self.orphans.push_back(arc.head);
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
