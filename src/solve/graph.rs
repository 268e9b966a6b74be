//! Solves a caller's petgraph graph.

use std::collections::BTreeMap;

use petgraph::Directed;
use petgraph::visit::{
    EdgeRef, GraphProp, IntoEdgeReferences, IntoNodeReferences, NodeIndexable, NodeRef,
};

use crate::base::{Error, NodeId};
use crate::mcmf::Options;
use crate::network::{ArcSpec, Network, Outcome};

/// An [`Outcome`] told by a graph's own node indices `N` and edge indices `E`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GraphOutcome<N, E> {
    /// A flow of least cost.
    #[non_exhaustive]
    Optimal {
        /// The sum of flow times cost over all edges.
        cost: i128,
        /// The flow on every edge.
        flows: BTreeMap<E, i128>,
        /// The potential of every node, as in [`Solution`](crate::Solution).
        potentials: BTreeMap<N, i128>,
    },
    /// No flow meets the supplies and bounds.
    #[non_exhaustive]
    Infeasible {
        /// Nodes whose net supply cannot cross their boundary.
        cut: Vec<N>,
    },
    /// Flows exist, and their cost has no lower limit.
    #[non_exhaustive]
    Unbounded {
        /// The edges of a negative cycle of unlimited capacity, in order.
        cycle: Vec<E>,
    },
}

/// Solves the min-cost flow problem on a directed `Graph` or `StableGraph`.
///
/// `supply` is called once with each node's index and weight, and `arc` once with each edge.
/// The graph is copied into a [`Network`] in linear time.
///
/// ```
/// use petgraph::Graph;
/// use queenflow::{ArcSpec, GraphOutcome, Options, solve_graph};
///
/// let mut roads = Graph::new();
/// let (plant, shop) = (roads.add_node(4), roads.add_node(-4));
/// let road = roads.add_edge(plant, shop, 3);
/// let outcome = solve_graph(
///     &roads,
///     |_, &supply| supply,
///     |edge| ArcSpec::new().capacity(5).cost(*edge.weight()),
///     &Options::new(),
/// )?;
/// let GraphOutcome::Optimal { cost, flows, .. } = outcome else { panic!() };
/// assert_eq!((cost, flows[&road]), (12, 4));
/// # Ok::<(), queenflow::Error>(())
/// ```
///
/// # Errors
/// As [`Network::add_arc`] and [`Network::solve`].
pub fn solve_graph<G, S>(
    graph: G,
    mut supply: impl FnMut(G::NodeId, &G::NodeWeight) -> S,
    mut arc: impl FnMut(G::EdgeRef) -> ArcSpec,
    options: &Options,
) -> Result<GraphOutcome<G::NodeId, G::EdgeId>, Error>
where
    G: IntoNodeReferences + IntoEdgeReferences + NodeIndexable + GraphProp<EdgeType = Directed>,
    G::NodeId: Ord,
    G::EdgeId: Ord,
    S: Into<i128>,
{
    let mut network = Network::new();
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    // A stable graph's indices have holes, which no edge touches.
    let mut ids = vec![NodeId(u32::MAX); graph.node_bound()];
    for node in graph.node_references() {
        ids[graph.to_index(node.id())] = network.add_node(supply(node.id(), node.weight()));
        nodes.push(node.id());
    }
    for edge in graph.edge_references() {
        let [tail, head] = [edge.source(), edge.target()].map(|end| ids[graph.to_index(end)]);
        network.add_arc(tail, head, arc(edge))?;
        edges.push(edge.id());
    }
    Ok(match network.solve_with(options)? {
        Outcome::Optimal(solution) => GraphOutcome::Optimal {
            cost: solution.cost,
            flows: edges.into_iter().zip(solution.flows.iter()).collect(),
            potentials: nodes.into_iter().zip(solution.potentials.iter()).collect(),
        },
        Outcome::Infeasible(cut) => GraphOutcome::Infeasible {
            cut: cut.nodes.iter().map(|node| nodes[node.index()]).collect(),
        },
        Outcome::Unbounded(cycle) => GraphOutcome::Unbounded {
            cycle: cycle.arcs.iter().map(|arc| edges[arc.index()]).collect(),
        },
    })
}
