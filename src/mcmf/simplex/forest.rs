//! Grows the shape of a first basis, as Dijkstra's algorithm grows shortest paths.
//!
//! Any strongly feasible tree would do, so lengths only order the growth. They may be rounded or
//! negative, which [`Dijkstra`](crate::mcmf::Dijkstra) does not allow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arcs::OrientedArc;
use crate::base::NodeId;
use crate::mcmf::adjacency::Adjacency;

/// An arc up from `child`, listed at its upper end.
#[derive(Clone, Copy)]
struct Link {
    child: u32,
    oriented: OrientedArc,
    length: i32,
}

/// The length of an arc that is open both ways. It belongs in the tree, whatever it costs.
pub(super) const PARTLY_FULL: i32 = i32::MIN;
/// The length in a direction that has no residual capacity.
pub(super) const CLOSED: i32 = i32::MAX;
const JOINED: i32 = i32::MIN;

pub(super) struct Forest {
    links: Adjacency<Link>,
    arcs_up: Vec<OrientedArc>,
    /// The nodes in the forest, each after its parent.
    order: Vec<u32>,
    /// The length of the best path found to the forest, or [`JOINED`].
    keys: Vec<i32>,
    /// A key in the upper half and its node in the lower.
    heap: BinaryHeap<Reverse<i64>>,
}

impl Forest {
    /// An empty forest that may use `arcs`, each with its `lengths` forwards and backwards.
    pub fn new(nodes: usize, ends: [&[NodeId]; 2], arcs: &[u32], lengths: Vec<[i32; 2]>) -> Self {
        let lengths = lengths.as_flattened();
        let open = (0..lengths.len()).filter(|&index| lengths[index] != CLOSED);
        let links = open.map(|index| {
            let (arc, direction) = (arcs[index / 2] as usize, index % 2);
            let forward = OrientedArc::forward(arc);
            let link = Link {
                child: ends[direction][arc].0,
                oriented: [forward, forward.reversed()][direction],
                length: lengths[index],
            };
            (ends[1 - direction][arc].index(), link)
        });
        Self {
            links: Adjacency::new(nodes, links),
            arcs_up: vec![OrientedArc::ARTIFICIAL; nodes + 1],
            order: Vec::with_capacity(nodes),
            keys: vec![i32::MAX; nodes],
            heap: BinaryHeap::new(),
        }
    }

    pub fn contains(&self, node: usize) -> bool {
        self.keys[node] == JOINED
    }

    /// Hangs `node` from the root by an artificial edge.
    pub fn plant(&mut self, node: usize) {
        self.arcs_up[node] = OrientedArc::ARTIFICIAL;
        self.join(node);
    }

    fn join(&mut self, node: usize) {
        self.keys[node] = JOINED;
        self.order.push(node as u32);
    }

    /// Joins every node that can send flow to one of the planted `seeds`.
    pub fn grow(&mut self, seeds: &[u32]) {
        let mut fresh: Vec<(usize, i32)> = seeds.iter().map(|&seed| (seed as usize, 0)).collect();
        loop {
            while let Some((node, key)) = fresh.pop() {
                for position in self.links.positions(node) {
                    let link = self.links.items[position];
                    let child = link.child as usize;
                    let offer = key
                        .saturating_add(link.length)
                        .clamp(-i32::MAX, i32::MAX - 1);
                    if offer >= self.keys[child] {
                        continue;
                    }
                    self.arcs_up[child] = link.oriented;
                    if link.length == PARTLY_FULL {
                        self.join(child);
                        fresh.push((child, key));
                    } else {
                        self.keys[child] = offer;
                        self.heap
                            .push(Reverse(i64::from(offer) << 32 | child as i64));
                    }
                }
            }
            let Some(Reverse(entry)) = self.heap.pop() else {
                return;
            };
            let node = entry as u32 as usize;
            if !self.contains(node) {
                fresh.push((node, self.keys[node]));
                self.join(node);
            }
        }
    }

    /// The arc above each node and the root, and the nodes, each after its parent.
    pub fn finish(self) -> (Vec<OrientedArc>, Vec<u32>) {
        (self.arcs_up, self.order)
    }
}
