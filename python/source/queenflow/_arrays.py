"""What callers give, as the arrays that the compiled module reads."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices: TypeAlias = NDArray[np.intp]
Doubles: TypeAlias = NDArray[np.float64]
Numbers: TypeAlias = NDArray[np.int64] | Doubles | list[Any]

LARGEST_INT64 = 2**63 - 1
# Every integer up to this is a double.
EXACT_IN_DOUBLES = 2**53


def as_costs(costs: ArrayLike) -> NDArray[Any]:
    """The costs, contiguous, as float32, float64, int32 or int64. It takes what SciPy takes."""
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


def as_doubles(values: ArrayLike, name: str) -> Doubles:
    array = np.asarray(values)
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return contiguous(array, "f8")


def as_indices(values: ArrayLike, name: str) -> NDArray[np.int64]:
    array = np.atleast_1d(values)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.ndim != 1:
        raise ValueError(f"{name} must have one dimension, not {array.ndim}")
    if array.dtype.kind == "u" and array.max(initial=0) > LARGEST_INT64:
        raise IndexError(f"{name} hold {array.max()}, which is not in the network")
    return contiguous(array, "i8")


def as_numbers(values: ArrayLike, count: int, name: str) -> Numbers:
    """`count` numbers, or one for all of them, with none rounded."""
    array = np.asarray(values)
    kind = array.dtype.kind
    if kind not in "biufO":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} must be one number or have shape ({count},), not {array.shape}")
    if kind == "f" and array.dtype.itemsize <= 8:
        # NumPy rounds the long integers of a list that also holds a float.
        is_exact = (
            isinstance(values, np.ndarray)
            or not (np.abs(array[np.isfinite(array)]) >= np.float64(EXACT_IN_DOUBLES)).any()
        )
    else:
        is_exact = kind in "bi" or kind == "u" and array.max(initial=0) <= LARGEST_INT64
    if not is_exact:
        return list(np.broadcast_to(np.asarray(values, object), count))
    array = contiguous(array, "f8" if kind == "f" else "i8")
    return array if array.ndim else np.broadcast_to(array, count)


def contiguous(array: NDArray[Any], dtype: str, order: Any = "C") -> NDArray[Any]:
    """The array itself if it is aligned and has this type and order, and otherwise a copy."""
    return array.astype(dtype, order, copy=not array.flags.aligned)
