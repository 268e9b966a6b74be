"""An optimal flow in the caller's numbers."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Indices
from ._numbers import Numbers, alike, largest, narrowed, rounded
from ._problem import AtMost, Problem
from ._units import Unit

# Three terms below this add up within int64.
_SAFE_TERM = 2**61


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
        potentials: A number for each node, which proves the flow optimal. Many sets would, and
            this one depends on the solves before. For a marginal cost, call `sensitivity`.
        reduced_costs: `cost + potentials[tail] - potentials[head]` for each arc. Where it is
            positive an arc is at its lower bound, and where it is negative, at its capacity.
        source_side: The nodes on the source's side of the minimum cut nearest to it. None from
            `Network.solve`, and if the flow reached its limit.
        spare: What each node keeps of its supply, under `at_most="supply"`.
        unmet: What each node lacks of its demand, under `at_most="demand"`.
    """

    cost: float
    exact_cost: Fraction
    value: float
    flows: NDArray[Any]
    potentials: NDArray[Any]
    reduced_costs: NDArray[Any]
    source_side: Indices | None
    spare: NDArray[Any]
    unmet: NDArray[Any]

    def __init__(self, optimum: Optimum) -> None:
        self._optimum = optimum

    def __getattr__(self, name: str) -> Any:
        # Each attribute is built on first use: a restart may take less time than its arrays.
        if name not in Flow.__annotations__:
            raise AttributeError(f"'Flow' object has no attribute {name!r}")
        return vars(self).setdefault(name, getattr(self._optimum, name)())

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *Flow.__annotations__})

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Flow.__annotations__}

    def __repr__(self) -> str:
        return f"Flow(cost={self.cost}, value={self.value})"


@dataclass(frozen=True, eq=False)
class Optimum:
    """The library's outcome, with a method for each attribute of `Flow`.

    Attributes:
        problem: Only its ends, its costs and a hub's arcs are sure not to have changed since.
        had_doubles: Whether the library had the costs as doubles, and not as counts.
    """

    problem: Problem
    outcome: _native.Outcome
    amounts: Unit
    prices: Unit
    had_doubles: bool

    def price_count(self, digits: str | int) -> int:
        return int(Fraction(digits) * self.prices.scale if self.had_doubles else digits)

    def exact_cost(self) -> Fraction:
        count = self.price_count(self.outcome.cost)
        return Fraction(count) / (self.amounts.scale * self.prices.scale)

    def cost(self) -> float:
        is_whole = max(self.amounts.scale, self.prices.scale) <= 1
        return int(self.exact_cost()) if is_whole else rounded(self.exact_cost())

    def value(self) -> Any:
        return self.amounts.restore_one(self.outcome.amount)

    def flows(self) -> Numbers:
        return self.amounts.restore(self.outcome.flows()[: self.problem.arc_count])

    def potentials(self) -> Numbers:
        return self.prices.restore(self._potential_counts)

    def reduced_costs(self) -> Numbers:
        problem, arcs = self.problem, slice(self.problem.arc_count)
        is_closed = problem.is_closed()[arcs]
        costs = np.zeros(problem.arc_count, np.int64)
        if problem.uses_costs:
            costs = self.prices.count(np.where(is_closed, 0, problem.costs[arcs]))
        potentials = self._potential_counts
        if max(largest(costs), largest(potentials)) < _SAFE_TERM:
            costs, potentials = costs.astype(np.int64), potentials.astype(np.int64)
        else:
            costs = np.array([int(cost) for cost in costs.tolist()], object)
            potentials = potentials.astype(object)
        counts = costs + potentials[problem.tails[arcs]] - potentials[problem.heads[arcs]]
        reduced = self.prices.restore(narrowed(counts) if counts.dtype == object else counts)
        if is_closed.any():
            reduced = np.where(is_closed, *alike(np.array(math.inf), reduced))
        return reduced

    def source_side(self) -> Indices | None:
        return self.outcome.members()

    def spare(self) -> Numbers:
        return self._left_over("supply")

    def unmet(self) -> Numbers:
        return self._left_over("demand")

    @cached_property
    def _potential_counts(self) -> Numbers:
        counts = self.outcome.potentials()
        if self.had_doubles or isinstance(counts, list):
            digits = counts if isinstance(counts, list) else counts.tolist()
            counts = narrowed(np.array([self.price_count(each) for each in digits], object))
        if self.problem.at_most:
            # With the hub at 0, so is each node that has something left over.
            counts = narrowed(counts[:-1].astype(object) - int(counts[-1]))
        return counts

    def _left_over(self, side: AtMost) -> Numbers:
        problem = self.problem
        if problem.at_most != side:
            return self.amounts.restore(np.zeros(problem.node_count, np.int64))
        limits = self.amounts.count(problem.capacities[problem.arc_count :]).tolist()
        taken = self.outcome.flows()[problem.arc_count :].tolist()
        left = [int(limit) - flow for limit, flow in zip(limits, taken, strict=True)]
        return self.amounts.restore(narrowed(np.array(left, object)))
