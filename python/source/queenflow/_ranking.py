"""The assignments of a matrix, from the best on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Indices, as_costs, is_sparse
from ._memory import require_pairs
from ._numbers import exact_sum
from ._pairs import Pairs


def best_assignments(
    cost_matrix: ArrayLike, maximize: bool = False
) -> Iterator[tuple[Any, Indices, Indices]]:
    """Yield every assignment in the exact order of their totals, by Murty's method.

    Each is found only when it is asked for, so `itertools.islice` gives the best k. The arguments
    are those of `linear_sum_assignment`. If too many pairs are forbidden, nothing is yielded.

    Yields:
        The total, the rows of the pairs in increasing order, and their columns.

    >>> [(total, columns.tolist()) for total, _, columns in best_assignments([[4, 1], [2, 8]])]
    [(3, [1, 0]), (12, [0, 1])]
    """
    if is_sparse(cost_matrix):
        raise TypeError("cost_matrix must be dense, with inf or a mask for a forbidden pair")
    forbidden = -np.inf if maximize else np.inf
    # The copy keeps later changes to the caller's matrix out of the totals.
    costs = as_costs(cost_matrix, forbidden).copy()
    pairs = Pairs.unmasked_in(costs)
    require_pairs(costs.shape, 2 * len(pairs.allowed("cost_matrix", forbidden).rows))
    return _in_order(_native.Ranking(pairs.shape, pairs.least_costs(bool(maximize))), costs)


def _in_order(
    ranking: _native.Ranking, costs: NDArray[Any]
) -> Iterator[tuple[Any, Indices, Indices]]:
    while (pairs := ranking.next()) is not None:
        rows, columns = pairs
        yield exact_sum(costs[rows, columns]), rows, columns
