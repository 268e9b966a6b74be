"""Optimal transport on a cost matrix, with the calls of POT."""

import math
from fractions import Fraction
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import EXACT_IN_DOUBLES, Doubles, as_costs, as_doubles
from ._errors import InfeasibleError, MismatchError
from ._network import Network
from ._plans import Transport, as_weights, check_totals

# Weights become about this many binary digits of their total, as in the library.
_WEIGHT_BITS = 60
# The share of a sparse problem's weight that may stay behind: a few roundings of its sums.
_ROUNDING = 2.0**-48


@overload
def emd(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: ArrayLike,
    numItermax: float = ...,
    log: Literal[False] = False,
    center_dual: bool = ...,
    numThreads: int | str = ...,
    check_marginals: bool = ...,
    potentials_init: object = ...,
) -> NDArray[Any]: ...
@overload
def emd(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: ArrayLike,
    numItermax: float = ...,
    *,
    log: Literal[True],
    center_dual: bool = ...,
    numThreads: int | str = ...,
    check_marginals: bool = ...,
    potentials_init: object = ...,
) -> tuple[NDArray[Any], dict[str, Any]]: ...
def emd(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: ArrayLike,
    numItermax: float = 100000,
    log: bool = False,
    center_dual: bool = True,
    numThreads: int | str = 1,
    check_marginals: bool = True,
    potentials_init: object = None,
) -> NDArray[Any] | tuple[NDArray[Any], dict[str, Any]]:
    """Find the cheapest plan that moves the weights `a` to the weights `b`, as `ot.emd` does.

    Weights are scaled to a common total and rounded to about 2**-60 of it. The plan is exactly
    optimal for those weights and the costs as given.

    Args:
        a: The weight of each row; None or empty for equal weights that add up to 1.
        b: The weight of each column. The totals must agree to two parts in a million.
        M: The cost of moving a unit. Infinity forbids a pair. If it is a SciPy sparse matrix,
            only its stored pairs are allowed, and the plan is sparse too.
        numItermax: Ignored: there is no limit on iterations.
        log: Also return a dictionary with the "cost" and the potentials "u" and "v".
        center_dual: Shift the potentials so that `a @ u` equals `b @ v`.
        numThreads: Ignored.
        check_marginals: If False, scale `b` to the total of `a`, however far apart they are.
        potentials_init: Ignored.

    Raises:
        ValueError: For NaN, negative weights, and totals or shapes that differ.
        InfeasibleError: A ValueError, if too many pairs are forbidden.

    >>> emd([0.5, 0.5], [0.25, 0.75], [[0, 1], [1, 0]]).tolist()
    [[0.25, 0.25], [0.0, 0.5]]
    """
    problem = _Problem(a, b, M, check_marginals)
    moved = problem.solve(with_potentials=log)
    plan = problem.plan(moved)
    return (plan, problem.log(moved, center_dual)) if log else plan


def emd2(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: ArrayLike,
    processes: int = 1,
    numItermax: float = 100000,
    log: bool = False,
    return_matrix: bool = False,
    center_dual: bool = True,
    numThreads: int | str = 1,
    check_marginals: bool = True,
    potentials_init: object = None,
) -> Any:
    """Find the cost of the plan that `emd` finds, as `ot.emd2` does.

    Weights are scaled to a common total and rounded to about 2**-60 of it. The arguments are
    those of `emd`; `processes` is ignored.

    Returns:
        The cost, as a float. With `log` or `return_matrix`, the cost and the dictionary of `emd`,
        which `return_matrix` gives the plan as "G". If `b` has two dimensions, a list with the
        result for each of its columns.

    >>> emd2([], [], [[1, 3], [2, 1]])
    1.0
    """

    def result(demands: ArrayLike | None, costs: ArrayLike) -> Any:
        problem = _Problem(a, demands, costs, check_marginals)
        moved = problem.solve(with_potentials=log or return_matrix)
        if not (log or return_matrix):
            return moved.cost
        extra = {"G": problem.plan(moved)} if return_matrix else {}
        return [moved.cost, problem.log(moved, center_dual) | extra]

    if b is not None and np.ndim(b) == 2:
        costs = M if _is_sparse(M) else as_costs(M)
        return [result(column, costs) for column in np.asarray(b).T]
    return result(b, M)


def _is_sparse(costs: object) -> bool:
    return hasattr(costs, "tocoo")


class _Problem:
    """Checked weights and costs, and the forms that POT gives to their answer."""

    def __init__(self, a: ArrayLike | None, b: ArrayLike | None, costs: Any, check: bool) -> None:
        self.costs: Any = costs.tocoo() if _is_sparse(costs) else as_costs(costs)
        if self.costs.ndim != 2:
            raise ValueError(f"M must have two dimensions, not {self.costs.ndim}")
        self.a = as_weights(a, self.costs.shape[0], "a")
        self.b = as_weights(b, self.costs.shape[1], "b")
        if not check and self.b.any():
            self.b = self.b * (self.a.sum() / self.b.sum())
        check_totals(self.a, self.b)
        self.given: list[NDArray[Any]] = [x for x in (a, b) if isinstance(x, np.ndarray) and x.size]
        self.are_whole = check and [side.dtype.kind in "iu" for side in self.given] == [True, True]
        if self.are_whole:
            supply, demand = (sum(side.tolist()) for side in self.given)
            if supply != demand:
                raise MismatchError(f"a and b must have the same sum, not {supply} and {demand}")

    def solve(self, with_potentials: bool) -> Transport:
        if _is_sparse(self.costs):
            return self.solve_sparse()
        return Transport(*_native.transport_matrix(self.a, self.b, self.costs, with_potentials))

    def solve_sparse(self) -> Transport:
        """The cheapest largest flow from a node before the rows to one after the columns."""
        (n, m), costs = self.costs.shape, as_doubles(self.costs.data, "M")
        is_allowed = costs != np.inf
        rows = self.costs.row[is_allowed].astype(np.intp)
        columns = self.costs.col[is_allowed].astype(np.intp)
        total = self.a.sum()
        shift = _WEIGHT_BITS - math.frexp(total)[1]
        demands = self.b * (total / self.b.sum()) if total else self.b
        supplies, demands = (np.rint(np.ldexp(side, shift)) for side in (self.a, demands))
        network = Network(rows, n + columns, costs=costs[is_allowed], node_count=n + m + 2)
        network.add_arcs(np.full(n, n + m), np.arange(n), capacities=supplies)
        network.add_arcs(n + np.arange(m), np.full(m, n + m + 1), capacities=demands)
        flow = network.min_cost_max_flow(n + m, n + m + 1)
        if flow.value < supplies.sum() * (1 - _ROUNDING):
            movable = math.ldexp(flow.value, -shift)
            raise InfeasibleError(f"the stored pairs of M can move only {movable} of {total}")
        used = np.flatnonzero(flow.flows[: len(rows)])
        potentials = flow.potentials.astype(np.float64)
        amounts = np.ldexp(flow.flows[used].astype(np.float64), -shift)
        cost = float(flow.exact_cost / Fraction(2) ** shift)
        u, v = -potentials[:n], potentials[n : n + m]
        return Transport(rows[used], columns[used], amounts, cost, u, v)

    def dtype(self) -> np.dtype[Any]:
        """POT gives a plan the type of the first weights. Here it does so if nothing is cut off."""
        if self.given and self.given[0].dtype.kind == "f":
            return self.given[0].dtype
        if self.are_whole and self.a.sum() < EXACT_IN_DOUBLES:
            return self.given[0].dtype
        return np.dtype(np.float64)

    def plan(self, moved: Transport) -> Any:
        if _is_sparse(self.costs):
            places = moved.rows, moved.columns
            return type(self.costs)((moved.amounts.astype(self.dtype()), places), self.costs.shape)
        plan = np.zeros(self.costs.shape, self.dtype())
        plan[moved.rows, moved.columns] = moved.amounts
        return plan

    def log(self, moved: Transport, center_dual: bool) -> dict[str, Any]:
        shift = 0.0
        if center_dual and self.a.any():
            shift = (self.b @ moved.v - self.a @ moved.u) / (self.a.sum() + self.b.sum())
        dtype = self.dtype() if self.dtype().kind == "f" else np.float64
        u: Doubles = (moved.u + shift).astype(dtype)
        v: Doubles = (moved.v - shift).astype(dtype)
        return {"cost": moved.cost, "u": u, "v": v, "warning": None, "result_code": 1}
