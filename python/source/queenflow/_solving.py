"""Solves a problem in whole units, and words the ways in which it can fail."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Doubles, Indices
from ._errors import InfeasibleError, PrecisionError, UnboundedError
from ._flows import Optimum
from ._memory import require_network
from ._numbers import Numbers, finite, largest
from ._problem import Problem
from ._units import LONGEST_COST, Unit, amount_units, cost_units
from ._wording import listed, shortage, shown

_PAST_128_BITS = 2**127
# The engines add up a capacity for each arc, within this many bits.
_SUM_BITS = 124
# Adding up a few thousand doubles leaves no more than this share of them in doubt.
_ROUNDING = 2.0**-40


class Solver:
    """Keeps a network in whole units between solves, so that each can go on from the last."""

    native: _native.Solver
    amounts: Unit
    prices: Unit

    def __init__(self) -> None:
        # For each arc and node that `native` holds, whether it has changed since. A change of
        # an open arc's cost is marked apart, as it is much quicker to load.
        self._is_stale: dict[str, NDArray[np.bool_]] = {}

    def note_change(self, kind: str, places: Indices) -> None:
        if (is_stale := self._is_stale.get(kind)) is not None:
            are_held = places.max(initial=0) < len(is_stale)
            is_stale[places if are_held else places[places < len(is_stale)]] = True

    def solve(self, problem: Problem) -> Optimum:
        """Solve a problem that differs from the last only by additions and noted changes.

        Where floats leave no optimum, they are read the other way: see `amount_units`.
        """
        readings = amount_units(list(problem.amounts().values())), cost_units(problem.costs)
        units, failures = [next(reading) for reading in readings], []
        while True:
            try:
                self._load(problem, *units)
                return self._ask(problem)
            except (PrecisionError, InfeasibleError, UnboundedError) as failure:
                failures.append(failure)
                side = isinstance(failure, UnboundedError)
                if not getattr(failure, "_is_narrow", True):
                    break
                if (unit := next(readings[side], None)) is None:
                    break
                units[side] = unit
        # The reading that got furthest has most to say.
        stages = [PrecisionError, InfeasibleError, UnboundedError]
        raise max(failures, key=lambda failure: stages.index(type(failure)))

    def _load(self, problem: Problem, amounts: Unit, prices: Unit) -> None:
        # A load that fails or is interrupted leaves nothing to go on from.
        is_stale, self._is_stale = self._is_stale, {}
        if not is_stale or (amounts, prices) != (self.amounts, self.prices):
            self.native, self.amounts, self.prices = _native.Solver(), amounts, prices
            self._has_long_costs, self._least_ignored, is_stale = False, math.inf, {}
        counts = {"node": len(problem.supplies), "arc": len(problem.tails)}
        if any(len(is_stale.get(kind, ())) != count for kind, count in counts.items()):
            require_network(*counts.values())
        nodes, arcs = (_to_load(is_stale.get(kind), count) for kind, count in counts.items())
        self.native.put_nodes(nodes, self._required(problem, problem.supplies[nodes]))
        some = arcs if is_stale else slice(None)
        try:
            self.native.put_arcs(
                arcs,
                (problem.tails[some], problem.heads[some]),
                self._required(problem, problem.lowers[some]),
                self._upper(problem, problem.capacities[some]),
                self._costs(problem.costs[some]),
            )
            if is_stale and len(arcs := np.flatnonzero(is_stale["cost"])):
                self.native.put_costs(arcs, self._costs(problem.costs[arcs]))
        except OverflowError:
            raise self._too_far_apart(problem) from None
        counts["cost"] = counts["arc"]
        self._is_stale = {kind: np.zeros(count, bool) for kind, count in counts.items()}

    def _required(self, problem: Problem, amounts: Numbers) -> Any:
        counts = self.amounts.count(amounts)
        if counts.dtype.kind != "i" and largest(counts) >= _PAST_128_BITS:
            raise self._too_far_apart(problem)
        return _for_native(counts)

    def _upper(self, problem: Problem, limits: Numbers) -> Any:
        """A limit that is too long for the engines is ignored. `_ask` sees if that mattered."""
        counts = self.amounts.count(limits)
        if counts.dtype.kind != "i":
            vast = 2 ** (_SUM_BITS - len(problem.tails).bit_length())
            if counts.dtype == object and self.amounts.scale == 1:
                vast = _PAST_128_BITS
            if largest(counts) >= vast:
                self._least_ignored = min(self._least_ignored, vast)
                counts = np.where(counts < float(vast), counts, math.inf)
        return _for_native(counts)

    def _costs(self, costs: Numbers) -> Any:
        if costs.dtype.kind != "i" or self.prices.scale != 1:
            is_binary = costs.dtype.kind == "f" and not self.prices.is_printed
            longest = LONGEST_COST if is_binary else _PAST_128_BITS
            self._has_long_costs |= Fraction(largest(costs)) * self.prices.scale >= longest
        if self._has_long_costs:
            return np.where(costs == math.inf, math.inf, 0)
        return _for_native(self.prices.count(costs))

    def _doubles(self, problem: Problem) -> Doubles | None:
        """The costs, if the library had better have them as doubles."""
        is_binary = problem.costs.dtype.kind == "f" and not self.prices.is_printed
        # With no earlier answer to go on from, stretches of 64 bits beat one solve in 128.
        is_faster = bool(problem.ends) and is_binary and self.prices.scale > 1
        if not problem.uses_costs or not (self._has_long_costs or is_faster):
            return None
        costs = np.where(problem.is_closed(), 0, problem.costs)
        doubles = costs.astype(np.float64)
        if not is_binary and (self.prices.is_printed or doubles.tolist() != costs.tolist()):
            raise PrecisionError(
                "the costs are not all floats, and in their common unit they need more than "
                f"128 bits: costs[{abs(costs).argmax()}] is {shown(largest(costs))}"
            )
        return doubles

    def _ask(self, problem: Problem) -> Optimum:
        doubles = self._doubles(problem)
        try:
            if problem.ends is None:
                outcome = self.native.solve(doubles)
            else:
                limit = (
                    math.inf if problem.limit is None else self._upper(problem, problem.limit)[0]
                )
                most = None if limit in (None, math.inf) else int(limit)
                outcome = self.native.send(problem.ends, most, problem.uses_costs, doubles)
        except OverflowError:
            raise self._too_far_apart(problem) from None
        if outcome.status == "infeasible":
            raise _infeasible(problem, outcome, self.amounts)
        prices = self.prices if problem.uses_costs else Unit()
        optimum = Optimum(problem, outcome, self.amounts, prices, doubles is not None)
        if self._least_ignored < math.inf and self._leans_on_ignored(problem, outcome):
            raise self._too_far_apart(problem)
        if outcome.status != "optimal":
            raise _unbounded(problem, outcome, optimum)
        return optimum

    def _leans_on_ignored(self, problem: Problem, outcome: _native.Outcome) -> bool:
        if outcome.status == "optimal":
            return bool(max(largest(outcome.flows()), outcome.amount) >= self._least_ignored)
        limits = problem.capacities[outcome.members()]
        is_limited = outcome.status == "unlimited" and problem.limit is not None
        return is_limited or bool(finite(limits).size)

    def _too_far_apart(self, problem: Problem) -> PrecisionError:
        if self.amounts.scale == 1:
            return PrecisionError("the flows need more than 128 bits; no limit is written as inf")
        sizes = {name: abs(amounts) for name, amounts in problem.amounts().items()}
        places = [
            (size[index], name, index)
            for name, size in sizes.items()
            if (counted := np.flatnonzero((size > 0) & (size < math.inf))).size
            for index in counted[[size[counted].argmin(), size[counted].argmax()]].tolist()
        ]
        least, most = (
            f"{_place(problem, name, index)} is {shown(size)}"
            for size, name, index in (min(places), max(places))
        )
        return PrecisionError(
            f"the flows cannot be exact in 128 bits, since in size {least} and {most}; "
            "round the amounts"
        )


def _to_load(is_stale: NDArray[np.bool_] | None, count: int) -> Indices:
    if is_stale is None:
        return np.arange(count)
    return np.concatenate([np.flatnonzero(is_stale), np.arange(len(is_stale), count)])


def _for_native(counts: Numbers) -> Any:
    if counts.dtype != object:
        return counts
    return [None if count == math.inf else count for count in counts]


def _place(problem: Problem, name: str, index: int) -> str:
    if name in ("lowers", "capacities") and index >= problem.arc_count:
        name, index = "supplies", index - problem.arc_count
    return name if name == "limit" else f"{name}[{index}]"


def _is_narrow(gap: Any, *terms: Numbers) -> bool:
    total = sum(Fraction(largest(numbers)) * len(numbers) for numbers in terms)
    return bool(abs(gap) <= total * Fraction(_ROUNDING))


def _infeasible(problem: Problem, cut: _native.Outcome, unit: Unit) -> InfeasibleError:
    is_inside = np.zeros(len(problem.supplies), bool)
    is_inside[cut.members()] = True
    gap, limit = cut.amount - cut.limit, cut.limit
    if problem.at_most and is_inside[-1]:
        is_inside, gap = ~is_inside, -gap
    # What is too much must leave, and what is too little must enter.
    crossing = is_inside[problem.tails].astype(np.int8) - is_inside[problem.heads]
    direction = 1 if gap > 0 else -1
    is_full = crossing == direction
    is_bound: NDArray[np.bool_] = is_full | (crossing != 0) & (problem.lowers != 0)
    bounds = problem.capacities[is_full], problem.lowers[is_bound]
    nodes, arcs = np.flatnonzero(is_inside), np.flatnonzero(is_bound[: problem.arc_count])
    if problem.at_most:
        open_arcs = arcs[~problem.is_closed()[arcs]]
        full, least = open_arcs[is_full[open_arcs]], open_arcs[~is_full[open_arcs]]
        totals = [
            sum(map(int, unit.count(amounts).tolist()))
            for amounts in (problem.capacities[full], problem.lowers[least])
        ]
        limit = direction * (totals[0] - totals[1])

    supply, allowed = unit.restore_one(limit + gap), unit.restore_one(limit)
    if len(nodes) < problem.node_count:
        reason = shortage(listed("node", nodes), supply, allowed, gap > 0, listed("arc", arcs))
    else:
        reason, larger = (
            f"the supplies add up to {shown(supply)}, not 0",
            "supply" if gap > 0 else "demand",
        )
        if not problem.at_most and not problem.ends:
            reason += f'; at_most="{larger}" takes each {larger} as an upper limit'
    error = InfeasibleError(reason, nodes, supply, allowed, arcs)
    error._is_narrow = unit.scale > 1 and _is_narrow(
        Fraction(gap) / unit.scale, problem.supplies[nodes], *bounds
    )
    return error


def _unbounded(problem: Problem, outcome: _native.Outcome, optimum: Optimum) -> UnboundedError:
    arcs = np.asarray(outcome.members())
    way = listed("arc", arcs)
    if outcome.status == "unlimited":
        return UnboundedError(f"the path of {way} to the sink has no limit", arcs)
    count = optimum.price_count(outcome.cost)
    cost = optimum.prices.restore_one(count)
    reason = f"the cycle of {way} has no limit, and costs {shown(cost, digits=15)} a unit"
    error = UnboundedError(reason, arcs, cost)
    error._is_narrow = optimum.prices.scale > 1 and _is_narrow(
        Fraction(count) / optimum.prices.scale, problem.costs[arcs]
    )
    return error
