"""What callers give, as the arrays that the compiled module reads."""

from __future__ import annotations

import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices: TypeAlias = NDArray[np.intp]
Doubles: TypeAlias = NDArray[np.float64]

LARGEST_INT64 = 2**63 - 1
# Every integer up to this is a double.
EXACT_IN_DOUBLES = 2**53


def is_instance(value: object, module: str, name: str) -> bool:
    """Whether the value is of a library's class. It cannot be unless that library is imported."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_sparse(matrix: object) -> bool:
    return hasattr(matrix, "tocoo")


def mask_of(values: Any) -> NDArray[np.bool_] | None:
    """The mask of a masked array, or of a list of masked rows. None if it hides nothing."""
    parts = values if isinstance(values, list | tuple) else [values]
    masked = getattr(sys.modules.get("numpy.ma"), "MaskedArray", None)
    if not masked or not any(issubclass(kind, masked) for kind in set(map(type, parts))):
        return None
    mask = np.ma.getmaskarray(np.ma.asarray(values))
    return mask if mask.any() else None


def refuse_mask(values: object, name: str) -> None:
    if (mask := mask_of(values)) is not None:
        raise ValueError(f"{first_place(mask, name)} is masked; only costs may be")


def first_place(is_wrong: NDArray[np.bool_], name: str) -> str:
    """As in `name[2, 0]`."""
    index = np.unravel_index(is_wrong.argmax(), is_wrong.shape)
    return f"{name}[{', '.join(map(str, index))}]" if index else name


def as_costs(costs: ArrayLike, forbidden: float = np.inf) -> NDArray[Any]:
    """The costs, contiguous, as float32, float64, int32 or int64. Masked ones are `forbidden`."""
    array, mask = stored_costs(costs), mask_of(costs)
    if mask is None:
        return array
    if not are_doubles(array[~mask]):
        raise OverflowError("masked costs must be floats, or integers of at most 2**53")
    return contiguous(np.where(mask, forbidden, array), "f4" if array.dtype == "f4" else "f8")


def stored_costs(costs: ArrayLike) -> NDArray[Any]:
    """As `as_costs`, whatever the mask. It takes what SciPy takes."""
    array = np.asarray(costs)
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind in "biu" and size < 4 or (kind, size) == ("i", 4):
        dtype = "i4"
    elif kind == "i" or kind == "u" and array.max(initial=0) <= LARGEST_INT64:
        dtype = "i8"
    elif kind == "f" and size <= 4:
        dtype = "f4"
    else:
        dtype = "f8"
        if not isinstance(costs, np.ndarray):
            array = np.asarray(costs, dtype)
        array = array.astype(dtype, casting="safe", copy=False)
    order = "F" if array.ndim == 2 and array.flags.f_contiguous else "C"
    return contiguous(array, dtype, order)


def as_rounded_costs(costs: ArrayLike) -> NDArray[Any]:
    """As `as_costs`. Like POT and lap, it also rounds objects and long doubles to doubles."""
    if isinstance(costs, np.ndarray) and costs.dtype.char in "Og":
        costs = costs.astype(np.float64)
    return as_costs(costs)


def are_doubles(numbers: NDArray[Any]) -> bool:
    """Whether the numbers are floats, or integers short enough to be."""
    if numbers.dtype.kind != "i":
        return bool(numbers.dtype.kind == "f")
    return max(-int(numbers.min(initial=0)), int(numbers.max(initial=0))) <= EXACT_IN_DOUBLES


def as_doubles(values: ArrayLike, name: str) -> Doubles:
    refuse_mask(values, name)
    array = np.asarray(values)
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return contiguous(array, "f8")


def as_indices(values: ArrayLike, name: str) -> NDArray[np.int64]:
    refuse_mask(values, name)
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.dtype.kind == "u" and array.max(initial=0) > LARGEST_INT64:
        raise IndexError(f"{first_place(array > LARGEST_INT64, name)} is too large for an index")
    return contiguous(array, "i8")


def contiguous(array: NDArray[Any], dtype: str, order: Any = "C") -> NDArray[Any]:
    """The array itself if it is aligned and has this type and order, and otherwise a copy."""
    return array.astype(dtype, order, copy=not array.flags.aligned)
