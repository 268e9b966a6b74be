"""What the two classes share: arcs of whole numbers that are cheap to add one by one."""

from __future__ import annotations

import enum
import operator
import struct
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import first_place
from .._changes import check_indices
from .._numbers import as_numbers
from .._wording import shown

_FIELDS = [("tail", "u4"), ("head", "u4"), ("capacity", "i8"), ("unit_cost", "i8")]
_RECORD = np.dtype(_FIELDS)
_PACKING = struct.Struct("=IIqq")
_pack = _PACKING.pack
_INT64 = range(-(2**63), 2**63)
NODES = range(2**31)


class StatusEnum(enum.IntEnum):
    """It prints by name, as OR-Tools' statuses do."""

    def __str__(self) -> str:
        return f"Status.{self.name}"

    def __format__(self, layout: str) -> str:
        return format(str(self), layout)


class Graph:
    def __init__(self) -> None:
        self._records = bytearray()
        self._arc_count = self._node_count = 0
        self._flows: NDArray[np.int64] | None = None

    def num_nodes(self) -> int:
        """One more than the largest node so far."""
        return self._node_count

    def num_arcs(self) -> int:
        """The number of arcs."""
        return self._arc_count

    def tail(self, arc: int) -> int:
        """The node at which the arc starts."""
        return self._record(arc)[0]

    def head(self, arc: int) -> int:
        """The node at which the arc ends."""
        return self._record(arc)[1]

    def capacity(self, arc: int) -> int:
        """The most that the arc may carry."""
        return self._record(arc)[2]

    def set_arc_capacity(self, arc: int, capacity: int) -> None:
        """Change the capacity of an arc."""
        tail, head, _, cost = self._record(arc)
        record = _pack(tail, head, as_integer(capacity, "capacity"), cost)
        self._records[arc * len(record) : (arc + 1) * len(record)] = record

    def flow(self, arc: int) -> int:
        """The flow on the arc, after a solve that was optimal."""
        flows = self._flows
        if flows is None or not 0 <= arc < len(flows):
            self._solved_flows(np.array(arc), "arc")
        return flows.item(arc)  # type: ignore[union-attr]

    def flows(self, arcs: ArrayLike) -> Any:
        """The flow on each of these arcs."""
        return plain(self._solved_flows(as_integers(arcs, "arcs"), "arcs"))

    def _add_arc(self, tail: int, head: int, capacity: int, unit_cost: int) -> int:
        try:
            self._records += _pack(tail, head, capacity, unit_cost)
        except struct.error:
            for (name, _), number in zip(_FIELDS, (tail, head, capacity, unit_cost), strict=True):
                as_integer(number, name, NODES if name in ("tail", "head") else _INT64)
            raise
        if tail >= self._node_count or head >= self._node_count:
            self._node_count = int(max(tail, head)) + 1
        self._arc_count = (arc := self._arc_count) + 1
        return arc

    def _add_arcs(self, tails: Any, heads: Any, capacities: Any, unit_costs: Any) -> Any:
        ends = as_integers(tails, "tails", NODES), as_integers(heads, "heads", NODES)
        arrays = *ends, as_integers(capacities, "capacities"), as_integers(unit_costs, "unit_costs")
        records = np.empty(np.broadcast(*arrays).shape, _RECORD)
        for (name, _), array in zip(_FIELDS, arrays, strict=True):
            records[name] = array
        self._records += records.reshape(-1).view(np.uint8).data
        if records.size:
            self._node_count = max(self._node_count, *(int(side.max()) + 1 for side in ends))
        self._arc_count += records.size
        arcs = np.arange(self._arc_count - records.size, self._arc_count, dtype=np.int32)
        return plain(arcs.reshape(records.shape))

    def _set_capacities(self, arcs: ArrayLike, capacities: ArrayLike) -> None:
        places, numbers = as_integers(arcs, "arcs"), as_integers(capacities, "capacities")
        check_indices(places, "arcs", "arc", range(self._arc_count))
        places, numbers = np.broadcast_arrays(places, numbers)
        np.frombuffer(self._records, _RECORD)["capacity"][places] = numbers

    def _field(self, name: str) -> NDArray[np.int64]:
        """A copy, since the records cannot grow while a view of them lives."""
        return np.frombuffer(self._records, _RECORD)[name].astype(np.int64)

    def _record(self, arc: int) -> tuple[int, ...]:
        if not 0 <= arc < self._arc_count:
            check_indices(np.array(arc), "arc", "arc", range(self._arc_count))
        return _PACKING.unpack_from(self._records, int(arc) * _RECORD.itemsize)

    def _solved_flows(self, arcs: NDArray[np.int64], name: str) -> NDArray[np.int64]:
        if self._flows is None:
            raise RuntimeError("there is no flow until a solve has returned OPTIMAL")
        check_indices(arcs, name, "arc", range(len(self._flows)))
        return self._flows[arcs]


def plain(array: Any) -> Any:
    """An array form that is given single numbers returns one."""
    return array if array.ndim else int(array)


def as_integer(number: Any, name: str, valid: range = _INT64) -> int:
    if not hasattr(number, "__index__"):
        raise TypeError(f"{name} must be an integer, not {number!r}; Network takes floats")
    if operator.index(number) not in valid:
        raise TypeError(f"{name} is {shown(number)}, not from {valid[0]:,} to {valid[-1]:,}")
    return operator.index(number)


def as_integers(values: ArrayLike, name: str, valid: range = _INT64) -> NDArray[np.int64]:
    """Whole floats will do. OR-Tools cuts off a fraction in silence; here it is an error."""
    numbers = as_numbers(values, name)
    with np.errstate(invalid="ignore"):
        is_wrong = np.asarray((numbers < valid[0]) | (numbers > valid[-1]), bool)
        if numbers.dtype.kind != "i":
            is_wrong = is_wrong | np.asarray((numbers % 1 != 0) | (numbers >= 2**63), bool)
    if is_wrong.any():
        raise TypeError(
            f"{first_place(is_wrong, name)} is {shown(numbers[is_wrong].flat[0])}, "
            f"not an integer from {valid[0]:,} to {valid[-1]:,}"
        )
    return numbers.astype(np.int64, copy=False)
