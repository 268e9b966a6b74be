"""The allowed pairs of a matrix, and their cheapest matching."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Indices, contiguous, mask_of, stored_costs
from ._errors import InfeasibleError
from ._memory import require_pairs
from ._wording import listed, shown

_NO_MATCHING = "no full matching exists"


class Pairs(NamedTuple):
    """Pair k joins `rows[k]` with `columns[k]`, at `costs[k]`."""

    shape: tuple[int, int]
    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    costs: NDArray[Any]

    @classmethod
    def stored_in(cls, matrix: Any, name: str) -> Pairs:
        """The entries of a SciPy sparse matrix, as they are stored."""
        if matrix.ndim != 2:
            raise ValueError(f"{name} must have two dimensions, not {matrix.ndim}")
        entries = matrix.tocoo()
        rows, columns = (contiguous(side, "i8") for side in (entries.row, entries.col))
        return cls(matrix.shape, rows, columns, entries.data)

    @classmethod
    def unmasked_in(cls, matrix: ArrayLike) -> Pairs:
        costs, mask = stored_costs(matrix), mask_of(matrix)
        if costs.ndim != 2:
            raise ValueError(f"expected a matrix (2-D array), got a {costs.ndim} array")
        return cls.where(np.ones(costs.shape, bool) if mask is None else ~mask, costs)

    @classmethod
    def where(cls, is_allowed: NDArray[np.bool_], costs: NDArray[Any]) -> Pairs:
        require_pairs(costs.shape, int(np.count_nonzero(is_allowed)))
        rows, columns = (contiguous(side, "i8") for side in np.nonzero(is_allowed))
        return cls(costs.shape, rows, columns, costs[is_allowed])

    def only(self, is_kept: NDArray[np.bool_]) -> Pairs:
        if is_kept.all():
            return self
        return Pairs(self.shape, self.rows[is_kept], self.columns[is_kept], self.costs[is_kept])

    def allowed(self, name: str, forbidden: float = np.inf) -> Pairs:
        """Those of finite cost. Any cost but these and `forbidden` is an error."""
        is_finite = np.isfinite(self.costs)
        if (is_wrong := ~is_finite & (self.costs != forbidden)).any():
            pair = is_wrong.argmax()
            place = f"{name}[{self.rows[pair]}, {self.columns[pair]}]"
            raise ValueError(
                f"matrix contains invalid numeric entries: {place} is {shown(self.costs[pair])}"
            )
        return self.only(is_finite)

    def least_costs(self, maximize: bool) -> NDArray[Any]:
        return _least(self.costs, maximize)

    def match(
        self,
        maximize: bool = False,
        partial: bool = False,
        failure: str = _NO_MATCHING,
        named: Callable[[str, Indices], str] = listed,
    ) -> tuple[Indices, Indices]:
        """Match the smaller side fully, or if `partial`, as many as possible. Costs are finite."""
        require_pairs(self.shape, len(self.rows))
        starts = np.zeros(self.shape[0] + 1, np.int64)
        np.cumsum(np.bincount(self.rows, minlength=self.shape[0]), out=starts[1:])
        is_sorted = (self.rows[:-1] <= self.rows[1:]).all()
        order = slice(None) if is_sorted else np.argsort(self.rows, kind="stable")
        rows = Rows(self.shape, starts, self.columns[order], self.costs[order])
        return rows.match(maximize, partial, failure, named)


class Rows(NamedTuple):
    """Compressed rows: row i has the `columns` and `costs` from `starts[i]` to `starts[i + 1]`."""

    shape: tuple[int, int]
    starts: NDArray[Any]
    columns: NDArray[Any]
    costs: NDArray[Any]

    def pairs(self) -> Pairs:
        rows = np.repeat(np.arange(self.shape[0], dtype=np.int64), np.diff(self.starts))
        return Pairs(self.shape, rows, contiguous(self.columns, "i8"), self.costs)

    def match(
        self,
        maximize: bool = False,
        partial: bool = False,
        failure: str = _NO_MATCHING,
        named: Callable[[str, Indices], str] = listed,
    ) -> tuple[Indices, Indices]:
        """As `Pairs.match`."""
        starts, columns = contiguous(self.starts, "i8"), contiguous(self.columns, "i8")
        is_matched, *found = _native.match_pairs(
            self.shape, starts, columns, _least(self.costs, maximize), partial
        )
        if is_matched:
            return found[0], found[1]
        sides = [named("row", found[0]), named("column", found[1])]
        crowded, partners = sides if len(found[0]) > len(found[1]) else sides[::-1]
        only = "only " if min(map(len, found)) else ""
        raise InfeasibleError(f"{failure}: {crowded} can be paired {only}with {partners}")


def _least(costs: NDArray[Any], maximize: bool) -> NDArray[Any]:
    """int64 or float64 costs, of which the least total among as many pairs is the best."""
    costs = stored_costs(costs)
    if costs.dtype.kind == "i":
        # Unlike -x, -1 - x cannot overflow.
        return contiguous(~costs if maximize else costs, "i8")
    return contiguous(-costs if maximize else costs, "f8")


def partners(shape: tuple[int, ...], rows: Indices, columns: Indices) -> list[NDArray[np.int32]]:
    """The column of each row and the row of each column, with -1 for none."""
    of_row, of_column = (np.full(count, -1, np.int32) for count in shape)
    of_row[rows], of_column[columns] = columns, rows
    return [of_row, of_column]


def with_rest_paired(x: NDArray[np.int32], y: NDArray[np.int32]) -> list[NDArray[np.int32]]:
    """Pair those without a partner in order, as lap does where no finite pair is left."""
    rows, columns = np.flatnonzero(x < 0), np.flatnonzero(y < 0)
    rows, columns = rows[: len(columns)], columns[: len(rows)]
    x[rows], y[columns] = columns, rows
    return [x, y]
