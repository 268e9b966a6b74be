"""Transport on a dense or sparse matrix, and the forms that POT gives to its answer."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import EXACT_IN_DOUBLES, as_doubles, as_rounded_costs, is_sparse
from ._errors import InfeasibleError
from ._network import Network
from ._numbers import rounded
from ._pairs import Pairs
from ._plans import Transport, as_weights, check_totals, unequal_totals
from ._wording import listed, shown

# Weights become about this many binary digits of their total, as in the library.
_WEIGHT_BITS = 60
# Forbidden pairs may strand this many roundings of the total weight.
_ROUNDINGS = 16
_WAY_ON = "pass check_marginals=False to scale b to the sum of a"


class MatrixProblem:
    """Checked weights and costs."""

    needs_gradients = False

    def __init__(self, a: Any, b: Any, costs: Any, check: bool) -> None:
        if is_sparse(costs):
            costs = Pairs.stored_in(costs, "M")
        self.costs: Any = costs if isinstance(costs, Pairs) else as_rounded_costs(costs)
        if len(self.costs.shape) != 2:
            raise ValueError(f"M must have two dimensions, not {len(self.costs.shape)}")
        self.a = as_weights(a, self.costs.shape[0], "a")
        self.b = as_weights(b, self.costs.shape[1], "b")
        if not check and self.b.any():
            self.b = self.b * (self.a.sum() / self.b.sum())
        check_totals(self.a, self.b, _WAY_ON)
        given = [side for side in (a, b) if isinstance(side, np.ndarray) and side.size]
        self.are_whole = check and [side.dtype.kind in "iu" for side in given] == [True, True]
        if self.are_whole:
            supply, demand = (sum(side.tolist()) for side in given)
            if supply != demand:
                raise unequal_totals(supply, demand, _WAY_ON)
        is_single = any(side.dtype.char in "ef" for side in given)
        self.floats = np.finfo(np.float32 if is_single else np.float64)
        # As in POT, weights in lists take the type of the costs.
        if not given:
            given = [costs.costs] if isinstance(costs, Pairs) else [costs]
        self.types: list[np.dtype[Any]] = [
            array.dtype for array in given if isinstance(array, np.ndarray)
        ]

    def solve(self, with_potentials: bool) -> Transport:
        if isinstance(self.costs, Pairs):
            costs = as_doubles(self.costs.costs, "M")
            return self._solve_on(self.costs._replace(costs=costs).allowed("M"))
        plan = _native.transport_matrix(self.a, self.b, self.costs, with_potentials)
        if len(plan) > 2:
            return Transport(*plan)
        self._refuse_shortage(*plan)
        return self._solve_on(Pairs.where(self.costs < np.inf, self.costs))

    def cost(self, moved: Transport) -> Any:
        return moved.cost

    def plan(self, moved: Transport) -> Any:
        if isinstance(self.costs, Pairs):
            from scipy.sparse import coo_array

            places = moved.rows, moved.columns
            return coo_array((moved.amounts.astype(self._dtype()), places), self.costs.shape)
        plan = np.zeros(self.costs.shape, self._dtype())
        plan[moved.rows, moved.columns] = moved.amounts
        return plan

    def log(self, moved: Transport, center_dual: bool) -> dict[str, Any]:
        shift = 0.0
        if center_dual and self.a.any():
            shift = (self.b @ moved.v - self.a @ moved.u) / (self.a.sum() + self.b.sum())
        u, v = self.potentials(moved.u + shift), self.potentials(moved.v - shift)
        return {"cost": moved.cost, "u": u, "v": v, "warning": None, "result_code": 1}

    def potentials(self, side: NDArray[Any]) -> Any:
        return side.astype(self._dtype() if self._dtype().kind == "f" else np.float64)

    def _dtype(self) -> np.dtype[Any]:
        """POT gives a plan the type of the first weights. Here it does so if nothing is cut off."""
        is_whole = self.are_whole and self.a.sum() < EXACT_IN_DOUBLES
        if self.types and (self.types[0].kind == "f" or is_whole):
            return self.types[0]
        return np.dtype(np.float64)

    def _slack(self) -> float:
        """The weight that may stay behind, because rounding made it too much."""
        return 0 if self.are_whole else self.a.sum() * _ROUNDINGS * float(self.floats.eps)

    def _refuse_shortage(self, rows: NDArray[Any], columns: NDArray[Any]) -> None:
        """One of these sides can be paired only with the other. Raise unless they just balance."""
        demand = math.fsum(self.b[columns]) * (self.a.sum() / self.b.sum())
        sides = [
            (math.fsum(self.a[rows]), listed("row", rows)),
            (demand, listed("column", columns)),
        ]
        (less, partners), (more, crowded) = sorted(sides)
        if more - less > self._slack():
            more, less = (shown(weight, self.floats.precision) for weight in (more, less))
            raise InfeasibleError(
                f"cost matrix is infeasible: M pairs {crowded}, of weight {more}, "
                f"only with {partners}, of weight {less}"
            )

    def _solve_on(self, pairs: Pairs) -> Transport:
        """The cheapest largest flow from a node before the rows to one after the columns."""
        (n, m), rows, columns, costs = pairs
        total = self.a.sum()
        shift = _WEIGHT_BITS - math.frexp(total)[1]
        demands = self.b * (total / self.b.sum()) if total else self.b
        supplies, demands = (np.rint(np.ldexp(side, shift)) for side in (self.a, demands))
        network = Network(rows, n + columns, costs=costs, node_count=n + m + 2)
        network.add_arcs(n + m, np.arange(n), capacities=supplies)
        network.add_arcs(n + np.arange(m), n + m + 1, capacities=demands)
        flow = network.min_cost_max_flow(n + m, n + m + 1)
        movable = math.ldexp(flow.value, -shift)
        if movable < total - self._slack():
            reached = np.asarray(flow.source_side)[:-1]
            self._refuse_shortage(reached[reached < n], reached[reached >= n] - n)
        used = np.flatnonzero(flow.flows[: len(rows)])
        potentials = flow.potentials.astype(np.float64)
        amounts = np.ldexp(flow.flows[used].astype(np.float64), -shift)
        cost = rounded(flow.exact_cost, Fraction(2) ** shift)
        u, v = -potentials[:n], potentials[n : n + m]
        return Transport(rows[used], columns[used], amounts, cost, u, v)
