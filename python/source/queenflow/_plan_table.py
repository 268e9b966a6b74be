"""The table that `--output csv` writes, as typed columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from ._frames import Labels

_SIDES = {"from": 0, "row": 0, "to": 1, "column": 1}


@dataclass(frozen=True)
class PlanTable:
    """It has a row for each arc, so it is made only for a caller who asks.

    Attributes:
        source: The compiled answer, or its rows. A cell is None, text, or a number in a tuple.
        labels: Those of the frames that posed the problem.
        library: The name of theirs.
    """

    source: _native.Plan | list[list[Any]]
    labels: Labels | None
    library: str | None

    def __getstate__(self) -> dict[str, Any]:
        return vars(replace(self, source=self._rows()))

    def to_frame(self, library: str | None) -> Any:
        from ._frames import to_frame

        header, *rows = self._rows()
        cells = [[row[place] for row in rows] for place in range(len(header))]
        if header[0] is None:
            header = [None, *self._labels(header[1:], 1)]
            columns = [self._labels(cells[0], 0), *map(_numbers, cells[1:])]
        else:
            columns = [
                self._labels(column, _SIDES[name]) if name in _SIDES else _numbers(column)
                for name, column in zip(header, cells, strict=True)
            ]
        return to_frame(header, columns, library or self.library)

    def _rows(self) -> list[list[Any]]:
        return self.source if isinstance(self.source, list) else self.source.rows()

    def _labels(self, cells: Sequence[Any], side: int) -> list[Any]:
        """A row or column without a label has its number: from 1 in a file, from 0 in a frame."""
        names = {cell for cell in cells if isinstance(cell, str)}
        labels = self.labels.restore(names, side) if self.labels else {}
        first = bool(self.labels)
        return [labels.get(x, x) if isinstance(x, str) else int(x[0]) - first for x in cells]


def _numbers(cells: Sequence[Any]) -> list[Any]:
    """Integers if all are; else floats, if each prints as its number; else Decimals."""
    if not all(isinstance(cell, tuple | None) for cell in cells):
        return [cell[0] if isinstance(cell, tuple) else cell for cell in cells]
    digits = {cell[0] for cell in cells if cell}
    kind: Any = Decimal
    if not any("." in number for number in digits):
        kind = int
    elif all(Decimal(repr(float(number))) == Decimal(number) for number in digits):
        kind = float
    return [cell and kind(cell[0]) for cell in cells]
