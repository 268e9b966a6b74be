"""Min-cost flow and maximum flow on arrays."""

from __future__ import annotations

import math
import operator
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import EllipsisType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Indices, as_indices
from ._changes import (
    Index,
    are_open,
    as_places,
    check_bounds,
    check_indices,
    check_numbers,
    check_shape,
    next_numbers,
    shape_of_arcs,
)
from ._flows import Flow, Optimum
from ._memory import require_memory
from ._numbers import Column, Numbers, as_numbers
from ._problem import AtMost, Problem
from ._sensitivity import Sensitivity, find_sensitivity
from ._solving import Solver
from ._wording import shown

_ARC_NUMBERS = ("capacities", "costs", "lowers")


class Network:
    """Nodes that supply or demand flow, and arcs that carry it at a cost.

    Nodes and arcs are numbered from 0. Parallel arcs, loops and negative numbers are allowed.
    Numbers may be `int`, `float`, `Fraction` or `Decimal`, and none is rounded. As in a file,
    supplies of 0.1 and 0.2 meet a demand of 0.3. Arrays broadcast, as in NumPy.

    Args:
        tails: The node at which each arc starts.
        heads: The node at which it ends.
        capacities: The most that each arc may carry; inf or None for no limit.
        costs: What each unit on an arc costs. A cost that is inf or masked closes its arc.
        supplies: What each node supplies; negative for a demand.
        lowers: The least that each arc must carry.
        node_count: By default the number of supplies, or else one more than the largest node.

    Raises:
        ValueError: For NaN, shapes that do not fit, or a capacity below its lower bound.
        IndexError: For a node or an arc that is not in the network.
        OverflowError: For numbers that need more than 128 bits in their common unit.

    A change that raises changes no number. Threads may share a network, and then take turns.

    >>> network = Network([0, 1, 0], [1, 2, 2], [3, 5, 5], costs=[1, 2, 7], supplies=[4, 0, -4])
    >>> first = network.solve()
    >>> first.cost, first.flows.tolist()
    (16, [3, 3, 1])
    >>> network.set_costs([2], [2])
    >>> network.solve().cost
    8
    """

    def __init__(
        self,
        tails: ArrayLike,
        heads: ArrayLike,
        capacities: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        supplies: ArrayLike | None = None,
        *,
        lowers: ArrayLike | None = None,
        node_count: int | None = None,
    ) -> None:
        self._columns = {name: Column() for name in ("tails", "heads", "supplies", *_ARC_NUMBERS)}
        self._solver = Solver()
        self._lock = threading.RLock()
        tails, heads = as_indices(tails, "tails"), as_indices(heads, "heads")
        if node_count is None and not np.ndim(0 if supplies is None else supplies):
            node_count = int(max(tails.max(initial=-1), heads.max(initial=-1))) + 1
        self.add_nodes(supplies, count=node_count)
        self.add_arcs(tails, heads, capacities, costs, lowers=lowers)

    def solve(self, *, at_most: AtMost | None = None) -> Flow:
        """Meet every supply and demand at the least cost.

        It goes on from the last answer, so after a few changes it is much faster than the first
        time. It starts afresh with `at_most`, or if the costs span more than 96 binary digits.

        Args:
            at_most: "supply" meets every demand, and lets stock stay. "demand" ships every
                supply, and lets demand go unmet.

        Raises:
            InfeasibleError: With the cut that no flow can cross.
            UnboundedError: With a cycle of negative cost and unlimited capacity.

        >>> flow = Network([0, 1], 2, costs=[3, 5], supplies=[4, 4, -6]).solve(at_most="supply")
        >>> flow.cost, flow.spare.tolist()
        (22, [0, 2, 0])
        """
        with self._lock:
            return Flow(self._least_cost(at_most)[1])

    def sensitivity(
        self, *, at_most: AtMost | None = None, supplier: int | None = None
    ) -> Sensitivity:
        """Solve, and find what one more unit is worth and how far each cost may move.

        Nodes times arcs may be at most 10**9.

        Args:
            at_most: As for `solve`. A marginal unit then comes from, or goes to, that side.
            supplier: Without `at_most`, the node that would supply one more unit of demand.

        >>> roads = Network(0, [1, 1], capacities=[3, 9], costs=[2, 7], supplies=[5, -5])
        >>> found = roads.sensitivity(supplier=0)
        >>> found.capacity_values.tolist(), found.marginal_costs.tolist()
        ([-5, 0], [0, 7])
        """
        if at_most is not None and supplier is not None:
            raise ValueError("give at_most or supplier, not both")
        with self._lock:
            supplier = None if supplier is None else self._node(supplier, "supplier")
            solver, optimum = self._least_cost(at_most)
            return find_sensitivity(solver.native, optimum, supplier)

    def min_cost_max_flow(self, source: int, sink: int, *, limit: float | None = None) -> Flow:
        """Send as much as possible, up to `limit`, from `source` to `sink` at the least cost.

        The flow comes on top of the supplies. It raises as `solve` does, and also UnboundedError
        with a path of unlimited capacity.

        >>> network = Network([0, 0], [1, 1], capacities=[5, 3], costs=[2, 7])
        >>> network.min_cost_max_flow(0, 1, limit=6)
        Flow(cost=17, value=6)
        """
        return self._send(source, sink, limit, uses_costs=True)

    def max_flow(self, source: int, sink: int, *, limit: float | None = None) -> Flow:
        """As `min_cost_max_flow`, but faster, with every finite cost taken as 0.

        >>> flow = Network([0, 1], [1, 2], capacities=[5, 3]).max_flow(0, 2)
        >>> flow.value, flow.source_side.tolist()
        (3, [0, 1])
        """
        return self._send(source, sink, limit, uses_costs=False)

    def set_costs(self, arcs: Index = ..., costs: ArrayLike | None = None) -> None:
        """Do what `costs[arcs] = ...` does in NumPy. Given one array, it replaces all costs.

        So `arcs` may be indices, a slice or a mask. The other setters work alike.

        >>> network = Network([0, 0, 0], 1)
        >>> network.set_costs([5, 6, 7])
        >>> network.set_costs(network.costs > 5, np.inf)
        >>> network.costs.tolist()
        [5.0, inf, inf]
        """
        self._set("costs", arcs, costs)

    def set_capacities(self, arcs: Index = ..., capacities: ArrayLike | None = None) -> None:
        """Change the capacities of these arcs; inf is no limit."""
        self._set("capacities", arcs, capacities)

    def set_lowers(self, arcs: Index = ..., lowers: ArrayLike | None = None) -> None:
        """Change the lower bounds of these arcs."""
        self._set("lowers", arcs, lowers)

    def set_supplies(self, nodes: Index = ..., supplies: ArrayLike | None = None) -> None:
        """Change the supplies of these nodes."""
        self._set("supplies", nodes, supplies)

    def add_nodes(self, supplies: ArrayLike | None = None, *, count: int | None = None) -> range:
        """Add a node for each of a list of supplies, or `count` nodes. Return their numbers."""
        numbers = as_numbers(0 if supplies is None else supplies, "supplies")
        if count is None and not numbers.ndim:
            raise TypeError(
                "add_nodes needs count= for that many nodes, or a list with the supply of each"
            )
        shape = (len(numbers) if count is None else operator.index(count),)
        with self._lock:
            added = next_numbers(self.node_count, shape[0], _native.Solver.MAX_NODES, "nodes")
            check_shape(numbers, "supplies", shape)
            check_numbers(numbers, "supplies", shape, added)
            self._extend({"supplies": numbers}, shape)
            return added

    def add_arcs(
        self,
        tails: ArrayLike,
        heads: ArrayLike,
        capacities: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        *,
        lowers: ArrayLike | None = None,
    ) -> range:
        """Add arcs between nodes that exist, row by row, and return their numbers."""
        ends = {"tails": as_indices(tails, "tails"), "heads": as_indices(heads, "heads")}
        numbers = {
            "capacities": as_numbers(math.inf if capacities is None else capacities, "capacities"),
            "costs": as_numbers(0 if costs is None else costs, "costs"),
            "lowers": as_numbers(0 if lowers is None else lowers, "lowers"),
        }
        shape = shape_of_arcs(ends, numbers)
        with self._lock:
            added = next_numbers(self.arc_count, math.prod(shape), _native.Solver.MAX_ARCS, "arcs")
            for name, nodes in ends.items():
                check_indices(nodes, name, "node", range(self.node_count))
            for name, values in numbers.items():
                check_numbers(values, name, shape, added)
            check_bounds(numbers, shape, added)
            self._extend(ends | numbers, shape)
            return added

    def copy(self) -> Network:
        """An equal network that changes apart from this one. Its first solve starts afresh."""
        make, arguments = self.__reduce__()
        return make(*arguments)

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        return len(self._columns["supplies"].values)

    @property
    def arc_count(self) -> int:
        """The number of arcs."""
        return len(self._columns["tails"].values)

    @property
    def tails(self) -> Indices:
        """The start of each arc. Like the other arrays, it is a copy that cannot be written."""
        return self._read("tails")

    @property
    def heads(self) -> Indices:
        """The end of each arc."""
        return self._read("heads")

    @property
    def capacities(self) -> NDArray[Any]:
        """The capacity of each arc; inf for no limit."""
        return self._read("capacities")

    @property
    def costs(self) -> NDArray[Any]:
        """The cost of a unit on each arc; inf if it is closed."""
        return self._read("costs")

    @property
    def supplies(self) -> NDArray[Any]:
        """The supply of each node."""
        return self._read("supplies")

    @property
    def lowers(self) -> NDArray[Any]:
        """The lower bound of each arc."""
        return self._read("lowers")

    def __reduce__(self) -> tuple[Callable[..., Network], tuple[Any, ...]]:
        with self._lock:
            arguments = self.tails, self.heads, self.capacities, self.costs, self.supplies
            return partial(Network, lowers=self.lowers), arguments

    def __repr__(self) -> str:
        return f"Network(node_count={self.node_count}, arc_count={self.arc_count})"

    def _problem(self) -> Problem:
        arrays: dict[str, Any] = {name: column.values for name, column in self._columns.items()}
        # A flow works out its reduced costs when they are asked for.
        arrays["costs"] = self._columns["costs"].lend()
        return Problem(**arrays)

    def _least_cost(self, at_most: AtMost | None) -> tuple[Solver, Optimum]:
        if at_most is None:
            return self._solver, self._solver.solve(self._problem())
        solver = Solver()
        return solver, solver.solve(self._problem().with_hub(at_most))

    def _send(self, source: int, sink: int, limit: float | None, uses_costs: bool) -> Flow:
        most = None if limit is None or limit == math.inf else as_numbers([limit], "limit")
        if most is not None and not most[0] >= 0:
            raise ValueError(f"limit is {shown(limit)}, but must be 0 or more")
        with self._lock:
            ends = self._node(source, "source"), self._node(sink, "sink")
            problem = replace(self._problem(), ends=ends, limit=most, uses_costs=uses_costs)
            return Flow(self._solver.solve(problem))

    def _node(self, node: int, name: str) -> int:
        check_indices(as_indices(node, name), name, "node", range(self.node_count))
        return operator.index(node)

    def _set(self, name: str, index: Index, values: Any) -> None:
        if values is None:
            if isinstance(index, slice | EllipsisType):
                raise TypeError(f"set_{name} needs the new {name}")
            index, values = ..., index
        kind = "node" if name == "supplies" else "arc"
        numbers = as_numbers(values, name)
        with self._lock:
            places = as_places(index, kind, len(self._columns[name].values))
            check_shape(numbers, name, places.shape)
            check_numbers(numbers, name, places.shape, places.ravel())
            if (
                name == "costs"
                and are_open(numbers)
                and are_open(self._columns[name].values, places)
            ):
                kind = "cost"
            elif kind == "arc":
                arcs = {key: self._columns[key].values[places] for key in _ARC_NUMBERS}
                check_bounds(arcs | {name: numbers}, places.shape, places.ravel())
            self._solver.note_change(kind, places)
            self._columns[name].put(places, numbers)

    def _extend(self, arrays: dict[str, Numbers], shape: tuple[int, ...]) -> None:
        parts = [(self._columns[name], array) for name, array in arrays.items()]
        require_memory(sum(array.itemsize for _, array in parts) * math.prod(shape))
        for column, array in parts:
            column.reserve(array, len(column.values) + math.prod(shape))
        for column, array in parts:
            column.extend(array, shape)

    def _read(self, name: str) -> NDArray[Any]:
        with self._lock:
            array = self._columns[name].values.copy()
        array.flags.writeable = False
        return array
