"""OR-Tools' module `ortools.graph.python.max_flow`."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import LARGEST_INT64
from .._network import Network
from ._graph import Graph, StatusEnum, as_integer


class SimpleMaxFlow(Graph):
    """A largest flow between two nodes, with the methods of OR-Tools' class."""

    class Status(StatusEnum):
        """POSSIBLE_OVERFLOW says that the flow passes int64. It is exact all the same."""

        OPTIMAL = 0
        POSSIBLE_OVERFLOW = 1
        BAD_INPUT = 2
        BAD_RESULT = 3

    OPTIMAL, POSSIBLE_OVERFLOW, BAD_INPUT, BAD_RESULT = Status

    def __init__(self) -> None:
        super().__init__()
        self._value = 0
        self._source_side: Any = None
        self._solved: tuple[Network, int, int] | None = None

    def add_arc_with_capacity(self, tail: int, head: int, capacity: int) -> int:
        """Add an arc, and return its number."""
        return self._add_arc(tail, head, capacity, 0)

    def add_arcs_with_capacity(
        self, tails: ArrayLike, heads: ArrayLike, capacities: ArrayLike
    ) -> Any:
        """Add arcs from arrays that broadcast, and return their numbers."""
        return self._add_arcs(tails, heads, capacities, 0)

    def set_arcs_capacity(self, arcs: ArrayLike, capacities: ArrayLike) -> None:
        """Change the capacities of these arcs."""
        self._set_capacities(arcs, capacities)

    def solve(self, source: int, sink: int) -> Status:
        """Find a largest flow. BAD_INPUT is for equal or negative nodes, or a negative capacity."""
        source, sink = as_integer(source, "source"), as_integer(sink, "sink")
        self._value, self._flows, self._source_side, self._solved = 0, None, None, None
        capacities = self._field("capacity")
        if source == sink or min(source, sink, capacities.min(initial=0)) < 0:
            return self.BAD_INPUT
        if max(source, sink) >= self._node_count:
            self._flows = np.zeros(self._arc_count, np.int64)
            return self.OPTIMAL
        ends = self._field("tail"), self._field("head")
        network = Network(*ends, capacities, node_count=self._node_count)
        flow = network.max_flow(source, sink)
        self._value, self._flows, self._source_side = int(flow.value), flow.flows, flow.source_side
        self._solved = network, source, sink
        return self.OPTIMAL if flow.value <= LARGEST_INT64 else self.POSSIBLE_OVERFLOW

    def optimal_flow(self) -> int:
        """The amount that the last solve sent."""
        return self._value

    def get_source_side_min_cut(self) -> list[int]:
        """The nodes to which the source could send more, in increasing order."""
        return [] if self._source_side is None else list(self._source_side.tolist())

    def get_sink_side_min_cut(self) -> list[int]:
        """The nodes that could send more to the sink, in increasing order."""
        if self._solved is None or self._flows is None:
            return []
        network, source, sink = self._solved
        # The residual network, backwards. Nothing gets through it, so this is a mere search.
        backwards = Network(
            network.heads,
            network.tails,
            network.capacities - self._flows,
            node_count=network.node_count,
        )
        backwards.add_arcs(network.tails, network.heads, self._flows)
        return list(np.asarray(backwards.max_flow(sink, source).source_side).tolist())
