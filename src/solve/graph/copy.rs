//! A graph copied into a network, and the way back to its indices.

use std::collections::BTreeMap;

use petgraph::visit::{
    EdgeRef, GraphProp, IntoEdgeReferences, IntoNodeReferences, NodeIndexable, NodeRef,
};

use crate::base::{ArcId, Error, NodeId};
use crate::network::{ArcSpec, Network, Solution};

#[derive(Clone, Debug)]
pub(super) struct GraphCopy<N, E> {
    pub network: Network,
    pub nodes: Vec<N>,
    edges: Vec<E>,
    /// 1, or 2 if each edge is an arc and then its opposite.
    arcs_per_edge: usize,
}

impl<N: Copy + Ord, E: Copy + Ord> GraphCopy<N, E> {
    pub fn new<G, S: TryInto<i128>>(
        graph: G,
        mut supply: impl FnMut(N, &G::NodeWeight) -> S,
        mut arc: impl FnMut(G::EdgeRef) -> ArcSpec,
    ) -> Result<Self, Error>
    where
        G: IntoNodeReferences<NodeId = N, EdgeId = E>,
        G: IntoEdgeReferences + NodeIndexable + GraphProp,
    {
        let mut network = Network::new();
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        // A stable graph's indices have holes, which no edge touches.
        let mut ids = vec![NodeId(u32::MAX); graph.node_bound()];
        for node in graph.node_references() {
            let supply = supply(node.id(), node.weight()).try_into();
            let supply: i128 = supply.map_err(|_| Error::Overflow)?;
            ids[graph.to_index(node.id())] = network.add_node(supply);
            nodes.push(node.id());
        }
        for edge in graph.edge_references() {
            let ends = [edge.source(), edge.target()].map(|end| graph.to_index(end));
            let ([tail, head], spec) = (ends.map(|end| ids[end]), arc(edge));
            network.add_arc(tail, head, spec)?;
            if !graph.is_directed() {
                // Either would be met by flow that goes there and straight back.
                if spec.lower != 0 || spec.cost < 0 {
                    return Err(Error::invalid(format!(
                        "the edge between nodes {} and {} is undirected, so it can have no lower \
                         bound and no negative cost",
                        ends[0], ends[1]
                    )));
                }
                network.add_arc(head, tail, spec)?;
            }
            edges.push(edge.id());
        }
        Ok(Self {
            network,
            nodes,
            edges,
            arcs_per_edge: if graph.is_directed() { 1 } else { 2 },
        })
    }

    pub fn nodes_of(&self, nodes: &[NodeId]) -> Vec<N> {
        nodes.iter().map(|node| self.nodes[node.index()]).collect()
    }

    pub fn edges_of(&self, arcs: &[ArcId]) -> Vec<E> {
        let edge = |arc: &ArcId| self.edges[arc.index() / self.arcs_per_edge];
        arcs.iter().map(edge).collect()
    }

    /// Opposite flows cancel. An optimum has both only on a free edge, so the cost stays true.
    pub fn flows(&self, solution: &Solution) -> BTreeMap<E, i128> {
        let flow = |arc| solution.flows.get(arc);
        let net = |edge| match self.arcs_per_edge {
            1 => flow(edge),
            _ => flow(2 * edge) - flow(2 * edge + 1),
        };
        self.edges.iter().copied().zip((0..).map(net)).collect()
    }

    pub fn potentials(&self, solution: &Solution) -> BTreeMap<N, i128> {
        let nodes = self.nodes.iter().copied();
        nodes.zip(solution.potentials()).collect()
    }
}
