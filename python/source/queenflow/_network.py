"""Min-cost flow and maximum flow on arrays."""

import math
import operator
import threading
from collections.abc import Callable
from enum import IntEnum
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Indices, as_indices, as_numbers


class Kind(IntEnum):
    """The kinds of number, as the compiled module counts them."""

    LOWER = 0
    CAPACITY = 1
    COST = 2
    SUPPLY = 3


class Flow:
    """An optimal flow, with its proof. Later changes to the network do not affect it.

    Flows are integers if the network's bounds and supplies are all whole, and potentials if its
    costs are. Integers are exact: an array holds int64, or Python's `int` where that is too
    narrow. Floats are the exact values, rounded once.

    Attributes:
        cost: The sum of flow times cost.
        exact_cost: The same with no rounding.
        value: The amount sent from the source to the sink; 0 from `Network.solve`.
        flows: The flow on each arc.
        potentials: A number for each node. Where `cost + potentials[tail] - potentials[head]` is
            positive an arc is at its lower bound, and where it is negative, at its capacity.
        source_side: The nodes on the source's side of the minimum cut nearest to it. None from
            `Network.solve`, and if the flow reached its limit.
    """

    cost: float
    exact_cost: Fraction
    value: float
    flows: NDArray[Any]
    potentials: NDArray[Any]
    source_side: Indices | None

    def __init__(self, native: _native.Flow) -> None:
        self._native = native

    def __getattr__(self, name: str) -> Any:
        # Each attribute is built on first use: a restart may take less time than its arrays.
        if name not in Flow.__annotations__:
            raise AttributeError(f"'Flow' object has no attribute {name!r}")
        value = getattr(self._native, name)()
        return vars(self).setdefault(name, Fraction(value) if name == "exact_cost" else value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *Flow.__annotations__})

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Flow.__annotations__}

    def __repr__(self) -> str:
        return f"Flow(cost={self.cost}, value={self.value})"


class Network:
    """Nodes that supply or demand flow, and arcs that carry it at a cost.

    Nodes and arcs are numbered from 0. Parallel arcs, loops and negative numbers are allowed.
    Integers of up to 128 bits and floats both count exactly, so supplies of 0.1 and 0.2 do not
    balance a demand of 0.3. Each of the numbers below is an array, or one number for all.

    Args:
        tails: The node at which each arc starts.
        heads: The node at which it ends.
        capacities: The most that each arc may carry; inf or None for no limit.
        costs: What each unit on an arc costs.
        supplies: What each node supplies; negative for a demand.
        lowers: The least that each arc must carry.
        node_count: By default the number of supplies, or else one more than the largest node.

    Raises:
        ValueError: For NaN, unequal lengths or a capacity below its lower bound.
        IndexError: For a node or an arc that is not in the network.
        OverflowError: For an integer that cannot be held exactly.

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
        self._native = _native.Network()
        self._lock = threading.RLock()
        tails, heads = as_indices(tails, "tails"), as_indices(heads, "heads")
        if supplies is None:
            supplies = 0
        if node_count is None and np.ndim(supplies):
            node_count = np.shape(supplies)[0]
        elif node_count is None:
            node_count = int(max(tails.max(initial=-1), heads.max(initial=-1))) + 1
        self._add_nodes(operator.index(node_count), supplies)
        self.add_arcs(tails, heads, capacities, costs, lowers=lowers)

    def solve(self) -> Flow:
        """Meet every supply and demand at the least cost.

        It goes on from the last answer, so after a few changes it is much faster than the first
        time. It starts afresh if a bound or supply has a fraction, or if the costs are floats that
        span more than 96 binary digits.

        Raises:
            InfeasibleError: With the cut that no flow can cross.
            UnboundedError: With a cycle of negative cost and unlimited capacity.
        """
        with self._lock:
            return Flow(self._native.solve())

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
        """As `min_cost_max_flow`, but faster, with every cost taken as 0.

        >>> flow = Network([0, 1], [1, 2], capacities=[5, 3]).max_flow(0, 2)
        >>> flow.value, flow.source_side.tolist()
        (3, [0, 1])
        """
        return self._send(source, sink, limit, uses_costs=False)

    def set_costs(self, arcs: ArrayLike, costs: ArrayLike) -> None:
        """Change the costs of these arcs. Every setter's time follows the number of changes."""
        self._set(Kind.COST, as_indices(arcs, "arcs"), costs, "costs")

    def set_capacities(self, arcs: ArrayLike, capacities: ArrayLike) -> None:
        """Change the capacities of these arcs; inf is no limit."""
        self._set(Kind.CAPACITY, as_indices(arcs, "arcs"), capacities, "capacities")

    def set_lowers(self, arcs: ArrayLike, lowers: ArrayLike) -> None:
        """Change the lower bounds of these arcs."""
        self._set(Kind.LOWER, as_indices(arcs, "arcs"), lowers, "lowers")

    def set_supplies(self, nodes: ArrayLike, supplies: ArrayLike) -> None:
        """Change the supplies of these nodes."""
        self._set(Kind.SUPPLY, as_indices(nodes, "nodes"), supplies, "supplies")

    def add_nodes(self, supplies: ArrayLike) -> range:
        """Add a node for each supply, and return their numbers."""
        return self._add_nodes(np.size(supplies), supplies)

    def add_arcs(
        self,
        tails: ArrayLike,
        heads: ArrayLike,
        capacities: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        *,
        lowers: ArrayLike | None = None,
    ) -> range:
        """Add arcs between nodes that exist, and return their numbers."""
        tails, heads = as_indices(tails, "tails"), as_indices(heads, "heads")
        count = len(tails)
        if len(heads) != count:
            raise ValueError(f"tails and heads differ in length: {count} and {len(heads)}")
        with self._lock:
            added = _next_numbers(self.arc_count, count, self._native.MAX_ARCS, "arcs")
            self._native.add_arcs(
                tails,
                heads,
                as_numbers(0 if lowers is None else lowers, count, "lowers"),
                as_numbers(math.inf if capacities is None else capacities, count, "capacities"),
                as_numbers(0 if costs is None else costs, count, "costs"),
            )
            return added

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        with self._lock:
            return self._native.count(Kind.SUPPLY)

    @property
    def arc_count(self) -> int:
        """The number of arcs."""
        with self._lock:
            return self._native.count(Kind.COST)

    @property
    def tails(self) -> Indices:
        """The start of each arc. Like the other arrays, it is a copy that cannot be written."""
        return self._read(self._native.ends, 0)

    @property
    def heads(self) -> Indices:
        """The end of each arc."""
        return self._read(self._native.ends, 1)

    @property
    def capacities(self) -> NDArray[Any]:
        """The capacity of each arc; inf for no limit."""
        return self._read(self._native.get, Kind.CAPACITY)

    @property
    def costs(self) -> NDArray[Any]:
        """The cost of a unit on each arc."""
        return self._read(self._native.get, Kind.COST)

    @property
    def supplies(self) -> NDArray[Any]:
        """The supply of each node."""
        return self._read(self._native.get, Kind.SUPPLY)

    @property
    def lowers(self) -> NDArray[Any]:
        """The lower bound of each arc."""
        return self._read(self._native.get, Kind.LOWER)

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            arguments = self.tails, self.heads, self.capacities, self.costs, self.supplies
            return partial(Network, lowers=self.lowers), arguments

    def __repr__(self) -> str:
        return f"Network(node_count={self.node_count}, arc_count={self.arc_count})"

    def _send(self, source: int, sink: int, limit: float | None, uses_costs: bool) -> Flow:
        limit = math.inf if limit is None else limit
        with self._lock:
            return Flow(self._native.send(source, sink, limit, uses_costs))

    def _set(self, kind: Kind, places: NDArray[np.int64], values: ArrayLike, name: str) -> None:
        with self._lock:
            self._native.set(kind, places, as_numbers(values, len(places), name))

    def _add_nodes(self, count: int, supplies: ArrayLike) -> range:
        with self._lock:
            added = _next_numbers(self.node_count, count, self._native.MAX_NODES, "nodes")
            self._native.add_nodes(count, as_numbers(supplies, count, "supplies"))
            return added

    def _read(self, getter: Callable[[int], NDArray[Any]], which: int) -> NDArray[Any]:
        with self._lock:
            array = getter(which)
        array.flags.writeable = False
        return array


def _next_numbers(present: int, count: int, most: int, noun: str) -> range:
    if count < 0 or present + count > most:
        raise ValueError(f"a network has 0 to {most} {noun}, not {present + count}")
    return range(present, present + count)
