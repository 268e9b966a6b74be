//! petgraph's graphs, directed and not.

use petgraph::graph::UnGraph;
use petgraph::stable_graph::StableDiGraph;
use petgraph::visit::EdgeRef;
use queenflow::{ArcSpec, Error, GraphFlowOutcome, GraphOutcome, Options};
use queenflow::{graph_between, solve_graph};

fn spec(edge: impl EdgeRef<Weight = (usize, i32)>) -> ArcSpec {
    ArcSpec::new()
        .capacity(edge.weight().0)
        .cost(edge.weight().1)
}

#[test]
fn an_undirected_edge_carries_flow_either_way() {
    let edges = [(1, 0, (2, 1)), (1, 2, (9, 1)), (2, 0, (9, 5))];
    let mut graph = UnGraph::<(), (usize, i32)>::from_edges(edges);
    let solve = |graph: &UnGraph<_, _>| {
        solve_graph(
            graph,
            |node, ()| [3, 0, -3][node.index()],
            spec,
            &Options::new(),
        )
    };
    let Ok(GraphOutcome::Optimal { cost, flows, .. }) = solve(&graph) else {
        panic!()
    };
    assert_eq!((cost, flows.into_values().collect()), (9, vec![-2, 2, -1]));

    graph.add_edge(2.into(), 1.into(), (1, -1));
    let message = solve(&graph).unwrap_err().to_string();
    assert!(
        message.contains("between nodes 2 and 1 is undirected"),
        "{message}"
    );
}

#[test]
fn flow_between_two_nodes_is_told_by_the_graphs_indices() {
    let mut graph = StableDiGraph::new();
    let [gone, mine, yard, port] = [(); 4].map(|()| graph.add_node(()));
    graph.add_edge(gone, port, (1, 1));
    let roads = [
        (mine, yard, (5, 1)),
        (yard, port, (3, 1)),
        (mine, port, (1, 7)),
    ]
    .map(|(from, to, weight)| graph.add_edge(from, to, weight));
    graph.remove_node(gone);

    let question = graph_between(&graph, mine, port, spec).unwrap();
    let Ok(GraphFlowOutcome::Optimal {
        value, source_side, ..
    }) = question.max_flow()
    else {
        panic!()
    };
    assert_eq!((value, source_side), (4, Some(vec![mine, yard])));
    let outcome = question.limit(3usize).min_cost_max_flow();
    let Ok(GraphFlowOutcome::Optimal { cost, flows, .. }) = outcome else {
        panic!()
    };
    assert_eq!((cost, roads.map(|road| flows[&road])), (6, [3, 3, 0]));

    let open = graph_between(&graph, yard, port, |_| ArcSpec::new()).unwrap();
    let Ok(GraphFlowOutcome::Unlimited { path, .. }) = open.max_flow() else {
        panic!()
    };
    assert_eq!(path, [roads[1]]);
    assert!(graph_between(&graph, gone, port, spec).is_err());
    let too_much = solve_graph::<_, u128>(&graph, |_, ()| u128::MAX, spec, &Options::new());
    assert_eq!(too_much, Err(Error::Overflow));
}
