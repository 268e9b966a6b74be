//! Breadth-first search over the arcs that a caller opens.

use crate::base::{ArcId, NodeId};
use crate::network::{Column, Network, UNLIMITED};

const NONE: u32 = u32::MAX;

/// The nodes found from one start, and the arc by which each was first found.
pub(crate) struct Reach {
    start: NodeId,
    found_by: Vec<Option<ArcId>>,
}

impl Reach {
    /// `open` says whether an arc may be followed forwards, and whether backwards.
    pub(crate) fn new(network: &Network, start: NodeId, open: impl Fn(ArcId) -> [bool; 2]) -> Self {
        // Step `2 * arc` follows the arc and step `2 * arc + 1` opposes it.
        let mut first_step = vec![NONE; network.node_count()];
        let mut next_step = vec![NONE; 2 * network.arc_count()];
        let ends = |arc| [network.tail(arc), network.head(arc)];
        for arc in network.arcs() {
            for (way, _) in open(arc).iter().enumerate().filter(|(_, open)| **open) {
                let step = 2 * arc.index() + way;
                let first = &mut first_step[ends(arc)[way].index()];
                next_step[step] = std::mem::replace(first, step as u32);
            }
        }
        let mut reach = Self {
            start,
            found_by: vec![None; network.node_count()],
        };
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            let mut step = first_step[node.index()];
            while step != NONE {
                let arc = ArcId(step / 2);
                let next = ends(arc)[1 - step as usize % 2];
                if !reach.contains(next) {
                    reach.found_by[next.index()] = Some(arc);
                    queue.push_back(next);
                }
                step = next_step[step as usize];
            }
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
    let unlimited = |arc: ArcId| [network.rooms.get(arc.index()) == UNLIMITED, false];
    let found_by = Reach::new(network, source, unlimited).found_by;
    let before = |&arc: &ArcId| found_by[network.tail(arc).index()];
    let mut path: Vec<ArcId> = std::iter::successors(found_by[sink.index()], before).collect();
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
