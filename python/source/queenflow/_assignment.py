"""Assignment, with the calls of SciPy and lap."""

import math
import sys
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Indices, as_costs
from ._errors import InfeasibleError

Partners: TypeAlias = NDArray[np.int32]


def linear_sum_assignment(
    cost_matrix: ArrayLike, maximize: bool = False
) -> tuple[Indices, Indices]:
    """Pair each of the smaller side with one of the other, at the least total cost.

    This is `scipy.optimize.linear_sum_assignment`, with an exact answer. A contiguous matrix of
    float64, float32, int64 or int32 is read in place.

    Args:
        cost_matrix: The cost of each pair. Infinity forbids one; with `maximize`, -inf does.
        maximize: Seek the largest total instead.

    Returns:
        The rows of the pairs, in increasing order, and their columns.

    Raises:
        ValueError: For NaN, the wrong infinity, or anything but two dimensions.
        InfeasibleError: A ValueError, if too many pairs are forbidden.

    >>> costs = np.array([[4, 1, 3], [2, 0, 5], [3, 2, 2]])
    >>> rows, columns = linear_sum_assignment(costs)
    >>> columns.tolist(), int(costs[rows, columns].sum())
    ([1, 0, 2], 5)
    """
    return _native.assign(cost_matrix, bool(maximize))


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
    if isinstance(cost_matrices, np.ndarray):
        if cost_matrices.ndim != 3:
            raise ValueError(f"expected a stack (3-D array), got a {cost_matrices.ndim} array")
        shape = len(cost_matrices), min(cost_matrices.shape[1:])
        stacks = [as_costs(cost_matrices)] if cost_matrices.size else []
        rows, columns = _native.assign_each(stacks, bool(maximize))
        return rows.reshape(shape), columns.reshape(shape)
    matrices = [m if isinstance(m, np.ndarray) else as_costs(m) for m in cost_matrices]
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
        cost: The cost of each pair.
        extend_cost: Allow a matrix that is not square.
        cost_limit: Leave rows and columns unpaired where that is cheaper, at this cost for each
            pair that is not made. No pair then costs more.
        return_cost: Whether the total comes first in the result.

    Returns:
        The total cost of the pairs, the column `x[i]` of each row and the row `y[j]` of each
        column, with -1 for none. If pairs of infinite cost cannot be avoided, as few as possible
        are made, and the total is infinite.

    >>> total, x, y = lapjv([[0.1, 0.7, 0.9], [0.2, 0.95, 0.9]], extend_cost=True, cost_limit=0.5)
    >>> total, x.tolist(), y.tolist()
    (0.1, [0, -1], [0, -1, -1])
    """
    matrix = np.asarray(cost)
    if matrix.ndim != 2:
        raise ValueError("2-dimensional array expected")
    if matrix.shape[0] != matrix.shape[1] and not extend_cost:
        raise ValueError("Square cost array expected. For another shape, pass extend_cost=True.")
    if not cost_limit > -math.inf:
        raise ValueError(f"cost_limit is {cost_limit}")
    if not np.can_cast(matrix.dtype, np.float64):
        matrix = matrix.astype(np.float64)
    try:
        result = _native.assign_within(matrix, cost_limit)
    except InfeasibleError:
        result = _with_infinite_pairs(matrix)
    return result if return_cost else result[1:]


def _with_infinite_pairs(matrix: NDArray[Any]) -> tuple[float, Partners, Partners]:
    # One more pair changes the total by less than this limit, so each is worth making.
    largest = float(np.abs(matrix[np.isfinite(matrix)]).max(initial=1))
    limit = min(4 * min(matrix.shape) * largest, sys.float_info.max)
    _, x, y = _native.assign_within(matrix, limit)
    rows, columns = np.flatnonzero(x < 0), np.flatnonzero(y < 0)
    rows, columns = rows[: len(columns)], columns[: len(rows)]
    x[rows], y[columns] = columns, rows
    return math.inf, x, y
