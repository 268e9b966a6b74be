//! A list for each node, all in one allocation.

use std::ops::Range;

use crate::base::{ArcId, NodeId};
use crate::network::{Leg, Network};

pub(crate) struct Adjacency<Item> {
    first: Vec<u32>,
    /// The lists, one after another.
    pub items: Vec<Item>,
}

impl<Item: Copy> Adjacency<Item> {
    /// Groups `entries` by their node, keeping their order, with a counting sort.
    pub fn new(nodes: usize, entries: impl Iterator<Item = (usize, Item)> + Clone) -> Self {
        // Counts are kept two entries up, so that filling leaves each node's start in its own entry.
        let mut first = vec![0u32; nodes + 2];
        let mut filler = None;
        for (node, item) in entries.clone() {
            first[node + 2] += 1;
            filler = Some(item);
        }
        let count = accumulate(&mut first);
        let mut items = filler.map_or(Vec::new(), |item| vec![item; count]);
        for (node, item) in entries {
            items[first[node + 1] as usize] = item;
            first[node + 1] += 1;
        }
        Self { first, items }
    }

    /// Where the list of `node` lies among the items.
    #[inline]
    pub fn positions(&self, node: usize) -> Range<usize> {
        self.first[node] as usize..self.first[node + 1] as usize
    }

    #[inline]
    pub fn of(&self, node: usize) -> &[Item] {
        &self.items[self.positions(node)]
    }

    /// Where each list starts and the last one ends, and the items.
    pub fn into_parts(mut self) -> (Vec<u32>, Vec<Item>) {
        self.first.pop();
        (self.first, self.items)
    }
}

/// Adds to each count those before it, and returns the total.
pub(super) fn accumulate(counts: &mut [u32]) -> usize {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
    total as usize
}

/// Whether an arc may be followed forwards, and whether backwards.
pub(crate) type Openings<'a> = &'a dyn Fn(ArcId) -> [bool; 2];

impl Adjacency<Leg> {
    /// The open legs out of each node of `network`, in the order of their arcs.
    pub fn of_network(network: &Network, open: Openings<'_>) -> Self {
        Self::of_arcs(network.node_count(), [&network.tails, &network.heads], open)
    }

    /// The same for arcs with these tails and heads.
    pub fn of_arcs(nodes: usize, ends: [&[NodeId]; 2], open: Openings<'_>) -> Self {
        let mut legs = Vec::new();
        for arc in (0..ends[0].len() as u32).map(ArcId) {
            let [forwards, backwards] = open(arc);
            if forwards {
                legs.push(Leg::forward(arc));
            }
            if backwards {
                legs.push(Leg::forward(arc).reversed());
            }
        }
        Self::grouped(nodes, &legs, ends)
    }

    /// Lists each forward leg at its arc's node in `ends[0]`, and each other at that in `ends[1]`.
    pub fn grouped(nodes: usize, legs: &[Leg], ends: [&[NodeId]; 2]) -> Self {
        let node = |leg: Leg| ends[usize::from(!leg.is_forward)][leg.arc.index()].index();
        Self::new(nodes, legs.iter().map(|&leg| (node(leg), leg)))
    }
}
