"""The networkx backend `queenflow`. networkx finds each function here by its name."""

import math
import operator
from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from ._errors import InfeasibleError, UnboundedError
from ._network import Flow, Network

Graph: TypeAlias = Any
FlowDict: TypeAlias = dict[Hashable, dict[Hashable, Any]]
Ends: TypeAlias = tuple[Hashable, Hashable]

# A whole capacity from here on is too long for a network. It is left out, and checked afterwards.
_VAST = 2**126


def convert_from_nx(graph: Graph, **_: Any) -> Graph:
    # The graph is read afresh in each call. Left in the cache, it would only bring a warning that
    # the cache may be stale.
    (getattr(graph, "__networkx_cache__", None) or {}).get("backends", {}).pop("queenflow", None)
    return graph


def convert_to_nx(result: Any, **_: Any) -> Any:
    return result


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    flow_func = args[4] if len(args) > 4 else kwargs.get("flow_func")
    if callable(flow_func) and kwargs.keys() - {"flowG", "_s", "_t", "capacity", "flow_func"}:
        return "it takes no options for a flow_func"
    return True


def network_simplex(
    G: Graph, demand: str = "demand", capacity: str = "capacity", weight: str = "weight"
) -> tuple[Any, FlowDict]:
    problem = _least_cost(G, _demands(G, demand), capacity, weight)
    return problem.cost(), problem.flow_dict()


def min_cost_flow(
    G: Graph, demand: str = "demand", capacity: str = "capacity", weight: str = "weight"
) -> FlowDict:
    return _least_cost(G, _demands(G, demand), capacity, weight).flow_dict()


def min_cost_flow_cost(
    G: Graph, demand: str = "demand", capacity: str = "capacity", weight: str = "weight"
) -> Any:
    return _least_cost(G, _demands(G, demand), capacity, weight).cost()


def max_flow_min_cost(
    G: Graph, s: Hashable, t: Hashable, capacity: str = "capacity", weight: str = "weight"
) -> FlowDict:
    _check_ends(G, s, t)
    graph = G if G.is_directed() else G.to_directed(as_view=True)
    demands = _demands(graph, "demand") | {s: 0, t: 0}
    if not any(demands.values()):
        return _least_cost(graph, demands, capacity, weight, (s, t)).flow_dict()
    # networkx finds the amount without the other nodes' demands, and then meets those too.
    value = maximum_flow_value(G, s, t, capacity)
    return _least_cost(graph, demands | {s: -value, t: value}, capacity, weight).flow_dict()


def maximum_flow(
    flowG: Graph,
    _s: Hashable,
    _t: Hashable,
    capacity: str = "capacity",
    flow_func: object = None,
    **kwargs: Any,
) -> tuple[Any, FlowDict]:
    problem = _largest(flowG, (_s, _t), capacity, flow_func, kwargs)
    return problem.value(), problem.flow_dict()


def maximum_flow_value(
    flowG: Graph,
    _s: Hashable,
    _t: Hashable,
    capacity: str = "capacity",
    flow_func: object = None,
    **kwargs: Any,
) -> Any:
    return _largest(flowG, (_s, _t), capacity, flow_func, kwargs).value()


minimum_cut_value = maximum_flow_value


def minimum_cut(
    flowG: Graph,
    _s: Hashable,
    _t: Hashable,
    capacity: str = "capacity",
    flow_func: object = None,
    **kwargs: Any,
) -> tuple[Any, tuple[set[Hashable], set[Hashable]]]:
    # networkx gives the cut nearest to the sink, which is the one nearest to the source backwards.
    _check_ends(flowG, _s, _t)
    backwards = flowG.reverse(copy=False) if flowG.is_directed() else flowG
    problem = _largest(backwards, (_t, _s), capacity, flow_func, kwargs)
    nodes = list(flowG)
    sink_side = {nodes[index] for index in np.asarray(problem.flow.source_side).tolist()}
    return problem.value(), (set(nodes) - sink_side, sink_side)


def _demands(graph: Graph, name: str) -> dict[Hashable, Any]:
    return {node: data.get(name, 0) for node, data in graph.nodes(data=True)}


def _check_ends(graph: Graph, source: Hashable, sink: Hashable) -> None:
    for node in (source, sink):
        if node not in graph:
            raise nx.NetworkXError(f"node {node} not in graph")
    if source == sink:
        raise nx.NetworkXError("source and sink are the same node")


def _largest(graph: Graph, ends: Ends, capacity: str, func: object, options: Any) -> "_Problem":
    if func is None and options:
        raise nx.NetworkXError("You have to explicitly set a flow_func to pass it parameters.")
    if func is not None and not callable(func):
        raise nx.NetworkXError("flow_func has to be callable.")
    _check_ends(graph, *ends)
    problem = _Problem(graph, capacity)
    problem.capacities = [max(limit, 0) for limit in problem.capacities]
    problem.solve(lambda network: network.max_flow(*problem.indices(ends)))
    return problem


def _least_cost(
    graph: Graph, demands: dict[Hashable, Any], capacity: str, weight: str, ends: Ends | None = None
) -> "_Problem":
    if not graph.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for undirected type")
    if not demands:
        raise nx.NetworkXError("graph has no nodes")
    problem = _Problem(graph, capacity)
    problem.demands = list(demands.values())
    problem.weights = [edge[-1].get(weight, 0) for edge in problem.edges]
    for node, demand in demands.items():
        if abs(demand) == math.inf:
            raise nx.NetworkXError(f"node {node!r} has infinite demand")
    for edge, cost, limit in zip(problem.edges, problem.weights, problem.capacities, strict=True):
        if limit < 0:
            raise nx.NetworkXUnfeasible(f"edge {edge[:-1]!r} has negative capacity")
        if abs(cost) == math.inf and (limit or edge[0] == edge[1]):
            raise nx.NetworkXError(f"edge {edge[:-1]!r} has infinite weight")
    # An infinite weight that is left is on an edge that can carry nothing.
    problem.weights = [0 if abs(cost) == math.inf else cost for cost in problem.weights]
    if ends is None:
        problem.solve(Network.solve)
    else:
        problem.solve(lambda network: network.min_cost_max_flow(*problem.indices(ends)))
    return problem


class _Unit:
    """How a graph's amounts, or its weights, become numbers that a network holds exactly.

    Integers and floats go as they are. Anything else is counted in its least common denominator.
    """

    def __init__(self, numbers: list[Any], read: Callable[[Any], Fraction] | None) -> None:
        finite = [number for number in numbers if number != math.inf]
        kinds = set(map(type, finite))
        self.kind: Callable[[Any], Any] = int
        if any(not issubclass(kind, Integral | np.bool_) for kind in kinds):
            self.kind = Fraction if all(issubclass(kind, Rational) for kind in kinds) else float
        if Decimal in kinds:
            self.kind = lambda number: Decimal(number.numerator) / number.denominator
        self.read = read or (_exactly if kinds & {Fraction, Decimal} else None)
        self.size = math.lcm(*(self.read(x).denominator for x in finite)) if self.read else 1

    def count(self, numbers: list[Any]) -> list[Any]:
        if self.read is None:
            return numbers
        return [math.inf if x == math.inf else int(self.read(x) * self.size) for x in numbers]

    def restore(self, count: Any) -> Any:
        return self.kind(Fraction(count, self.size) if self.read else count)


def _exactly(number: Any) -> Fraction:
    return Fraction(number.item() if isinstance(number, np.generic) else number)


def _as_printed(number: Any) -> Fraction:
    return Fraction(str(number)) if isinstance(number, float | np.floating) else _exactly(number)


class _Problem:
    """A graph's edges as the arcs of a network. An undirected edge is an arc each way."""

    flow: Flow

    def __init__(self, graph: Graph, capacity: str) -> None:
        self.graph = graph
        self.index = {node: index for index, node in enumerate(graph)}
        keys = {"keys": True} if graph.is_multigraph() else {}
        self.edges: list[Any] = [edge for edge in graph.edges(data=True, **keys)]
        if not graph.is_directed():
            self.edges += [(head, tail, *rest) for tail, head, *rest in self.edges]
        self.capacities = [edge[-1].get(capacity, math.inf) for edge in self.edges]
        self.weights: list[Any] = [0] * len(self.edges)
        self.demands: list[Any] = [0] * len(self.index)

    def indices(self, nodes: Iterable[Hashable]) -> list[int]:
        return [self.index[node] for node in nodes]

    def solve(self, ask: Callable[[Network], Flow]) -> None:
        try:
            try:
                self.attempt(ask, None, None)
            except OverflowError:
                # Long integers cannot stand among floats, but both can be scaled.
                self.attempt(ask, _exactly, _exactly)
            except InfeasibleError:
                # As doubles, 0.1 and 0.4 do not make 0.5. As the user wrote them, they do.
                if self.amounts.kind is not float:
                    raise
                self.attempt(ask, _as_printed, None)
        except InfeasibleError as error:
            reason = "no flow satisfies all node demands"
            if np.size(np.asarray(error.nodes)) == len(self.index):
                reason = "total node demand is not zero"
            raise nx.NetworkXUnfeasible(reason) from error
        except UnboundedError as error:
            reason = "negative cycle with infinite capacity found"
            if error.cost is None:
                reason = "Infinite capacity path, flow unbounded above."
            raise nx.NetworkXUnbounded(reason) from error

    def attempt(
        self,
        ask: Callable[[Network], Flow],
        read_amount: Callable[[Any], Fraction] | None,
        read_weight: Callable[[Any], Fraction] | None,
    ) -> None:
        supplies = [-x.item() if isinstance(x, np.generic) else -x for x in self.demands]
        self.amounts = _Unit(self.capacities + supplies, read_amount)
        self.prices = _Unit(self.weights, read_weight)
        capacities = self.amounts.count(self.capacities)
        network = Network(
            self.indices(edge[0] for edge in self.edges),
            self.indices(edge[1] for edge in self.edges),
            [math.inf if type(x) is int and x >= _VAST else x for x in capacities],
            self.prices.count(self.weights),
            self.amounts.count(supplies),
        )
        try:
            self.flow = ask(network)
        except UnboundedError as error:
            if any(capacities[arc] != math.inf for arc in np.asarray(error.arcs)):
                raise OverflowError("the flow needs more than 128 bits") from None
            raise
        if max(self.flow.flows.tolist(), default=0) >= _VAST and any(
            map(operator.gt, self.flow.flows.tolist(), capacities)
        ):
            raise OverflowError("the flow needs more than 128 bits")

    def value(self) -> Any:
        return self.amounts.restore(self.flow.value)

    def cost(self) -> Any:
        kinds = self.amounts.kind, self.prices.kind
        kind = float if float in kinds else kinds[kinds[0] is int]
        return kind(self.flow.exact_cost / (self.amounts.size * self.prices.size))

    def flow_dict(self) -> FlowDict:
        flows = self.flow.flows
        if not self.graph.is_directed():
            flows = flows - np.minimum(flows, np.roll(flows, len(flows) // 2))
        result: FlowDict = {node: {} for node in self.index}
        for edge, count in zip(self.edges, flows.tolist(), strict=True):
            amount = self.amounts.restore(count) if count else 0
            if len(edge) == 3:
                result[edge[0]][edge[1]] = amount
            else:
                result[edge[0]].setdefault(edge[1], {})[edge[2]] = amount
        return result
