//! Flow between two nodes of a caller's graph.

use std::collections::BTreeMap;

use petgraph::visit::{GraphProp, IntoEdgeReferences, IntoNodeReferences, NodeIndexable};

use super::copy::GraphCopy;
use crate::base::{Error, NodeId};
use crate::mcmf::Options;
use crate::network::{Amount, ArcSpec};
use crate::solve::{FlowOutcome, Terminals};

/// A [`FlowOutcome`] told by a graph's own node indices `N` and edge indices `E`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GraphFlowOutcome<N, E> {
    /// A largest flow.
    #[non_exhaustive]
    Optimal {
        /// The units sent.
        value: i128,
        /// The sum of flow times cost over all edges; 0 where costs were ignored.
        cost: i128,
        /// The flow on every edge, as in [`GraphOutcome`](crate::GraphOutcome).
        flows: BTreeMap<E, i128>,
        /// The potential of every node, as in [`Flow::solution`](crate::Flow::solution).
        potentials: BTreeMap<N, i128>,
        /// The source's side of a minimum cut; `None` if the flow reached its limit.
        source_side: Option<Vec<N>>,
    },
    /// No amount up to the limit meets the lower bounds.
    #[non_exhaustive]
    Infeasible {
        /// Nodes whose boundary cannot carry what the lower bounds force.
        cut: Vec<N>,
    },
    /// The cost has no lower limit.
    #[non_exhaustive]
    Unbounded {
        /// The edges of a negative cycle of unlimited capacity, in order.
        cycle: Vec<E>,
    },
    /// The amount has no upper limit.
    #[non_exhaustive]
    Unlimited {
        /// Edges of unlimited capacity that lead from the source to the sink.
        path: Vec<E>,
    },
}

/// As [`Between`](crate::Between), for a graph. It is made by [`graph_between`].
#[derive(Clone, Debug)]
#[must_use]
pub struct GraphBetween<N, E> {
    copy: GraphCopy<N, E>,
    terminals: Terminals,
    options: Options,
}

/// Asks about flow from `source` to `sink` in a graph, which is read as
/// [`solve_graph`](crate::solve_graph) reads it, with no supplies.
///
/// ```
/// use petgraph::graph::UnGraph;
/// use queenflow::{ArcSpec, GraphFlowOutcome, graph_between};
///
/// let pipes = UnGraph::<(), u32>::from_edges([(0, 1, 5), (2, 1, 3)]);
/// let spec = |pipe: petgraph::graph::EdgeReference<u32>| ArcSpec::new().capacity(*pipe.weight());
/// let outcome = graph_between(&pipes, 0.into(), 2.into(), spec)?.max_flow()?;
/// let GraphFlowOutcome::Optimal { value, flows, .. } = outcome else { panic!() };
/// assert_eq!((value, flows.into_values().collect()), (3, vec![3, -3]));
/// # Ok::<(), queenflow::Error>(())
/// ```
///
/// # Errors
/// If the source or the sink is not in the graph, or `solve_graph` would refuse an edge.
pub fn graph_between<G>(
    graph: G,
    source: G::NodeId,
    sink: G::NodeId,
    arc: impl FnMut(G::EdgeRef) -> ArcSpec,
) -> Result<GraphBetween<G::NodeId, G::EdgeId>, Error>
where
    G: IntoNodeReferences + IntoEdgeReferences + NodeIndexable + GraphProp,
    G::NodeId: Ord,
    G::EdgeId: Ord,
{
    let copy = GraphCopy::new(graph, |_, _| 0, arc)?;
    let find = |end, name| match copy.nodes.iter().position(|&node| node == end) {
        Some(index) => Ok(NodeId(index as u32)),
        None => Err(Error::invalid(format!("the {name} is not in the graph"))),
    };
    let terminals = Terminals {
        source: find(source, "source")?,
        sink: find(sink, "sink")?,
        limit: None,
    };
    Ok(GraphBetween {
        copy,
        terminals,
        options: Options::new(),
    })
}

impl<N: Copy + Ord, E: Copy + Ord> GraphBetween<N, E> {
    /// Sends no more than `limit` units.
    pub fn limit(mut self, limit: impl Amount) -> Self {
        self.terminals.limit = Some(limit.widen());
        self
    }

    /// Sets the engine and the time limit.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// The largest flow and a minimum cut, whatever the costs.
    ///
    /// # Errors
    /// As [`Between`](crate::Between).
    pub fn max_flow(&self) -> Result<GraphFlowOutcome<N, E>, Error> {
        let outcome = self.terminals.max_flow(&self.copy.network, &self.options)?;
        Ok(self.by_indices(outcome))
    }

    /// The cheapest of the largest flows.
    ///
    /// # Errors
    /// As [`Between`](crate::Between).
    pub fn min_cost_max_flow(&self) -> Result<GraphFlowOutcome<N, E>, Error> {
        let (outcome, _) = (self.terminals).min_cost_max_flow(&self.copy.network, &self.options)?;
        Ok(self.by_indices(outcome))
    }

    fn by_indices(&self, outcome: FlowOutcome) -> GraphFlowOutcome<N, E> {
        let copy = &self.copy;
        match outcome {
            FlowOutcome::Optimal(flow) => GraphFlowOutcome::Optimal {
                value: flow.value,
                cost: flow.solution.cost,
                flows: copy.flows(&flow.solution),
                potentials: copy.potentials(&flow.solution),
                source_side: flow.source_side().map(|side| copy.nodes_of(side)),
            },
            FlowOutcome::Infeasible(cut) => GraphFlowOutcome::Infeasible {
                cut: copy.nodes_of(&cut.nodes),
            },
            FlowOutcome::Unbounded(cycle) => GraphFlowOutcome::Unbounded {
                cycle: copy.edges_of(&cycle.arcs),
            },
            FlowOutcome::Unlimited { path, .. } => GraphFlowOutcome::Unlimited {
                path: copy.edges_of(&path),
            },
        }
    }
}
