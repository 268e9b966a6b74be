//! Nodes with so many arcs that a search must not scan them all.
//!
//! A hub keeps its arcs in a heap for each direction of search, and hands them out cheapest first.
//!
//! Invariant: between searches, each open arc from a hub to an ordinary node is in that heap, with
//! a [key](crate::mcmf::residual::ResidualArc::key) no higher than its true one. Searches in the heap's own
//! direction only raise true keys, so those are brought up to date when they come to the top.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::graph::Graph;
use crate::mcmf::width::Width;

/// Up to this many arcs, a scan costs less than the upkeep of a heap. Unit tests lower it, to have
/// hubs at all.
const HUB_DEGREE: usize = if cfg!(test) { 6 } else { 256 };
/// A heap that repeats grow to this many times the hub's degree is dropped, and made afresh.
const MOST_REPEATS: usize = 2;
const ORDINARY: u32 = u32::MAX;

/// Keys, and the positions of their arcs.
type Heap<Sum> = BinaryHeap<Reverse<(Sum, u32)>>;

struct Hub<Sum> {
    degree: usize,
    /// The positions of the arcs to other hubs, which every search scans.
    links: Vec<u32>,
    /// Against the flow and with it, each made when first needed.
    heaps: [Option<Heap<Sum>>; 2],
}

/// What a hub has to offer next.
pub(super) enum Next<Sum> {
    /// The arc at this position, which is now out of the heap.
    Arc(u32),
    /// Nothing with a key below this.
    Above(Sum),
    Nothing,
}

pub(super) struct Hubs<W: Width> {
    /// Each node's position in `hubs`. It is empty if there are none.
    numbers: Vec<u32>,
    hubs: Vec<Hub<W::Sum>>,
    /// For each direction, the positions of the arcs to list once the search is over.
    unlisted: [Vec<u32>; 2],
}

impl<W: Width> Hubs<W> {
    pub fn new(graph: &Graph<W>) -> Self {
        let is_hub = |node: usize| graph.residual.positions(node).len() > HUB_DEGREE;
        let (mut numbers, mut hubs) = (Vec::new(), Vec::new());
        for node in 0..graph.nodes.len() {
            if !is_hub(node) {
                continue;
            }
            numbers.resize(graph.nodes.len(), ORDINARY);
            numbers[node] = hubs.len() as u32;
            let mut links = Vec::new();
            for position in graph.residual.positions(node) {
                if is_hub(graph.residual.arcs[position].head as usize) {
                    links.push(position as u32);
                }
            }
            hubs.push(Hub {
                degree: graph.residual.positions(node).len(),
                links,
                heaps: [None, None],
            });
        }
        Self {
            numbers,
            hubs,
            unlisted: Default::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.hubs.is_empty()
    }

    #[inline(always)]
    pub fn contains(&self, node: u32) -> bool {
        (self.numbers.get(node as usize)).is_some_and(|&number| number != ORDINARY)
    }

    pub fn links(&self, hub: u32) -> &[u32] {
        &self.hubs[self.numbers[hub as usize] as usize].links
    }

    /// Makes the heap that [`next`](Self::next) needs. Returns the arcs that it looked at.
    pub fn prepare<const FORWARD: bool>(&mut self, graph: &Graph<W>, hub: u32) -> usize {
        let heap = &mut self.hubs[self.numbers[hub as usize] as usize].heaps[usize::from(FORWARD)];
        if heap.is_some() {
            return 0;
        }
        let mut entries = Vec::new();
        for position in graph.residual.positions(hub as usize) {
            let arc = &graph.residual.arcs[position];
            if arc.lets_pass(FORWARD) && self.numbers[arc.head as usize] == ORDINARY {
                entries.push(Reverse((
                    arc.key::<FORWARD, _>(&graph.nodes),
                    position as u32,
                )));
            }
        }
        *heap = Some(entries.into());
        graph.residual.positions(hub as usize).len()
    }

    /// Takes one step towards an open arc of `hub` whose key is at most `most`.
    #[inline(always)]
    pub fn next<const FORWARD: bool>(
        &mut self,
        graph: &Graph<W>,
        hub: u32,
        most: W::Sum,
    ) -> Next<W::Sum> {
        let heap = &mut self.hubs[self.numbers[hub as usize] as usize].heaps[usize::from(FORWARD)];
        let Some(mut top) = heap.as_mut().and_then(BinaryHeap::peek_mut) else {
            return Next::Nothing;
        };
        let Reverse((listed_key, position)) = *top;
        if listed_key > most {
            return Next::Above(listed_key);
        }
        let arc = &graph.residual.arcs[position as usize];
        let key = arc.key::<FORWARD, _>(&graph.nodes);
        if !arc.lets_pass(FORWARD) {
            PeekMut::pop(top);
        } else if key > most {
            *top = Reverse((key, position));
        } else {
            PeekMut::pop(top);
            self.unlisted[usize::from(FORWARD)].push(position);
            return Next::Arc(position);
        }
        Next::Above(most)
    }

    /// Notes that the arc at `position`, from `tail` to `head`, has opened or fallen in key for
    /// searches in one direction.
    #[inline(always)]
    pub fn notice(&mut self, is_forward: bool, (tail, head): (u32, u32), position: u32) {
        if self.contains(tail) && !self.contains(head) {
            let hub = &self.hubs[self.numbers[tail as usize] as usize];
            if hub.heaps[usize::from(is_forward)].is_some() {
                self.unlisted[usize::from(is_forward)].push(position);
            }
        }
    }

    /// Restores the invariant for one direction, once the potentials are final.
    pub fn relist<const FORWARD: bool>(&mut self, graph: &Graph<W>) {
        let unlisted = &mut self.unlisted[usize::from(FORWARD)];
        unlisted.sort_unstable();
        unlisted.dedup();
        for &position in unlisted.iter() {
            let arc = &graph.residual.arcs[position as usize];
            let hub = graph.residual.arcs[arc.mate() as usize].head;
            let hub = &mut self.hubs[self.numbers[hub as usize] as usize];
            let heap = &mut hub.heaps[usize::from(FORWARD)];
            heap.take_if(|heap| heap.len() > MOST_REPEATS * hub.degree);
            if let Some(heap) = heap.as_mut().filter(|_| arc.lets_pass(FORWARD)) {
                heap.push(Reverse((arc.key::<FORWARD, _>(&graph.nodes), position)));
            }
        }
        unlisted.clear();
    }
}
