"""Optimal transport between point sets."""

from __future__ import annotations

from typing import Literal

from numpy.typing import ArrayLike

from . import _native
from ._arrays import Doubles, as_doubles
from ._plans import Transport, as_weights, check_totals


def transport(
    x: ArrayLike,
    y: ArrayLike,
    a: ArrayLike | None = None,
    b: ArrayLike | None = None,
    metric: Literal["sqeuclidean", "euclidean", "cityblock"] = "sqeuclidean",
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
        metric: The cost of moving a unit between two points, under SciPy's name.

    Raises:
        ValueError: For NaN, infinities, negative weights, and totals or shapes that differ.

    >>> moved = transport([[0, 0], [4, 0]], [[4, 3], [0, 1]], metric="euclidean")
    >>> moved.cost, moved.columns.tolist(), moved.amounts.tolist()
    (2.0, [1, 0], [0.5, 0.5])
    """
    sources, targets = _as_points(x, "x"), _as_points(y, "y")
    supplies, demands = as_weights(a, len(sources), "a"), as_weights(b, len(targets), "b")
    check_totals(supplies, demands, "scale one to the other")
    return Transport(*_native.transport_points((sources, supplies), (targets, demands), metric))


def _as_points(points: ArrayLike, name: str) -> Doubles:
    array = as_doubles(points, name)
    if array.ndim not in (1, 2) or not array.size:
        raise ValueError(f"{name} must have a row for each point, but has shape {array.shape}")
    return array.reshape(len(array), -1)
