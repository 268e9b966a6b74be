"""Optimal transport between point sets."""

from __future__ import annotations

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Doubles, as_doubles
from ._memory import require_memory
from ._plans import Transport, as_weights, check_totals

# The library refuses a larger matrix of distances.
_MOST_PAIRS = 2**28
_BYTES_PER_PAIR = 9


def transport(
    x: ArrayLike,
    y: ArrayLike,
    a: ArrayLike | None = None,
    b: ArrayLike | None = None,
    metric: Literal["sqeuclidean", "euclidean", "cityblock", "haversine"] = "sqeuclidean",
    *,
    at_most: Literal["supply", "demand"] | None = None,
) -> Transport:
    """Move the weight of the points `x` to the points `y` at the least cost.

    This is `emd(a, b, cdist(x, y, metric))` without the matrix, in memory that grows with the
    number of points. The plan is exactly optimal for the distances as doubles. Weights are scaled
    to a common total and rounded to about 2**-60 of it.

    Args:
        x: The sources, a row for each point. An array of one dimension holds points on a line.
        y: The targets.
        a: The weights of the sources; None or empty for equal weights that add up to 1.
        b: The weights of the targets. The totals must agree to two parts in a million.
        metric: The cost of moving a unit between two points, under SciPy's name. "haversine" is
            the kilometres between rows of latitude and longitude, in degrees.
        at_most: The side whose weights are only upper limits. Points then weigh 1 by default.
            Like "haversine", it builds a matrix of at most 2**28 pairs.

    Raises:
        ValueError: For NaN, infinities, negative weights, and totals or shapes that differ.

    >>> moved = transport([[0, 0], [4, 0]], [[4, 3], [0, 1]], metric="euclidean")
    >>> moved.cost, moved.columns.tolist(), moved.amounts.tolist()
    (2.0, [1, 0], [0.5, 0.5])
    """
    sources, targets = _as_points(x, "x"), _as_points(y, "y")
    if at_most not in (None, "supply", "demand"):
        raise ValueError(f'at_most must be "supply" or "demand", not {at_most!r}')
    supplies, demands = (
        np.ones(count)
        if at_most and (given is None or not np.size(given))
        else as_weights(given, count, name)
        for given, count, name in ((a, len(sources), "a"), (b, len(targets), "b"))
    )
    if at_most is None:
        larger = "supply" if supplies.sum() > demands.sum() else "demand"
        check_totals(supplies, demands, f'pass at_most="{larger}" to take each {larger} as a limit')
    pairs = len(sources) * len(targets)
    if (at_most or metric == "haversine") and pairs <= _MOST_PAIRS:
        require_memory(pairs * _BYTES_PER_PAIR)
    sides = (sources, supplies, at_most == "supply"), (targets, demands, at_most == "demand")
    return Transport(*_native.transport_points(*sides, metric))


def _as_points(points: ArrayLike, name: str) -> Doubles:
    array = as_doubles(points, name)
    if array.ndim not in (1, 2) or not array.size:
        raise ValueError(f"{name} must have a row for each point, but has shape {array.shape}")
    return array.reshape(len(array), -1)
