"""A graph as a network, and the network's failures as networkx's."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, ParamSpec, TypeAlias, TypeVar

import networkx as nx
import numpy as np

from .._errors import InfeasibleError, UnboundedError
from .._flows import Flow
from .._network import Network
from .._wording import listed, shortage, shown

Graph: TypeAlias = Any
FlowDict: TypeAlias = dict[Hashable, dict[Hashable, Any]]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Doubt(Exception):
    """An error here, on a graph for which networkx's own arithmetic may give an answer."""

    def __init__(self, error: Exception) -> None:
        self.error = error


def declining(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """On NotImplementedError networkx solves the problem itself, unless the call named us."""

    @functools.wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            return function(*arguments, **keywords)
        except OverflowError as error:
            raise NotImplementedError(str(error)) from error
        except Doubt as doubt:
            priorities = nx.config.backend_priority
            if any("queenflow" in priorities[kind] for kind in priorities):
                raise NotImplementedError(str(doubt.error)) from doubt.error
            raise doubt.error from None

    return call


def check_nodes(graph: Graph, *nodes: Hashable) -> None:
    for node in nodes:
        if node not in graph:
            raise nx.NetworkXError(f"node {node} not in graph")


def check_ends(graph: Graph, source: Hashable, sink: Hashable) -> None:
    check_nodes(graph, source, sink)
    if source == sink:
        raise nx.NetworkXError("source and sink are the same node")


def checked(values: list[Any], name: Any, owner: Callable[[int], str]) -> list[Any]:
    """The values of the attribute `name`, if all are real numbers."""
    is_number = {
        kind: issubclass(kind, Real | Decimal | np.bool_) for kind in set(map(type, values))
    }
    for index, value in enumerate(values):
        if not is_number[type(value)] or value != value:  # noqa: PLR0124
            error, written = (
                (ValueError, "NaN") if is_number[type(value)] else (TypeError, repr(value))
            )
            raise Doubt(error(f"the {name} of {owner(index)} is {written}, not a number"))
    return values


def _kind(numbers: list[Any]) -> Callable[[Fraction], Any]:
    """What makes a result of the type that networkx's sums of these numbers would have."""
    kinds = {type(number) for number in numbers if number != math.inf}
    if Decimal in kinds:
        return _as_decimal
    if all(issubclass(kind, Integral | np.bool_) for kind in kinds):
        return int
    return Fraction if all(issubclass(kind, Rational) for kind in kinds) else float


def _as_decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator


def _as_array(numbers: list[Any]) -> Any:
    # Left to NumPy, a float32 among other numbers would lose the decimal that it prints as.
    return np.array(numbers, object) if np.float32 in set(map(type, numbers)) else numbers


class GraphProblem:
    """A graph's edges as the arcs of a network. An undirected edge is an arc each way."""

    network: Network
    flow: Flow

    def __init__(self, graph: Graph, capacity: Any) -> None:
        self.graph, self.nodes = graph, list(graph)
        self.index = {node: index for index, node in enumerate(self.nodes)}
        keys = {"keys": True} if graph.is_multigraph() else {}
        self.edges: list[Any] = [edge for edge in graph.edges(data=True, **keys)]
        if not graph.is_directed():
            self.edges += [(head, tail, *rest) for tail, head, *rest in self.edges]
        self.capacities = self.attribute(capacity, math.inf)
        self.weights: list[Any] = [0] * len(self.edges)
        self.demands: list[Any] = [0] * len(self.nodes)

    def attribute(self, name: Any, default: Any) -> list[Any]:
        if callable(name):
            raise NotImplementedError("it takes no function for an attribute")
        values = [edge[-1].get(name, default) for edge in self.edges]
        return checked(values, name, lambda arc: f"edge {self.edge_name(arc)}")

    def edge_name(self, arc: int) -> str:
        return repr(self.edges[arc][:-1])

    def indices(self, nodes: Iterable[Hashable]) -> list[int]:
        return [self.index[node] for node in nodes]

    def build(self, backwards: bool = False) -> None:
        supplies = [-int(x) if isinstance(x, np.integer | np.bool_) else -x for x in self.demands]
        ends = [self.indices(edge[side] for edge in self.edges) for side in (0, 1)]
        numbers = map(_as_array, (self.capacities, self.weights, supplies))
        self.network = Network(*(ends[::-1] if backwards else ends), *numbers)
        self.as_amount = _kind(self.capacities + supplies)

    def solve(self, ask: Callable[..., Flow], *nodes: Hashable, **keywords: Any) -> None:
        """`ask` is a method of `Network`."""
        try:
            self.flow = ask(self.network, *self.indices(nodes), **keywords)
        except (InfeasibleError, UnboundedError) as error:
            failure = self._translated(error)
            raise (Doubt(failure) if error._is_narrow else failure) from None

    def value(self) -> Any:
        return self._amounts([self.flow._optimum.outcome.amount])[0]

    def cost(self) -> Any:
        kinds = self.as_amount, _kind(self.weights)
        return (float if float in kinds else kinds[kinds[0] is int])(self.flow.exact_cost)

    def flows(self) -> list[Any]:
        """The flow on each arc, with none both ways along an undirected edge."""
        counts = self.flow._optimum.outcome.flows()
        if not self.graph.is_directed():
            counts = counts - np.minimum(counts, np.roll(counts, len(counts) // 2))
        return self._amounts(counts.tolist())

    def flow_dict(self) -> FlowDict:
        result: FlowDict = {node: {} for node in self.nodes}
        for edge, amount in zip(self.edges, self.flows(), strict=True):
            if len(edge) == 3:
                result[edge[0]][edge[1]] = amount
            else:
                result[edge[0]].setdefault(edge[1], {})[edge[2]] = amount
        return result

    def _amounts(self, counts: Sequence[int]) -> list[Any]:
        scale = self.flow._optimum.amounts.scale
        if self.as_amount is int and scale == 1:
            return list(counts)
        return [self.as_amount(Fraction(count, scale)) if count else 0 for count in counts]

    def _translated(self, error: Any) -> Exception:
        edges = listed("edge", error.arcs, self.edge_name)
        if isinstance(error, UnboundedError):
            reason = "negative cycle with infinite capacity found"
            if error.cost is None:
                reason = "Infinite capacity path, flow unbounded above"
            failure: Exception = nx.NetworkXUnbounded(f"{reason}: {edges}")
        elif len(error.nodes) == len(self.nodes):
            failure = nx.NetworkXUnfeasible(
                f"total node demand is not zero: the demands add up to {shown(-error.supply)}"
            )
        else:
            nodes = listed("node", error.nodes, lambda node: repr(self.nodes[node]))
            reason = shortage(nodes, error.supply, error.limit, error.supply > error.limit, edges)
            failure = nx.NetworkXUnfeasible(f"no flow satisfies all node demands: {reason}")
        return failure
