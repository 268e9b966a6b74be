//! Solves a caller's petgraph graph.

mod between;
mod copy;

use std::collections::BTreeMap;

pub use between::{GraphBetween, GraphFlowOutcome, graph_between};
use copy::GraphCopy;
use petgraph::visit::{GraphProp, IntoEdgeReferences, IntoNodeReferences, NodeIndexable};

use crate::base::Error;
use crate::mcmf::Options;
use crate::network::{ArcSpec, Outcome};

/// An [`Outcome`] told by a graph's own node indices `N` and edge indices `E`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GraphOutcome<N, E> {
    /// A flow of least cost.
    #[non_exhaustive]
    Optimal {
        /// The sum of flow times cost over all edges.
        cost: i128,
        /// The flow on every edge. On an undirected edge it is negative where it runs from the
        /// edge's target to its source.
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

/// Solves the min-cost flow problem on a `Graph` or `StableGraph`.
///
/// `supply` is called once with each node's index and weight, and `arc` once with each edge.
/// The graph is copied into a [`Network`](crate::Network) in linear time. An undirected edge carries
/// up to its capacity either way, at the same cost.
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
/// As [`Network::add_arc`](crate::Network::add_arc) and [`Network::solve`](crate::Network::solve),
/// if a supply does not fit `i128`, and if an undirected edge has a lower bound or a negative cost.
pub fn solve_graph<G, S>(
    graph: G,
    supply: impl FnMut(G::NodeId, &G::NodeWeight) -> S,
    arc: impl FnMut(G::EdgeRef) -> ArcSpec,
    options: &Options,
) -> Result<GraphOutcome<G::NodeId, G::EdgeId>, Error>
where
    G: IntoNodeReferences + IntoEdgeReferences + NodeIndexable + GraphProp,
    G::NodeId: Ord,
    G::EdgeId: Ord,
    S: TryInto<i128>,
{
    let copy = GraphCopy::new(graph, supply, arc)?;
    Ok(match copy.network.solve_with(options)? {
        Outcome::Optimal(solution) => GraphOutcome::Optimal {
            cost: solution.cost,
            flows: copy.flows(&solution),
            potentials: copy.potentials(&solution),
        },
        Outcome::Infeasible(cut) => GraphOutcome::Infeasible {
            cut: copy.nodes_of(&cut.nodes),
        },
        Outcome::Unbounded(cycle) => GraphOutcome::Unbounded {
            cycle: copy.edges_of(&cycle.arcs),
        },
    })
}
