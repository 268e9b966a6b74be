"""The weights and the result of a transport problem."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Doubles, Indices, as_doubles
from ._errors import MismatchError
from ._wording import shown

# The library's own bound on the relative difference of two totals.
TOLERANCE = 2e-6
# These show any larger difference, and none of the noise of single precision.
_DIGITS = 7


@dataclass(frozen=True, eq=False, repr=False)
class Transport:
    """An optimal plan: `amounts[k]` goes from source `rows[k]` to target `columns[k]`.

    Attributes:
        rows: The source of each move, in increasing order.
        columns: Its target.
        amounts: The weight that it carries. There are fewer moves than points.
        cost: The sum of amount times distance.
        u: A potential for each source.
        v: A potential for each target. Up to their rounding, `u[i] + v[j]` is at most the distance
            of the pair, and equal to it on the plan. That proves the plan optimal.
    """

    rows: Indices
    columns: Indices
    amounts: Doubles
    cost: float
    u: Doubles
    v: Doubles

    @property
    def plan(self) -> Any:
        """The plan as a `scipy.sparse.coo_array`. Only this needs SciPy."""
        from scipy.sparse import coo_array

        shape = len(self.u), len(self.v)
        return coo_array((self.amounts, (self.rows, self.columns)), shape=shape)

    def __repr__(self) -> str:
        sizes = f"sources={len(self.u)}, targets={len(self.v)}, moves={len(self.rows)}"
        return f"Transport(cost={self.cost}, {sizes})"


def as_weights(weights: ArrayLike | None, count: int, name: str) -> Doubles:
    """`count` weights; equal ones that add up to 1 for None or an empty array."""
    array = as_doubles([] if weights is None else weights, name)
    if array.shape == (0,):
        return np.full(count, 1 / max(count, 1))
    if array.shape != (count,):
        raise MismatchError(f"Dimension mismatch: {name} has shape {array.shape}, not ({count},)")
    is_valid = (array >= 0) & (array < np.inf)
    if not is_valid.all():
        index = is_valid.argmin()
        raise ValueError(
            f"{name}[{index}] is {shown(array[index])}; weights are finite and not negative"
        )
    return array


def check_totals(a: Doubles, b: Doubles, way_on: str) -> None:
    supply, demand = float(a.sum()), float(b.sum())
    if abs(supply - demand) > TOLERANCE * max(supply, demand):
        raise unequal_totals(supply, demand, way_on)


def unequal_totals(supply: float, demand: float, way_on: str) -> MismatchError:
    totals = f"{shown(supply, _DIGITS)} and {shown(demand, _DIGITS)}"
    return MismatchError(
        f"a and b must have the same sum, not {totals}; divide each by its sum, or {way_on}"
    )
