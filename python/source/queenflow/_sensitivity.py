"""What would change an optimal flow."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import PrecisionError
from ._flows import Flow, Optimum
from ._numbers import Numbers, narrowed
from ._units import Unit


@dataclass(frozen=True, eq=False, repr=False)
class Sensitivity:
    """What would change if one number of a network did. Solving again would find the same.

    Attributes:
        flow: The optimum.
        capacity_values: For each arc, the change in cost from one more unit of capacity.
        cost_ranges: For each arc, the lowest and the highest cost at which `flow` stays optimal.
        marginal_costs: For each node, the change in cost from one more unit of its supply or
            demand; inf if no flow could meet that. A node with neither counts on the side that
            is met in full. None unless `at_most` or `supplier` says where the unit comes from.
    """

    flow: Flow
    capacity_values: NDArray[Any]
    cost_ranges: NDArray[Any]
    marginal_costs: NDArray[Any] | None

    def __repr__(self) -> str:
        binding = np.count_nonzero(self.capacity_values)
        return f"Sensitivity(cost={self.flow.cost}, binding_arcs={binding})"


def find_sensitivity(solver: _native.Solver, optimum: Optimum, supplier: int | None) -> Sensitivity:
    problem, unit = optimum.problem, optimum.amounts.scale
    arcs, nodes, hub = problem.arc_count, range(problem.node_count), problem.node_count
    transfers = [] if supplier is None else [(supplier, node) for node in nodes]
    if problem.at_most:
        transfers = [(hub, node) if problem.at_most == "supply" else (node, hub) for node in nodes]
    values, ends, marginals = _ask(solver, optimum, unit, transfers)
    lows, highs = _filled(ends[::2], -math.inf), _filled(ends[1::2], math.inf)

    # To the library a closed arc has no capacity. It would be used at any cost that a way back
    # leaves a gain on.
    closed = np.flatnonzero(problem.is_closed())
    if closed.size:
        pairs = list(
            zip(problem.tails[closed].tolist(), problem.heads[closed].tolist(), strict=True)
        )
        ways = _ask(solver, optimum, 1, [pair[::-1] for pair in pairs] + pairs)[2]
        for arc, back, along in zip(closed, ways, ways[len(closed) :], strict=False):
            values[arc] = 0
            lows[arc] = -back if back is not None and problem.capacities[arc] > 0 else -math.inf
            highs[arc] = along if along is not None and problem.lowers[arc] < 0 else math.inf

    if problem.at_most:
        for node in np.flatnonzero(problem.capacities[arcs:] > 0):
            marginals[node] = values[arcs + node]
    totals = Unit(optimum.amounts.scale * optimum.prices.scale)
    return Sensitivity(
        Flow(optimum),
        _restored(values[:arcs], totals),
        _restored(lows[:arcs] + highs[:arcs], optimum.prices).reshape(2, arcs).T,
        _restored(_filled(marginals, math.inf), totals) if transfers else None,
    )


def _ask(
    solver: _native.Solver, optimum: Optimum, unit: Any, transfers: Sequence[tuple[int, int]]
) -> tuple[list[Any], list[Any], list[Any]]:
    try:
        if unit >= 1:
            return solver.sensitivity(optimum.outcome, unit, transfers)
    except OverflowError:
        pass
    raise PrecisionError("the numbers lie too far apart for their sensitivity; round them")


def _filled(counts: list[Any], absent: float) -> list[Any]:
    return [absent if count is None else count for count in counts]


def _restored(counts: list[Any], unit: Unit) -> Numbers:
    numbers = np.array([unit.restore_one(count) for count in counts], object)
    return narrowed(numbers) if unit.scale == 1 else numbers.astype(np.float64)
