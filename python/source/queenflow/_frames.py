"""DataFrames as the library's cells, and its names as their labels. narwhals reads every kind."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from importlib.util import find_spec
from numbers import Integral, Real
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from ._settings import as_word

# The library takes these as they are, but for integers of more than 128 bits.
_PLAIN = {type(None), str, float, int}
_LISTS = ("edges", "pairs", "choices")


class Frame:
    """The cells of a frame, a series or a dictionary.

    Attributes:
        library: The name of the frame's own, or None for a dictionary.
        header: The names of the columns, or None if they are only numbered from 0.
        columns: The values in each, with None for a missing one. A labelled index comes first.
        index_width: How many of them are the index.
    """

    def __init__(self, table: Any, keyword: str | None = None, format: str | None = None) -> None:
        """`keyword` is that of a side table, and `format` that of the problem's own."""
        self.library: str | None = None
        self.index_width, self._is_list = 0, format in _LISTS
        amount = "supply" if keyword == "supplies" else "capacity"
        if keyword and isinstance(table, Mapping):
            self.header: list[Any] | None = ["name", amount]
            self.columns = [list(table), list(table.values())]
            return
        if keyword and nw.dependencies.is_pandas_series(table):
            table = table.to_frame(amount if table.name is None else table.name)
        try:
            frame = nw.from_native(table, eager_only=True)
        except TypeError:
            kind = type(table).__name__
            raise TypeError(f"{keyword or 'table'} must be a DataFrame, not {kind}") from None
        self.library = str(frame.implementation)
        self.header = header = list(frame.columns)
        self.columns = [_values(column) for column in frame.iter_columns()]
        is_numbered = _counts_from_0(header)
        index = nw.maybe_get_index(frame)
        if index is not None and self._is_labelled(index, keyword):
            levels = [index.get_level_values(level) for level in range(index.nlevels)]
            self.columns[:0] = [
                _values(nw.from_native(x.to_series(), series_only=True)) for x in levels
            ]
            self.index_width = len(levels)
            header[:0] = [level.name or (keyword and "name") for level in levels]
        if is_numbered and (not self.index_width or keyword or self._is_list):
            self.header = None

    def cells(self) -> tuple[int, list[Any]]:
        """The width, and the cells row by row."""
        header = [] if self.header is None else _as_cells(self.header)
        rows = zip(*map(_as_cells, self.columns), strict=True)
        return len(self.columns), header + list(itertools.chain.from_iterable(rows))

    def is_surely_a_matrix(self) -> bool:
        """Whether it has an index, and numbers for a header. In a sheet those could be data."""
        names = [as_word(name) for name in (self.header or [])[1:]]
        is_numeric = bool(names) and not any(letter.isalpha() for letter in "".join(names))
        return self.index_width == 1 and is_numeric and not self._is_list

    def labelled_sides(self) -> str | None:
        """Which sides have labels if this is a matrix; None if its first column may hold some."""
        if self.index_width:
            return "both" if self.index_width == 1 else None
        if self.columns and not _are_numbers(self.columns[0]):
            return "rows" if self.header is None else "both"
        return "none" if self.header is None else None

    def _is_labelled(self, index: Any, keyword: str | None) -> bool:
        """Filtering and sorting leave integers in an index, which label nothing."""
        if any(index.names) or index.dtype.kind not in "iu":
            return True
        if keyword and len(self.columns) == 1:
            return True
        if self._is_list or not all(map(_are_numbers, self.columns[:1])):
            return False
        has_own_header = not _counts_from_0(self.header or [])
        is_matrix = has_own_header and not any(isinstance(name, str) for name in self.header or [])
        return is_matrix or not _counts_from_0(index.tolist())


class Labels:
    """Finds the value in a frame for which a name in an answer stands."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        columns = [column for frame in frames for column in frame.columns]
        headers = [frame.header or [] for frame in frames]
        self._sources = [columns + headers, headers + columns]

    def restore(self, names: Iterable[str], side: int) -> dict[str, Any]:
        """The label for each name of a row or tail (side 0), or of a column or head (side 1).

        A cost may be spelled like a name, so the column that holds most of the names counts first.
        """
        wanted, found = set(names), []
        for source in self._sources[side]:
            labels = {as_word(value): value for value in _distinct(source) if value is not None}
            found.append({name: labels[name] for name in wanted & labels.keys()})
            if len(found[-1]) == len(wanted):
                break
        # A side with no labels is numbered from 1 in the library, and from 0 in a frame.
        restored: dict[str, Any] = {}
        for name in wanted:
            noun, _, number = name.partition(" ")
            is_numbered = noun in ("row", "column") and number.isdecimal()
            restored[name] = int(number) - 1 if is_numbered else name
        found.sort(key=len, reverse=True)
        for labels in reversed(found):
            restored |= labels
        return restored


def to_frame(header: list[Any], columns: list[list[Any]], library: Any) -> Any:
    """A header that starts with None is that of a matrix, whose first column labels the rows."""
    library = library or next((name for name in ("pandas", "polars") if _is_there(name)), None)
    if library is None:
        raise ImportError("to_frame needs pandas or Polars")
    is_matrix, is_pandas = header[0] is None, library == "pandas"
    names = [""] * is_matrix + [name if is_pandas else as_word(name) for name in header[is_matrix:]]
    if len(set(names)) < len(names):
        raise ValueError("two columns of the plan have one label; the answer's flows list it all")
    if not is_pandas:
        columns = [_of_one_type(column) for column in columns]
    frame = nw.from_dict(dict(zip(names, columns, strict=True)), backend=library).to_native()
    if is_matrix and is_pandas:
        return frame.set_index("").rename_axis(None).set_axis(names[1:], axis="columns")
    return frame


def _is_there(library: str) -> bool:
    return library in sys.modules or find_spec(library) is not None


def _of_one_type(values: list[Any]) -> list[Any]:
    kinds = {type(value) for value in values if value is not None}
    return (
        values
        if len(kinds) < 2
        else [value if value is None else as_word(value) for value in values]
    )


def _values(column: Any) -> list[Any]:
    values: list[Any] = column.to_list()
    if column.dtype == nw.Float32:
        # As a double, 0.1 in single precision would print as 0.10000000149011612.
        values = [float(str(np.float32(x))) if isinstance(x, Real) else x for x in values]
    if column.null_count():
        is_missing = column.is_null().to_list()
        values = [None if missing else x for x, missing in zip(values, is_missing, strict=True)]
    return values


def _as_cells(values: list[Any]) -> list[Any]:
    kinds = set(map(type, values))
    is_long = int in kinds and any(type(x) is int and x.bit_length() > 127 for x in values)
    return values if kinds <= _PLAIN and not is_long else [_as_cell(value) for value in values]


def _as_cell(value: Any) -> Any:
    if value is None or isinstance(value, float | str):
        return value
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value) if int(value).bit_length() <= 127 else str(value)
    if isinstance(value, Decimal) and Decimal(repr(float(value))) == value:
        return float(value)
    return float(str(value)) if isinstance(value, np.floating) else as_word(value)


def _are_numbers(values: list[Any]) -> bool:
    return all(issubclass(kind, Real | Decimal | None) for kind in set(map(type, values)))


def _counts_from_0(labels: list[Any]) -> bool:
    return labels == list(range(len(labels)))


def _distinct(values: list[Any]) -> Collection[Any]:
    try:
        return set(values)
    except TypeError:
        return values
