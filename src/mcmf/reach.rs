//! Breadth-first search over the arcs that a caller opens.

use super::adjacency::{Adjacency, Openings};
use crate::base::{ArcId, NodeId};
use crate::network::{Column, Network};

/// The nodes found from one start, and the arc by which each was first found.
pub(crate) struct Reach {
    start: NodeId,
    found_by: Vec<Option<ArcId>>,
}

impl Reach {
    /// `open` says whether an arc may be followed forwards, and whether backwards.
    pub(crate) fn new(network: &Network, start: NodeId, open: impl Fn(ArcId) -> [bool; 2]) -> Self {
        Self::search(network, start, &open)
    }

    fn search(network: &Network, start: NodeId, open: Openings<'_>) -> Self {
        let legs = Adjacency::of_network(network, open);
        let mut reach = Self {
            start,
            found_by: vec![None; network.node_count()],
        };
        let (mut queue, mut done) = (vec![start], 0);
        while let Some(&node) = queue.get(done) {
            for leg in legs.of(node.index()) {
                let [_, next] = leg.ends(network);
                if !reach.contains(next) {
                    reach.found_by[next.index()] = Some(leg.arc);
                    queue.push(next);
                }
            }
            done += 1;
        }
        reach
    }

    /// The nodes to which `start` could send more than it does under the feasible `flows`.
    pub(crate) fn residual(network: &Network, flows: &Column, start: NodeId) -> Self {
        Self::new(network, start, |arc| {
            let (spec, flow) = (network.spec(arc), flows.get(arc.index()));
            [Some(flow) != spec.capacity, flow != spec.lower]
        })
    }

    /// The nodes to which `start` could send any amount.
    pub(crate) fn unlimited(network: &Network, start: NodeId) -> Self {
        Self::new(network, start, |arc| [network.is_unlimited(arc), false])
    }

    #[inline]
    pub(crate) fn contains(&self, node: NodeId) -> bool {
        node == self.start || self.found_by[node.index()].is_some()
    }

    pub(crate) fn nodes(&self) -> Vec<NodeId> {
        let all = (0..self.found_by.len() as u32).map(NodeId);
        all.filter(|&node| self.contains(node)).collect()
    }
}

/// A shortest path of unlimited arcs; empty if there is none.
pub(crate) fn unlimited_path(network: &Network, source: NodeId, sink: NodeId) -> Vec<ArcId> {
    let found_by = Reach::unlimited(network, source).found_by;
    let (mut path, mut node) = (Vec::new(), sink);
    while let Some(arc) = found_by[node.index()] {
        path.push(arc);
        node = network.tail(arc);
    }
    path.reverse();
    path
}

/// For each node of the network, whether it is among `nodes`, all of which the network has.
pub(crate) fn membership(network: &Network, nodes: &[NodeId]) -> Vec<bool> {
    let mut inside = vec![false; network.node_count()];
    for node in nodes {
        inside[node.index()] = true;
    }
    inside
}
