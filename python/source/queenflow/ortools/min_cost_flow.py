"""OR-Tools' module `ortools.graph.python.min_cost_flow`."""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._changes import check_indices
from .._errors import InfeasibleError
from .._flows import Flow
from .._memory import require_memory
from .._network import Network
from ._graph import NODES, Graph, StatusEnum, as_integer, as_integers


class SimpleMinCostFlow(Graph):
    """Min-cost flow in whole numbers, with the methods of OR-Tools' class."""

    class Status(StatusEnum):
        """No sum overflows here, so BAD_CAPACITY_RANGE means a negative capacity."""

        NOT_SOLVED = 0
        OPTIMAL = 1
        FEASIBLE = 2
        INFEASIBLE = 3
        UNBALANCED = 4
        BAD_RESULT = 5
        BAD_COST_RANGE = 6
        BAD_CAPACITY_RANGE = 7

    NOT_SOLVED, OPTIMAL, FEASIBLE, INFEASIBLE, UNBALANCED = list(Status)[:5]
    BAD_RESULT, BAD_COST_RANGE, BAD_CAPACITY_RANGE = list(Status)[5:]

    def __init__(self) -> None:
        super().__init__()
        self._supplies = array("q")
        self._cost = 0
        # Or the network that was infeasible, until its largest flow is asked for.
        self._amount: int | Network = 0

    def add_arc_with_capacity_and_unit_cost(
        self, tail: int, head: int, capacity: int, unit_cost: int
    ) -> int:
        """Add an arc, and return its number."""
        return self._add_arc(tail, head, capacity, unit_cost)

    def add_arcs_with_capacity_and_unit_cost(
        self, tails: ArrayLike, heads: ArrayLike, capacities: ArrayLike, unit_costs: ArrayLike
    ) -> Any:
        """Add arcs from arrays that broadcast, and return their numbers."""
        return self._add_arcs(tails, heads, capacities, unit_costs)

    def set_arc_capacities(self, arcs: ArrayLike, capacities: ArrayLike) -> None:
        """Change the capacities of these arcs."""
        self._set_capacities(arcs, capacities)

    def set_node_supply(self, node: int, supply: int) -> None:
        """Set what a node supplies; negative for a demand."""
        node, supply = as_integer(node, "node", NODES), as_integer(supply, "supply")
        self._add_nodes_up_to(node + 1)
        self._supplies[node] = supply

    def set_nodes_supplies(self, nodes: ArrayLike, supplies: ArrayLike) -> None:
        """Set what each of these nodes supplies."""
        places, amounts = np.broadcast_arrays(
            as_integers(nodes, "nodes", NODES), as_integers(supplies, "supplies")
        )
        self._add_nodes_up_to(int(places.max(initial=-1)) + 1)
        np.frombuffer(self._supplies, np.int64)[places] = amounts

    def supply(self, node: int) -> int:
        """What the node supplies."""
        if not 0 <= node < self._node_count:
            check_indices(np.array(node), "node", "node", range(self._node_count))
        return self._supplies[node] if node < len(self._supplies) else 0

    def unit_cost(self, arc: int) -> int:
        """What each unit on the arc costs."""
        return self._record(arc)[3]

    def solve(self) -> Status:
        """Meet every supply and demand at the least cost."""
        if (network := self._start()) is None:
            return self.BAD_CAPACITY_RANGE
        amounts = network.supplies[network.supplies != 0].tolist()
        if sum(amounts):
            return self.UNBALANCED
        try:
            return self._finish(network.solve(), sum(map(abs, amounts)) // 2)
        except InfeasibleError:
            self._amount = network
            return self.INFEASIBLE

    def solve_max_flow_with_min_cost(self) -> Status:
        """Send as much of the supplies to the demands as possible, at the least cost."""
        if (network := self._start()) is None:
            return self.BAD_CAPACITY_RANGE
        flow = network.min_cost_max_flow(*_add_terminals(network))
        return self._finish(flow, int(flow.value))

    def optimal_cost(self) -> int:
        """The cost of the last solve's flow; 0 if it found none."""
        return self._cost

    def maximum_flow(self) -> int:
        """The amount that the last solve sent, or could have sent if it was infeasible."""
        if isinstance(self._amount, Network):
            network = self._amount.copy()
            self._amount = int(network.max_flow(*_add_terminals(network)).value)
        return self._amount

    def _add_nodes_up_to(self, count: int) -> None:
        if count > len(self._supplies):
            size = (count - len(self._supplies)) * self._supplies.itemsize
            require_memory(2 * size)
            self._supplies.frombytes(bytes(size))
            self._node_count = max(self._node_count, count)

    def _start(self) -> Network | None:
        self._cost, self._amount, self._flows = 0, 0, None
        self._add_nodes_up_to(self._node_count)
        tails, heads, capacities, costs = map(
            self._field, ("tail", "head", "capacity", "unit_cost")
        )
        if capacities.min(initial=0) < 0:
            return None
        return Network(tails, heads, capacities, costs, np.array(self._supplies))

    def _finish(self, flow: Flow, amount: int) -> Status:
        self._cost, self._amount = int(flow.cost), amount
        self._flows = flow.flows[: self._arc_count]
        return self.OPTIMAL


def _add_terminals(network: Network) -> range:
    """Turn the supplies into arcs from a new source, and the demands into arcs to a new sink."""
    supplies = network.supplies
    senders, takers = np.flatnonzero(supplies > 0), np.flatnonzero(supplies < 0)
    network.set_supplies(..., 0)
    source, sink = terminals = network.add_nodes(count=2)
    network.add_arcs(source, senders, supplies[senders])
    # As unsigned numbers, even the least int64 has its opposite.
    network.add_arcs(takers, sink, (-supplies[takers]).view(np.uint64))
    return terminals
