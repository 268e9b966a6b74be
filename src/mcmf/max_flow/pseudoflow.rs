//! Hochbaum's pseudoflow method, highest label first ("The pseudoflow algorithm", 2008; Chandran
//! and Hochbaum, "A computational study of the pseudoflow and push-relabel algorithms", 2009).
//!
//! The nodes form a forest in which only roots hold an excess or a deficit. A tree with an excess
//! looks for an arc into a lower tree, hangs itself from there, and sends its excess up to the new
//! root. An edge that cannot carry it all is cut, and keeps the rest below it.
//!
//! Invariants: a deficit has label 0; no open arc leads down by more than one label; no node has
//! a lower label than its parent. Labels never fall, which makes the method polynomial.

use std::mem::replace;

use super::graph::{Graph, NODE_STEPS, NONE};
use crate::base::Error;
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};

/// The label of a node that need not reach a deficit any more.
const DEAD: u32 = u32::MAX;
/// The label of a live node until a renewal finds it.
const UNSEEN: u32 = DEAD - 1;
/// The forest is renewed after this many times the work of a renewal. Deep trees make every merger
/// dear and labels rise one at a time, but a renewal also forgets the paths that were found.
const RENEWAL_PERIOD: u64 = 4;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The arc to the parent.
    up: u32,
    first_child: u32,
    /// The next sibling; for a root with an excess, the next such root of its label.
    next: u32,
    previous: u32,
    /// No arc before this one leads down.
    current: u32,
}

/// The live nodes of one label.
#[derive(Clone, Copy)]
struct Level {
    count: u32,
    /// The first root with an excess.
    waiting: u32,
}

const EMPTY: Level = Level {
    count: 0,
    waiting: NONE,
};

struct Forest<'a, 'b, W: Width> {
    graph: &'a mut Graph<W>,
    meter: &'a mut Meter<'b>,
    labels: Vec<u32>,
    nodes: Vec<Node>,
    levels: Vec<Level>,
    /// No root waits at a higher label.
    highest: usize,
    queue: Vec<u32>,
}

/// Makes a lone root of each node, given the position of its first arc.
fn make_roots(nodes: &mut Vec<Node>, first: &[u32]) {
    nodes.clear();
    nodes.extend(first.iter().map(|&current| Node {
        parent: NONE,
        up: 0,
        first_child: NONE,
        next: NONE,
        previous: NONE,
        current,
    }));
}

fn has_both_signs<Sum: Integer>(excess: &[Sum]) -> bool {
    excess.iter().any(|&excess| excess > Sum::ZERO)
        && excess.iter().any(|&excess| excess < Sum::ZERO)
}

fn first_labels(in_play: &[bool]) -> Vec<u32> {
    in_play
        .iter()
        .map(|&is_in_play| if is_in_play { UNSEEN } else { DEAD })
        .collect()
}

/// Moves excess among the nodes that are `in_play`, until none of it can reach a deficit. Deficits
/// only shrink, and stay where they are.
pub(super) fn drain<W: Width>(
    graph: &mut Graph<W>,
    in_play: &[bool],
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    if !has_both_signs(&graph.excess) {
        return Ok(());
    }
    let period =
        RENEWAL_PERIOD * (graph.residual.arcs.len() + NODE_STEPS * graph.node_count()) as u64;
    let mut forest = Forest {
        labels: first_labels(in_play),
        graph,
        meter,
        nodes: Vec::new(),
        levels: Vec::new(),
        highest: 0,
        queue: Vec::new(),
    };
    let mut sweeps = 0;
    loop {
        forest.renew(sweeps)?;
        sweeps += 1;
        let renewal = forest.meter.steps() + period;
        while forest.meter.steps() < renewal {
            let Some(root) = forest.next_root() else {
                return Ok(());
            };
            forest.advance(root);
            forest.meter.poll(super::UNIT, sweeps, None)?;
        }
    }
}

impl<W: Width> Forest<'_, '_, W> {
    /// Makes each node a tree of its own, labelled with its distance to a deficit.
    fn renew(&mut self, sweeps: u64) -> Result<(), Error> {
        let Self {
            graph,
            labels,
            queue,
            ..
        } = self;
        queue.clear();
        for (node, label) in labels.iter_mut().enumerate() {
            *label = UNSEEN.max(*label);
            if graph.excess[node] < W::Sum::ZERO && *label != DEAD {
                *label = 0;
                queue.push(node as u32);
            }
        }
        self.levels.clear();
        let mut start = 0;
        while start < queue.len() {
            let end = queue.len();
            let count = (end - start) as u32;
            self.levels.push(Level { count, ..EMPTY });
            for position in replace(&mut start, end)..end {
                let arcs = graph.residual.out(queue[position] as usize);
                for arc in arcs {
                    if arc.is_mate_open() & (labels[arc.head as usize] == UNSEEN) {
                        labels[arc.head as usize] = self.levels.len() as u32;
                        queue.push(arc.head);
                    }
                }
                self.meter.count(arcs.len() + NODE_STEPS);
                self.meter.poll(super::UNIT, sweeps, None)?;
            }
        }
        self.levels.push(EMPTY);
        self.highest = 0;
        make_roots(&mut self.nodes, &graph.residual.first[..labels.len()]);
        for node in 0..self.labels.len() {
            if self.labels[node] >= UNSEEN {
                self.labels[node] = DEAD;
            } else if self.graph.excess[node] > W::Sum::ZERO {
                self.wait(node as u32);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn wait(&mut self, root: u32) {
        let label = self.labels[root as usize] as usize;
        self.nodes[root as usize].next = replace(&mut self.levels[label].waiting, root);
        self.highest = self.highest.max(label);
    }

    /// The highest root with an excess that may still reach a deficit.
    fn next_root(&mut self) -> Option<u32> {
        loop {
            let (label, root) = (self.highest, self.levels[self.highest].waiting);
            if root == NONE {
                self.highest = label.checked_sub(1)?;
                continue;
            }
            self.levels[label].waiting = self.nodes[root as usize].next;
            // A path to a deficit passes through every label below.
            let is_cut_off = label > 0 && self.levels[label - 1].count == 0;
            if !is_cut_off && label < self.nodes.len() {
                return Some(root);
            }
            self.retire(root);
        }
    }

    fn retire(&mut self, root: u32) {
        self.queue.clear();
        self.queue.push(root);
        while let Some(node) = self.queue.pop() {
            self.levels[replace(&mut self.labels[node as usize], DEAD) as usize].count -= 1;
            let mut child = self.nodes[node as usize].first_child;
            while child != NONE {
                self.queue.push(child);
                child = self.nodes[child as usize].next;
            }
        }
    }

    /// Searches the nodes of the root's label in its tree, depth first, for an arc that leads down.
    /// Those that have none rise by one, children before parents.
    fn advance(&mut self, root: u32) {
        let label = self.labels[root as usize];
        if self.levels.len() == label as usize + 1 {
            self.levels.push(EMPTY);
        }
        let mut node = root;
        loop {
            if let Some(position) = self.arc_down(node, label) {
                self.hang(node, position);
                return self.send_up(root);
            }
            let mut child = self.nodes[node as usize].first_child;
            loop {
                while child != NONE && self.labels[child as usize] != label {
                    child = self.nodes[child as usize].next;
                    self.meter.count(1);
                }
                if child != NONE {
                    break;
                }
                let positions = self.graph.residual.positions(node as usize);
                self.labels[node as usize] = label + 1;
                self.levels[label as usize].count -= 1;
                self.levels[label as usize + 1].count += 1;
                self.nodes[node as usize].current = positions.start as u32;
                self.meter.count(positions.len() + NODE_STEPS);
                if node == root {
                    return self.wait(root);
                }
                Node {
                    next: child,
                    parent: node,
                    ..
                } = self.nodes[node as usize];
            }
            node = child;
        }
    }

    /// Such an arc leads to another tree, since `label` is the lowest in this one.
    #[inline(always)]
    fn arc_down(&mut self, node: u32, label: u32) -> Option<u32> {
        let (below, end) = (
            label.checked_sub(1)?,
            self.graph.residual.positions(node as usize).end,
        );
        let current = &mut self.nodes[node as usize].current;
        let mut arcs = self.graph.residual.arcs[*current as usize..end].iter();
        let found = arcs.position(|arc| arc.is_open() & (self.labels[arc.head as usize] == below));
        *current = found.map_or(end as u32, |skipped| *current + skipped as u32);
        found.map(|_| *current)
    }

    /// Hangs the tree of `node` from the arc at `up`, turning over the path to its old root.
    fn hang(&mut self, mut node: u32, mut up: u32) {
        let mut parent = self.graph.residual.arcs[up as usize].head;
        loop {
            let old = self.nodes[node as usize];
            if old.parent != NONE {
                self.detach(node);
            }
            let next = replace(&mut self.nodes[parent as usize].first_child, node);
            if next != NONE {
                self.nodes[next as usize].previous = node;
            }
            self.nodes[node as usize] = Node {
                parent,
                up,
                next,
                previous: NONE,
                ..old
            };
            self.meter.count(NODE_STEPS);
            if old.parent == NONE {
                return;
            }
            (parent, node) = (node, old.parent);
            up = self.graph.residual.arcs[old.up as usize].mate();
        }
    }

    #[inline(always)]
    fn detach(&mut self, node: u32) {
        let Node {
            parent,
            next,
            previous,
            ..
        } = self.nodes[node as usize];
        match previous {
            NONE => self.nodes[parent as usize].first_child = next,
            _ => self.nodes[previous as usize].next = next,
        }
        if next != NONE {
            self.nodes[next as usize].previous = previous;
        }
        self.nodes[node as usize].parent = NONE;
    }

    /// Sends the excess of `node`, a root no longer, towards its new root.
    fn send_up(&mut self, mut node: u32) {
        let zero = W::Sum::ZERO;
        let mut amount = replace(&mut self.graph.excess[node as usize], zero);
        while self.nodes[node as usize].parent != NONE {
            let Node { parent, up, .. } = self.nodes[node as usize];
            let capacity: W::Sum = self.graph.residual.arcs[up as usize].capacity.cast();
            self.meter.count(NODE_STEPS / 2);
            if capacity < amount {
                self.graph.excess[node as usize] = replace(&mut amount, capacity) - capacity;
                self.detach(node);
                self.wait(node);
                if capacity == zero {
                    return;
                }
            }
            self.graph.residual.push(up, amount.cast());
            node = parent;
        }
        let before = self.graph.excess[node as usize];
        self.graph.excess[node as usize] += amount;
        if before <= zero && before + amount > zero {
            self.wait(node);
        }
    }
}
