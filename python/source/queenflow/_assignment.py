"""Assignment, with the calls of SciPy and lap."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Indices, as_costs, mask_of, stored_costs
from ._errors import InfeasibleError
from ._numbers import exact_sum
from ._pairs import Pairs, partners, with_rest_paired
from ._sparse import largest_matching

Partners: TypeAlias = NDArray[np.int32]


def assign_unmasked(matrix: ArrayLike, maximize: bool) -> tuple[Indices, Indices]:
    """For long integers, which have no infinity to put under a mask."""
    return Pairs.unmasked_in(matrix).match(maximize, failure="cost matrix is infeasible")


def assign_partly(matrix: ArrayLike, maximize: bool) -> tuple[Indices, Indices]:
    costs, mask = stored_costs(matrix), mask_of(matrix)
    is_allowed = np.isfinite(costs) if mask is None else np.isfinite(costs) & ~mask
    if costs.ndim != 2 or is_allowed.all():
        return _native.linear_sum_assignment(costs, maximize)
    # The matrix engine is the faster. It serves if all who have a partner to choose can get one.
    rows, columns = np.flatnonzero(is_allowed.any(1)), np.flatnonzero(is_allowed.any(0))
    if costs.dtype.kind == "f":
        filled = np.where(is_allowed, costs, -np.inf if maximize else np.inf)
        try:
            pairs = _native.linear_sum_assignment(filled[rows][:, columns], maximize)
            return rows[pairs[0]], columns[pairs[1]]
        except InfeasibleError:
            pass
    return Pairs.where(is_allowed, costs).match(maximize, partial=True)


@overload
def linear_sum_assignment_batch(
    cost_matrices: NDArray[Any], maximize: bool = False
) -> tuple[Indices, Indices]: ...
@overload
def linear_sum_assignment_batch(
    cost_matrices: Iterable[ArrayLike], maximize: bool = False
) -> tuple[list[Indices], list[Indices]]: ...
def linear_sum_assignment_batch(
    cost_matrices: Iterable[ArrayLike], maximize: bool = False
) -> tuple[Indices, Indices] | tuple[list[Indices], list[Indices]]:
    """Solve many assignment problems, on all cores.

    Args:
        cost_matrices: An array of shape (count, rows, columns), or matrices of any shapes.
        maximize: Seek the largest totals instead.

    Returns:
        `rows` and `columns`, where `rows[k], columns[k]` is an optimal assignment of matrix k.
        They are arrays of two dimensions for an array, and otherwise lists.

    Raises:
        ValueError: As `linear_sum_assignment`. The message names the first matrix at fault.

    >>> rows, columns = linear_sum_assignment_batch(np.array([np.eye(2), -np.eye(2)]))
    >>> columns.tolist()
    [[1, 0], [0, 1]]
    """
    forbidden = -np.inf if maximize else np.inf
    if isinstance(cost_matrices, np.ndarray):
        if cost_matrices.ndim != 3:
            raise ValueError(f"expected a stack (3-D array), got a {cost_matrices.ndim} array")
        shape = len(cost_matrices), min(cost_matrices.shape[1:])
        stacks = [as_costs(cost_matrices, forbidden)] if cost_matrices.size else []
        rows, columns = _native.assign_each(stacks, bool(maximize))
        return rows.reshape(shape), columns.reshape(shape)
    matrices = [m if isinstance(m, np.ndarray) else as_costs(m, forbidden) for m in cost_matrices]
    bounds = [0]
    for index, matrix in enumerate(matrices):
        if matrix.ndim != 2:
            raise ValueError(f"matrix {index}: expected 2 dimensions, got {matrix.ndim}")
        bounds.append(bounds[-1] + min(matrix.shape))
    rows, columns = _native.assign_each(matrices, bool(maximize))
    parts = list(map(slice, bounds, bounds[1:]))
    return [rows[part] for part in parts], [columns[part] for part in parts]


@overload
def lapjv(
    cost: ArrayLike,
    extend_cost: bool = False,
    cost_limit: float = math.inf,
    return_cost: Literal[True] = True,
) -> tuple[float, Partners, Partners]: ...
@overload
def lapjv(
    cost: ArrayLike,
    extend_cost: bool = False,
    cost_limit: float = math.inf,
    *,
    return_cost: Literal[False],
) -> tuple[Partners, Partners]: ...
def lapjv(
    cost: ArrayLike,
    extend_cost: bool = False,
    cost_limit: float = math.inf,
    return_cost: bool = True,
) -> tuple[float, Partners, Partners] | tuple[Partners, Partners]:
    """Solve an assignment problem, as `lap.lapjv` does.

    Args:
        cost: The cost of each pair. A masked pair is never made.
        extend_cost: Allow a matrix that is not square.
        cost_limit: Leave rows and columns unpaired where that is cheaper, at this cost for each
            pair that is not made. No pair then costs more, and one may cost as much.
        return_cost: Whether the total comes first in the result.

    Returns:
        The total cost of the pairs, the column `x[i]` of each row and the row `y[j]` of each
        column, with -1 for none. If pairs of infinite cost cannot be avoided, as few as possible
        are made, and the total is infinite.

    >>> total, x, y = lapjv([[0.1, 0.7, 0.9], [0.2, 0.95, 0.9]], extend_cost=True, cost_limit=0.5)
    >>> total, x.tolist(), y.tolist()
    (0.1, [0, -1], [0, -1, -1])
    """
    is_plain = type(cost) is np.ndarray and cost.dtype == np.float64
    matrix: Any = cost if is_plain else _as_lap_takes(cost)
    if matrix.ndim != 2:
        raise ValueError("2-dimensional array expected")
    if matrix.shape[0] != matrix.shape[1] and not extend_cost:
        raise ValueError("Square cost array expected. For another shape, pass extend_cost=True.")
    if not cost_limit > -math.inf:
        raise ValueError(f"cost_limit is {cost_limit}")
    try:
        result = _native.assign_within(matrix, cost_limit)
    except InfeasibleError:
        if mask_of(cost) is not None:
            raise
        x, y = with_rest_paired(*partners(matrix.shape, *assign_partly(matrix, False)))
        result = math.inf, x, y
    if cost_limit < math.inf and (matrix == cost_limit).any():
        result = _with_pairs_at(cost_limit, matrix, *result[1:])
    return result if return_cost else result[1:]


def _as_lap_takes(cost: ArrayLike) -> NDArray[Any]:
    array = np.asarray(cost)
    if not np.can_cast(array.dtype, np.float64):
        array = array.astype(np.float64)
    return as_costs(array if (mask := mask_of(cost)) is None else np.ma.array(array, mask=mask))


def _with_pairs_at(
    limit: float, matrix: NDArray[Any], x: Partners, y: Partners
) -> tuple[float, Partners, Partners]:
    """Add as many pairs as possible that cost just the limit. They neither gain nor lose."""
    rows, columns = np.flatnonzero(x < 0), np.flatnonzero(y < 0)
    left = matrix[np.ix_(rows, columns)].astype(np.float64)
    if (is_at_limit := left == limit).any():
        pairs = largest_matching(Pairs.where(is_at_limit, left))
        rows, columns = rows[pairs[0]], columns[pairs[1]]
        x[rows], y[columns] = columns, rows
    rows = np.flatnonzero(x >= 0)
    return float(exact_sum(matrix[rows, x[rows]])), x, y
