//! Leaves out idle nodes, which no arc touches and which have no supply, so that the memory of a
//! solve follows what the problem says and not the number of nodes that it declares.

use crate::base::NodeId;
use crate::network::{Column, Network, Outcome};

/// An idle node costs an engine as much memory as a copy of this many arcs.
const ARCS_WORTH_A_NODE: usize = 6;

/// A copy of a network without its idle nodes. Arcs keep their numbers, and nodes their order.
pub(crate) struct Compact {
    pub network: Network,
    /// The node of the whole network that each node stands for, in increasing order.
    originals: Vec<NodeId>,
    whole_node_count: usize,
}

impl Compact {
    /// `None` if too few nodes are idle to pay for the copy. The nodes in `kept` stay in any case.
    /// Takes linear time, and five bytes for each node of `whole`.
    pub fn new(whole: &Network, kept: &[NodeId]) -> Option<Self> {
        let pays = |idle: usize| idle * ARCS_WORTH_A_NODE > whole.arc_count();
        if !pays(whole.node_count()) {
            return None;
        }
        let mut is_used = vec![false; whole.node_count()];
        for ends in [&whole.tails[..], &whole.heads, kept] {
            ends.iter().for_each(|node| is_used[node.index()] = true);
        }
        let stays = |node: &NodeId| is_used[node.index()] || whole.supply(*node) != 0;
        if !pays(whole.node_count() - whole.nodes().filter(stays).count()) {
            return None;
        }
        let originals: Vec<NodeId> = whole.nodes().filter(stays).collect();
        let mut positions = vec![0; whole.node_count()];
        for (position, node) in (0..).zip(&originals) {
            positions[node.index()] = position;
        }
        let renumber = |ends: &[NodeId]| {
            ends.iter()
                .map(|end| NodeId(positions[end.index()]))
                .collect()
        };
        let network = Network {
            supplies: originals.iter().map(|&node| whole.supply(node)).collect(),
            tails: renumber(&whole.tails),
            heads: renumber(&whole.heads),
            lowers: whole.lowers.clone(),
            rooms: whole.rooms.clone(),
            costs: whole.costs.clone(),
        };
        Some(Self {
            network,
            originals,
            whole_node_count: whole.node_count(),
        })
    }

    /// The node of the copy that stands for `original`, which was kept.
    pub fn node_for(&self, original: NodeId) -> NodeId {
        NodeId(self.originals.partition_point(|&node| node < original) as u32)
    }

    /// Turns nodes of the copy into those of the whole network, keeping their order.
    pub fn restore_nodes(&self, nodes: &mut [NodeId]) {
        for node in nodes {
            *node = self.originals[node.index()];
        }
    }

    /// The outcome for the whole network, in which idle nodes have a potential of 0.
    pub fn restore(&self, mut outcome: Outcome) -> Outcome {
        match &mut outcome {
            Outcome::Optimal(solution) => {
                let mut potentials = Column::Zeros(self.whole_node_count);
                for (node, potential) in self.originals.iter().zip(solution.potentials.iter()) {
                    potentials.set(node.index(), potential);
                }
                solution.potentials = potentials;
            }
            // The cut of unbalanced supplies is all the nodes, idle or not.
            Outcome::Infeasible(cut) if cut.nodes.len() == self.originals.len() => {
                cut.nodes = (0..self.whole_node_count as u32).map(NodeId).collect();
            }
            Outcome::Infeasible(cut) => self.restore_nodes(&mut cut.nodes),
            Outcome::Unbounded(_) => {}
        }
        outcome
    }
}
