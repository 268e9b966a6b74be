"""The checks of a change to a network. Each message names the argument and the index."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from types import EllipsisType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_indices, first_place
from ._numbers import Numbers, alike
from ._wording import shown

Index: TypeAlias = ArrayLike | slice | EllipsisType
Shape: TypeAlias = tuple[int, ...]
# The arc or node that each element of a shape is for, row by row.
Owners: TypeAlias = Sequence[int] | NDArray[np.int64]

_MEANINGS = {
    "capacities": "the capacity of arc",
    "costs": "the cost of arc",
    "lowers": "the lower bound of arc",
    "supplies": "the supply of node",
}


def as_places(index: Index, kind: str, count: int) -> NDArray[np.int64]:
    """The arcs or nodes that NumPy would take for this index."""
    if isinstance(index, slice | EllipsisType):
        return np.arange(*index.indices(count)) if isinstance(index, slice) else np.arange(count)
    array = np.asarray(index)
    if array.dtype == bool:
        if array.shape != (count,):
            raise IndexError(f"a mask of {kind}s must have shape ({count},), not {array.shape}")
        return np.flatnonzero(array)
    places = as_indices(index, f"{kind}s")
    check_indices(places, f"{kind}s", kind, range(-count, count))
    if places.min(initial=0) < 0:
        places = np.where(places < 0, places + count, places)
    return np.atleast_1d(places)


def check_indices(indices: NDArray[np.int64], name: str, kind: str, valid: range) -> None:
    if indices.size and not (indices.min() >= valid.start and indices.max() < valid.stop):
        is_wrong = (indices < valid.start) | (indices >= valid.stop)
        raise IndexError(
            f"{first_place(is_wrong, name)} is {kind} {indices[is_wrong].flat[0]}, but the "
            f"network's {valid.stop:,} {kind}s are numbered from 0"
        )


def next_numbers(present: int, count: int, most: int, noun: str) -> range:
    if count < 0:
        raise ValueError(f"cannot add {count:,} {noun}")
    if present + count > most:
        raise ValueError(f"a network has at most {most:,} {noun}, not {present + count:,}")
    return range(present, present + count)


def shape_of_arcs(ends: Mapping[str, Numbers], numbers: Mapping[str, Numbers]) -> Shape:
    """Numbers add no dimension to their ends, or a column of m costs would make m * m arcs."""
    arrays = {**ends, **numbers}
    try:
        shape = np.broadcast(*arrays.values()).shape
        if len(shape) <= max(1, *(array.ndim for array in ends.values())):
            return shape
    except ValueError:
        pass
    shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items() if array.ndim)
    raise ValueError(f"the shapes do not fit each other: {shapes}")


def check_shape(numbers: Numbers, name: str, shape: Shape) -> None:
    spare = numbers.ndim - len(shape)
    sides = zip(numbers.shape[::-1], shape[::-1] + (1,) * spare, strict=False)
    if any(given not in (1, wanted) for given, wanted in sides):
        raise ValueError(f"{name} must be one number or have shape {shape}, not {numbers.shape}")


def check_numbers(numbers: Numbers, name: str, shape: Shape, owners: Owners) -> None:
    if numbers.dtype.kind == "i" or not len(owners):
        return
    with np.errstate(invalid="ignore"):
        is_valid = numbers > -math.inf
        if name in ("lowers", "supplies"):
            is_valid &= numbers < math.inf
    if not np.all(is_valid):
        is_wrong = ~np.asarray(is_valid, bool)
        raise ValueError(_describe(numbers, is_wrong, name, shape, owners))
    if numbers.dtype == object and name != "capacities":
        is_long = [type(number) is int and number.bit_length() > 127 for number in numbers.flat]
        if any(is_long):
            place = _describe(numbers, np.reshape(is_long, numbers.shape), name, shape, owners)
            raise OverflowError(f"{place}, which needs more than 128 bits")


def are_open(costs: Numbers, places: Any = ...) -> bool:
    """Whether none of these costs closes its arc."""
    return costs.dtype.kind == "i" or bool(np.all(costs[places] < math.inf))


def check_bounds(arcs: Mapping[str, Numbers], shape: Shape, owners: Owners) -> None:
    capacities, lowers = alike(arcs["capacities"], arcs["lowers"])
    faults: list[tuple[Any, str]] = [(capacities < lowers, "below its lower bound of")]
    if arcs["costs"].dtype.kind != "i":
        must_carry = (lowers > 0) | (capacities < 0)
        faults.append((must_carry & (arcs["costs"] == math.inf), ""))
    for is_wrong, fault in faults:
        if len(owners) and np.any(is_wrong):
            place = int(_spread(is_wrong, shape).argmax())
            capacity, lower = (shown(_spread(side, shape)[place]) for side in (capacities, lowers))
            arc = owners[place]
            raise ValueError(
                f"the capacity of arc {arc} is {capacity}, {fault} {lower}"
                if fault
                else f"arc {arc} must carry {lower} to {capacity}, but a cost of inf closes it"
            )


def _spread(array: Any, shape: Shape) -> Numbers:
    array = np.asarray(array)
    return np.broadcast_to(array, np.broadcast_shapes(array.shape, shape)).ravel()


def _describe(
    numbers: Numbers, is_wrong: NDArray[np.bool_], name: str, shape: Shape, owners: Owners
) -> str:
    owner, number = owners[int(_spread(is_wrong, shape).argmax())], numbers[is_wrong].flat[0]
    return f"{first_place(is_wrong, name)}: {_MEANINGS[name]} {owner} is {shown(number)}"
