//! Grows a first basis, as Dijkstra's algorithm grows shortest paths.
//!
//! Any strongly feasible tree would do. Keys only order the growth, so they may be rounded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arcs::Way;
use super::tree::{NOWHERE, Node, Tree};
use crate::mcmf::adjacency::Adjacency;
use crate::mcmf::instance::Instance;
use crate::mcmf::width::{Integer, Width};

/// A way up from `child`, listed at its upper end.
#[derive(Clone, Copy)]
struct Link {
    child: u32,
    way: Way,
    /// The rounded reduced cost under the guide prices, or [`PARTLY_FULL`].
    length: i32,
}

/// An arc with room both ways belongs in the tree, whatever it costs.
const PARTLY_FULL: i32 = i32::MIN;
const JOINED: i32 = i32::MIN;

/// A tree under construction, with the flows that it and the other arcs carry.
pub(super) struct Forest<'a, W: Width, Flow> {
    instance: &'a Instance<'a, W>,
    flow: Flow,
    links: Adjacency<Link>,
    nodes: Vec<Node<W::Value>>,
    ways_up: Vec<Way>,
    potentials: Vec<W::Sum>,
    /// The length of the best path found to the forest, or [`JOINED`].
    keys: Vec<i32>,
    /// A key in the upper half and its node in the lower.
    heap: BinaryHeap<Reverse<i64>>,
}

impl<'a, W: Width, Flow: Fn(usize) -> W::Value> Forest<'a, W, Flow> {
    /// An empty forest that may use `arcs`, whose reduced costs are about `length`.
    pub fn new(
        instance: &'a Instance<'a, W>,
        arcs: &[u32],
        flow: Flow,
        length: impl Fn(usize) -> i32,
    ) -> Self {
        let links = arcs.iter().flat_map(|&arc| {
            let arc = arc as usize;
            let (tail, head) = instance.ends(arc);
            let (along, against) = (flow(arc) < instance.room(arc), flow(arc) > W::Value::ZERO);
            let lengths = if along && against {
                [PARTLY_FULL; 2]
            } else {
                [length(arc), -length(arc)]
            };
            let way = Way::along(arc);
            let forward = (
                head,
                Link {
                    child: tail as u32,
                    way,
                    length: lengths[0],
                },
            );
            let backward = (
                tail,
                Link {
                    child: head as u32,
                    way: way.reversed(),
                    length: lengths[1],
                },
            );
            along
                .then_some(forward)
                .into_iter()
                .chain(against.then_some(backward))
        });
        let count = instance.node_count();
        let links = Adjacency::new(count, links);
        let zero = W::Value::ZERO;
        Self {
            instance,
            flow,
            links,
            nodes: vec![
                Node {
                    parent: NOWHERE,
                    mark: 0,
                    room_up: zero,
                    room_down: zero
                };
                count + 1
            ],
            ways_up: vec![Way::ARTIFICIAL; count + 1],
            potentials: vec![W::Sum::ZERO; count + 1],
            keys: vec![i32::MAX; count],
            heap: BinaryHeap::new(),
        }
    }

    pub fn contains(&self, node: usize) -> bool {
        self.keys[node] == JOINED
    }

    /// Hangs `node` from the root by an artificial edge that carries `supply` up.
    pub fn plant(&mut self, node: usize, supply: W::Value, potential: W::Sum) {
        let room_down = if supply < W::Value::ZERO {
            W::Value::MAX + supply
        } else {
            supply
        };
        let parent = self.instance.node_count() as u32;
        self.nodes[node] = Node {
            parent,
            mark: 0,
            room_up: W::Value::MAX - room_down,
            room_down,
        };
        self.ways_up[node] = Way::ARTIFICIAL;
        self.potentials[node] = potential;
        self.keys[node] = JOINED;
    }

    /// Joins every node that can send flow to one of the planted `seeds`.
    pub fn grow(&mut self, seeds: impl Iterator<Item = usize>) {
        let mut fresh: Vec<(usize, i32)> = seeds.map(|seed| (seed, 0)).collect();
        loop {
            while let Some((node, key)) = fresh.pop() {
                for place in 0..self.links.of(node).len() {
                    let Link { child, way, length } = self.links.of(node)[place];
                    let (child, offer) = (
                        child as usize,
                        key.saturating_add(length).clamp(-i32::MAX, i32::MAX - 1),
                    );
                    if offer >= self.keys[child] {
                        continue;
                    }
                    (self.nodes[child].parent, self.ways_up[child]) = (node as u32, way);
                    if length == PARTLY_FULL {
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

    /// Completes the edge from `node` to the parent it has been offered.
    fn join(&mut self, node: usize) {
        let (way, entry) = (self.ways_up[node], &mut self.nodes[node]);
        let (flow, cost) = ((self.flow)(way.arc()), self.instance.cost(way.arc()));
        let room = self.instance.room(way.arc()) - flow;
        let cost_up;
        (entry.room_up, entry.room_down, cost_up) = if way.is_along() {
            (room, flow, cost)
        } else {
            (flow, room, -cost)
        };
        self.potentials[node] = self.potentials[entry.parent as usize] - cost_up.cast();
        self.keys[node] = JOINED;
    }

    /// The tree, once every node is in it. Its arcs are removed from `arcs`.
    pub fn finish(self, arcs: &mut Vec<u32>) -> Tree<W> {
        drop((self.links, self.keys, self.heap));
        arcs.retain(|&arc| {
            let (tail, head) = self.instance.ends(arc as usize);
            let way = Way::along(arc as usize);
            self.ways_up[tail] != way && self.ways_up[head] != way.reversed()
        });
        Tree::new(self.nodes, self.ways_up, &self.potentials)
    }
}
