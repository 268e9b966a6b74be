"""networkx's flows, cuts and matching."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from .._network import Network
from .._numbers import as_numbers
from .._pairs import Pairs
from .._wording import listed
from ._graphs import Doubt, FlowDict, Graph, GraphProblem, check_ends, checked, declining

# The options of networkx's flow functions that tune them and change no result.
_TUNING = {"two_phase", "global_relabel_freq"}


@declining
def network_simplex(
    G: Graph, demand: str = "demand", capacity: str = "capacity", weight: str = "weight"
) -> tuple[Any, FlowDict]:
    problem = _least_cost(GraphProblem(G, capacity), _demands(G, demand), weight)
    return problem.cost(), problem.flow_dict()


@declining
def min_cost_flow(
    G: Graph, demand: str = "demand", capacity: str = "capacity", weight: str = "weight"
) -> FlowDict:
    return _least_cost(GraphProblem(G, capacity), _demands(G, demand), weight).flow_dict()


@declining
def min_cost_flow_cost(
    G: Graph, demand: str = "demand", capacity: str = "capacity", weight: str = "weight"
) -> Any:
    return _least_cost(GraphProblem(G, capacity), _demands(G, demand), weight).cost()


@declining
def capacity_scaling(
    G: Graph,
    demand: str = "demand",
    capacity: str = "capacity",
    weight: str = "weight",
    heap: object = None,
) -> tuple[Any, FlowDict]:
    if G.is_directed() and not len(G):
        return 0, {}
    try:
        problem = _least_cost(_open_edges(G, capacity), _demands(G, demand), weight)
    except nx.NetworkXError as error:
        # Unlike the simplex, it lets infinite weights pass.
        raise Doubt(error) from None
    return problem.cost(), problem.flow_dict()


@declining
def max_flow_min_cost(
    G: Graph, s: Hashable, t: Hashable, capacity: str = "capacity", weight: str = "weight"
) -> FlowDict:
    check_ends(G, s, t)
    graph = G if G.is_directed() else G.to_directed(as_view=True)
    problem, demands = GraphProblem(graph, capacity), _demands(graph, "demand") | {s: 0, t: 0}
    if not any(demands.values()):
        return _least_cost(problem, demands, weight, s, t).flow_dict()
    # networkx finds the amount without the other nodes' demands, and then meets those too.
    value = maximum_flow_value(G, s, t, capacity)
    return _least_cost(problem, demands | {s: -value, t: value}, weight).flow_dict()


@declining
def maximum_flow(
    flowG: Graph,
    _s: Hashable,
    _t: Hashable,
    capacity: str = "capacity",
    flow_func: object = None,
    **kwargs: Any,
) -> tuple[Any, FlowDict]:
    _check_options(flow_func, kwargs, set())
    problem = _largest(flowG, _s, _t, capacity)
    return problem.value(), problem.flow_dict()


@declining
def maximum_flow_value(
    flowG: Graph,
    _s: Hashable,
    _t: Hashable,
    capacity: str = "capacity",
    flow_func: object = None,
    **kwargs: Any,
) -> Any:
    _check_options(flow_func, kwargs, {"residual"})
    return _largest(flowG, _s, _t, capacity, kwargs.get("residual")).value()


minimum_cut_value = maximum_flow_value


@declining
def minimum_cut(
    flowG: Graph,
    _s: Hashable,
    _t: Hashable,
    capacity: str = "capacity",
    flow_func: object = None,
    **kwargs: Any,
) -> tuple[Any, tuple[set[Hashable], set[Hashable]]]:
    _check_options(flow_func, kwargs, {"residual"})
    problem = _largest(flowG, _s, _t, capacity, kwargs.get("residual"), backwards=True)
    sink_side = {problem.nodes[node] for node in np.asarray(problem.flow.source_side).tolist()}
    return problem.value(), (set(flowG) - sink_side, sink_side)


@declining
def gomory_hu_tree(G: Graph, capacity: str = "capacity", flow_func: object = None) -> Graph:
    """Gusfield, "Very simple methods for all pairs network flow analysis", 1990."""
    if not len(G):
        raise nx.NetworkXError("Empty Graph does not have a Gomory-Hu tree representation")
    problem = _open_edges(G, capacity)
    problem.build(backwards=True)
    nodes = problem.nodes
    parents: NDArray[np.intp] = np.zeros(len(nodes), np.intp)
    parents[0], weights = -1, [0] * len(nodes)
    for node in range(1, len(nodes)):
        parent = int(parents[node])
        problem.solve(Network.max_flow, nodes[parent], nodes[node])
        is_near = np.ones(len(nodes), bool)
        is_near[problem.flow.source_side] = False
        parents[is_near & (parents == parent)] = node
        parents[node], weights[node] = parent, problem.value()
        if parent and is_near[parents[parent]]:
            parents[node], parents[parent] = parents[parent], node
            weights[node], weights[parent] = weights[parent], weights[node]
    tree = nx.Graph()
    tree.add_nodes_from(nodes)
    tree.add_weighted_edges_from(
        (nodes[node], nodes[parents[node]], weights[node]) for node in range(1, len(nodes))
    )
    return tree


@declining
def minimum_weight_full_matching(
    G: Graph, top_nodes: Iterable[Hashable] | None = None, weight: str = "weight"
) -> dict[Hashable, Hashable]:
    top, bottom = map(list, nx.bipartite.sets(G, top_nodes))
    if G.is_multigraph() or not top:
        raise NotImplementedError("it takes no multigraph and no empty side")
    row, column = ({node: index for index, node in enumerate(side)} for side in (top, bottom))
    edges = [edge for edge in G.edges(top, data=True) if edge[1] in column]
    weights = [edge[2].get(weight, 1) for edge in edges]
    checked(weights, weight, lambda index: f"edge {edges[index][:2]!r}")
    costs = as_numbers(weights, "costs")
    if costs.dtype == object or (costs == -math.inf).any():
        raise NotImplementedError("its weights are floats above -inf, or integers of 64 bits")
    rows = np.array([row[edge[0]] for edge in edges], np.int64)
    columns = np.array([column[edge[1]] for edge in edges], np.int64)

    def named(noun: str, members: Any) -> str:
        return listed(
            "node", members, lambda index: repr((top if noun == "row" else bottom)[index])
        )

    pairs = Pairs((len(top), len(bottom)), rows, columns, costs).only(costs < math.inf)
    matched = pairs.match(failure="cost matrix is infeasible", named=named)
    matching = {top[row]: bottom[column] for row, column in zip(*matched, strict=True)}
    return matching | {partner: node for node, partner in matching.items()}


def _demands(graph: Graph, name: str) -> dict[Hashable, Any]:
    demands = {node: data.get(name, 0) for node, data in graph.nodes(data=True)}
    checked(list(demands.values()), name, lambda index: f"node {list(demands)[index]!r}")
    return demands


def _open_edges(graph: Graph, capacity: str) -> GraphProblem:
    """The problem in which a negative capacity is none."""
    problem = GraphProblem(graph, capacity)
    problem.capacities = [max(limit, 0) for limit in problem.capacities]
    return problem


def _check_options(flow_func: object, options: dict[str, Any], known: set[str]) -> None:
    if flow_func is None and options:
        raise nx.NetworkXError("You have to explicitly set a flow_func to pass it parameters.")
    if flow_func is not None and not callable(flow_func):
        raise nx.NetworkXError("flow_func has to be callable.")
    given = {name for name, value in options.items() if value is not None}
    if unknown := given - _TUNING - known:
        raise NotImplementedError(f"it does not take {', '.join(sorted(unknown))}")


def _largest(
    graph: Graph,
    source: Hashable,
    sink: Hashable,
    capacity: str,
    residual: Graph | None = None,
    backwards: bool = False,
) -> GraphProblem:
    """networkx gives the cut nearest to the sink, which is that nearest to the source backwards."""
    check_ends(graph, source, sink)
    problem = (
        _open_edges(graph, capacity) if residual is None else _open_edges(residual, "capacity")
    )
    problem.build(backwards)
    problem.solve(Network.max_flow, *((sink, source) if backwards else (source, sink)))
    if residual is not None:
        _leave_flow_in(residual, problem)
    return problem


def _leave_flow_in(residual: Graph, problem: GraphProblem) -> None:
    """A caller who hands in a residual network may read the flow from it afterwards."""
    # A residual network writes "no limit" as three times the sum of all limits.
    if 2 * problem.value() > residual.graph["inf"]:
        raise nx.NetworkXUnbounded("Infinite capacity path, flow unbounded above.")
    residual.graph["flow_value"] = problem.value()
    for _, _, data in problem.edges:
        data["flow"] = 0
    for (tail, head, data), amount in zip(problem.edges, problem.flows(), strict=True):
        if amount:
            data["flow"] += amount
            residual[head][tail]["flow"] -= amount


def _least_cost(
    problem: GraphProblem, demands: dict[Hashable, Any], weight: str, *ends: Hashable
) -> GraphProblem:
    if not problem.graph.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for undirected type")
    if not demands:
        raise nx.NetworkXError("graph has no nodes")
    for node, demand in demands.items():
        if abs(demand) == math.inf:
            raise nx.NetworkXError(f"node {node!r} has infinite demand")
    weights = problem.attribute(weight, 0)
    for edge, cost, limit in zip(problem.edges, weights, problem.capacities, strict=True):
        if limit < 0:
            raise nx.NetworkXUnfeasible(f"edge {edge[:-1]!r} has negative capacity")
        if abs(cost) == math.inf and (limit or edge[0] == edge[1]):
            raise nx.NetworkXError(f"edge {edge[:-1]!r} has infinite weight")
    # An infinite weight that is left is on an edge that can carry nothing.
    problem.weights = [0 if abs(cost) == math.inf else cost for cost in weights]
    problem.demands = list(demands.values())
    problem.build()
    problem.solve(Network.min_cost_max_flow if ends else Network.solve, *ends)
    return problem
