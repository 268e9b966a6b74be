import random
import sys
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import pytest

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
