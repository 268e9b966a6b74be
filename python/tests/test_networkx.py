import math
import random
import sys
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import pytest
from networkx.algorithms import connectivity, flow

from queenflow import _networkx

OURS = {"backend": "queenflow"}


def random_graph(kind, seed, unit=1):
    rng, graph = random.Random(seed), kind()
    graph.add_nodes_from("abcdef")
    for _ in range(14):
        data = {"capacity": rng.randrange(9) * unit, "weight": rng.randrange(-2, 9) * unit}
        if rng.random() < 0.2:
            data = {"weight": 20 * unit}
        graph.add_edge(*rng.choices("abcdef", k=2), **data)
    return graph


def outcome(call, *arguments, **keywords):
    try:
        return call(*arguments, **keywords)
    except nx.NetworkXException as error:
        return type(error)


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiDiGraph, nx.Graph])
@pytest.mark.parametrize("unit", [1, 0.25, Fraction(1, 3), Decimal("0.1")])
def test_least_cost(kind, unit):
    for seed in range(15):
        graph = random_graph(kind, seed, unit)
        nx.set_node_attributes(graph, {"a": -3 * unit, "b": 3 * unit}, "demand")
        cost = outcome(nx.min_cost_flow_cost, graph)
        assert outcome(nx.min_cost_flow_cost, graph, **OURS) == cost
        if not isinstance(cost, type):
            flows, total = nx.min_cost_flow(graph, **OURS), 0
            for edge, data in graph.edges.items():
                flow = flows[edge[0]][edge[1]]
                total += data["weight"] * (flow[edge[2]] if graph.is_multigraph() else flow)
            assert total == cost


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.Graph])
@pytest.mark.parametrize("unit", [1, 0.25, Fraction(1, 3)])
def test_largest_flow(kind, unit):
    def cheapest(graph, **choice):
        return nx.cost_of_flow(graph.to_directed(), nx.max_flow_min_cost(graph, "a", "b", **choice))

    for seed in range(15):
        graph = random_graph(kind, seed, unit)
        for call in (nx.maximum_flow_value, nx.minimum_cut, nx.minimum_cut_value):
            assert outcome(call, graph, "a", "b", **OURS) == outcome(call, graph, "a", "b")
        assert outcome(cheapest, graph, **OURS) == outcome(cheapest, graph)


def test_largest_flow_in_a_multigraph():
    graph = nx.MultiGraph([(0, 1, {"capacity": 2}), (0, 1, {"capacity": 3})])
    flows = {0: {1: {0: 0, 1: 0}}, 1: {0: {0: 2, 1: 3}}}
    assert nx.maximum_flow(graph, 1, 0, **OURS) == (5, flows)


def test_float_demands_balance_as_they_are_written():
    graph = nx.DiGraph([(0, 2, {"weight": 1}), (1, 2, {"weight": 2})])
    nx.set_node_attributes(graph, {0: -0.1, 1: -0.4, 2: 0.5}, "demand")
    assert nx.network_simplex(graph, **OURS) == (0.9, {0: {2: 0.1}, 1: {2: 0.4}, 2: {}})


@pytest.mark.parametrize("vast", [sys.maxsize, 10**50, 10**400, 1e308])
def test_vast_capacities_among_floats(vast):
    graph = nx.DiGraph([(0, 1, {"capacity": vast}), (1, 2, {"capacity": 0.5})])
    assert nx.maximum_flow_value(graph, 0, 2, **OURS) == 0.5


def test_a_graph_is_read_afresh(recwarn):
    graph = nx.DiGraph([(0, 1, {"capacity": 2})])
    assert nx.maximum_flow_value(graph, 0, 1, **OURS) == 2
    graph[0][1]["capacity"] = 3
    assert nx.maximum_flow_value(graph, 0, 1, **OURS) == 3 and not recwarn


def test_networkx_lists_every_function():
    assert set(nx.utils.backends.backend_info["queenflow"]["functions"]) == set(_networkx.__all__)
    assert "queenflow" in nx.gomory_hu_tree.__doc__


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiDiGraph])
def test_capacity_scaling(kind):
    def cost(graph, **choice):
        return nx.capacity_scaling(graph, **choice)[0]

    for seed in range(15):
        graph = random_graph(kind, seed)
        nx.set_node_attributes(graph, {"a": -3, "b": 3}, "demand")
        assert outcome(cost, graph, **OURS) == outcome(cost, graph)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_connectivity_and_cuts(kind):
    local = [
        connectivity.local_node_connectivity,
        connectivity.local_edge_connectivity,
        connectivity.minimum_st_node_cut,
        connectivity.minimum_st_edge_cut,
    ]
    either = [nx.node_connectivity, nx.edge_connectivity, nx.minimum_node_cut, nx.minimum_edge_cut]
    whole = [nx.all_pairs_node_connectivity, nx.average_node_connectivity]
    for seed in range(10):
        graph = kind(nx.gnm_random_graph(7, 6 + 2 * seed, seed, directed=kind is nx.DiGraph))
        graph.add_edges_from([(1, 1), (2, 3)] * (seed % 2))
        for calls, ends in (local + either, (0, 5)), (either + whole, ()):
            for call in calls:
                assert outcome(call, graph, *ends, **OURS) == outcome(call, graph, *ends), call
        assert nx.edge_connectivity(graph, cutoff=2, **OURS) == nx.edge_connectivity(
            graph, cutoff=2
        )


def test_gomory_hu_tree():
    def edges(graph, **choice):
        return list(nx.gomory_hu_tree(graph, **choice).edges(data=True))

    for seed in range(15):
        graph = random_graph(nx.Graph, seed)
        expected = outcome(edges, graph)
        assert outcome(edges, graph, **OURS) == expected
        with nx.config.backend_priority(algos=["queenflow"]):
            assert outcome(edges, graph) == expected


def test_a_residual_network_is_left_with_the_flow():
    graph = nx.DiGraph([(0, 1, {"capacity": 2}), (1, 2, {"capacity": 3})])
    residual = flow.build_residual_network(graph, "capacity")
    options = {"flow_func": flow.edmonds_karp, "residual": residual}
    assert nx.minimum_cut(graph, 0, 2, **options, **OURS) == (2, ({0}, {1, 2}))
    assert (residual[1][2]["flow"], residual[2][1]["flow"], residual.graph["flow_value"]) == (
        2,
        -2,
        2,
    )


def test_minimum_weight_full_matching():
    call = nx.bipartite.minimum_weight_full_matching
    for seed in range(5):
        graph, rng = nx.complete_bipartite_graph(4, 6), random.Random(seed)
        nx.set_edge_attributes(graph, {edge: rng.random() for edge in graph.edges}, "weight")
        assert call(graph, **OURS) == call(graph)
    with pytest.raises(
        ValueError, match="nodes '[ab]' and '[ab]' can be paired only with node 'x'"
    ):
        call(nx.Graph({"a": ["x"], "b": ["x"], "y": []}), ["a", "b"], **OURS)


@pytest.mark.parametrize("capacity", [math.exp(-60), math.nan, 1e-300])
def test_the_backend_declines_what_it_cannot_hold(capacity):
    graph = nx.DiGraph([(0, 1, {"capacity": capacity}), (1, 2), (0, 2, {"capacity": 0.6})])
    expected = nx.maximum_flow_value(graph, 0, 2)
    with nx.config.backend_priority(algos=["queenflow"]):
        assert nx.maximum_flow_value(graph, 0, 2) == pytest.approx(expected)


def test_the_backend_declines_demands_that_balance_only_when_rounded():
    graph = nx.DiGraph([(0, 2), (1, 2)])
    nx.set_node_attributes(graph, {0: -0.1, 1: -0.2, 2: 0.1 + 0.2}, "demand")
    expected = outcome(nx.min_cost_flow, graph)
    with nx.config.backend_priority(algos=["queenflow"]):
        assert outcome(nx.min_cost_flow, graph) == expected
    assert outcome(nx.min_cost_flow, graph, **OURS) is nx.NetworkXUnfeasible


def test_messages_name_the_edges_of_the_graph():
    graph = nx.DiGraph([("mine", "port", {"capacity": 0.1})])
    nx.set_node_attributes(graph, {"mine": -0.3, "port": 0.3}, "demand")
    with pytest.raises(nx.NetworkXUnfeasible, match=r"is 0\.3, .* edge \('mine', 'port'\)"):
        nx.min_cost_flow(graph, **OURS)
    graph["mine"]["port"]["weight"] = math.nan
    with pytest.raises(ValueError, match=r"weight of edge \('mine', 'port'\) is NaN"):
        nx.min_cost_flow(graph, **OURS)
