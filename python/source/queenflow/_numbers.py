"""A network's numbers, kept as they were given.

An array of numbers holds int64, or float64, or objects that are `int`, `float` or `Fraction`.
"""

from __future__ import annotations

import math
import weakref
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import (
    EXACT_IN_DOUBLES,
    LARGEST_INT64,
    are_doubles,
    contiguous,
    first_place,
    mask_of,
    refuse_mask,
)

Numbers: TypeAlias = NDArray[Any]


def as_numbers(values: ArrayLike, name: str) -> Numbers:
    """The values in their own shape, with none rounded. A masked cost is infinite."""
    are_costs = name == "costs"
    if not are_costs:
        refuse_mask(values, name)
    elif (mask := mask_of(values)) is not None:
        values = np.where(mask, math.inf, np.asarray(values).astype(object))
    array = np.asarray(values)
    kind = array.dtype.kind
    if kind not in "biufO":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    if kind in "bi" or kind == "u" and array.max(initial=0) <= LARGEST_INT64:
        return contiguous(array, "i8")
    if kind == "f" and array.dtype.itemsize <= 8:
        doubles = contiguous(array, "f8") if are_costs else _widened(array)
        # NumPy rounds the long integers of a list that also holds a float.
        if isinstance(values, np.ndarray) or largest(doubles) < EXACT_IN_DOUBLES:
            return _whole_as_integers(doubles)
    objects = np.asarray(values, object)
    plain = np.array([_plain(value, are_costs) for value in objects.flat], object)
    if (is_wrong := np.equal(plain, None).reshape(objects.shape)).any():  # type: ignore[call-overload]
        wrong = objects[is_wrong].flat[0]
        raise TypeError(f"{first_place(is_wrong, name)} is {wrong!r}, not a real number")
    return narrowed(plain).reshape(objects.shape)


def narrowed(objects: Numbers) -> Numbers:
    """An array of objects as int64 or float64, where that changes no number."""
    kinds = set(map(type, objects.flat))
    size = max((abs(number) for number in objects.flat if type(number) is int), default=0)
    if kinds <= {int} and size <= LARGEST_INT64:
        return objects.astype(np.int64)
    if kinds <= {int, float} and size <= EXACT_IN_DOUBLES:
        return _whole_as_integers(objects.astype(np.float64))
    return objects


def alike(*arrays: Numbers) -> list[Numbers]:
    """The arrays in one type that holds all their numbers."""
    if len({array.dtype for array in arrays}) == 1:
        return list(arrays)
    dtype = np.float64 if all(map(are_doubles, arrays)) else object
    return [array.astype(dtype, copy=False) for array in arrays]


def finite(numbers: Numbers) -> Numbers:
    return numbers if numbers.dtype.kind == "i" else numbers[abs(numbers) < math.inf]


def largest(numbers: Numbers) -> Any:
    """The largest size among the finite numbers, as one of Python's own."""
    numbers = finite(numbers.ravel())
    ends = np.array([numbers.min(initial=0), numbers.max(initial=0)], numbers.dtype)
    return max(map(abs, ends.tolist()))


def exact_sum(numbers: Numbers) -> Any:
    """The sum of finite numbers: exact for integers, and rounded once for floats."""
    terms = numbers.tolist()
    if numbers.dtype.kind != "f":
        return sum(terms)
    try:
        return math.fsum(terms)
    except OverflowError:
        return rounded(sum(map(Fraction, terms)))


def rounded(numerator: Any, denominator: Any = 1) -> float:
    """The double nearest to a quotient of exact numbers; infinite past the largest."""
    try:
        return float(numerator / denominator)
    except OverflowError:
        return math.inf if numerator > 0 else -math.inf


def _plain(value: Any, is_cost: bool) -> int | float | Fraction | None:
    if type(value) is int or type(value) is float:
        return value
    if isinstance(value, Integral | np.bool_):
        return int(value)
    if isinstance(value, float | np.float32 | np.float16):
        return float(value if is_cost else _widened(np.array(value)))
    if not isinstance(value, Rational | Decimal | np.longdouble):
        return None
    try:
        exact = Fraction(*value.as_integer_ratio())  # type: ignore[union-attr]
    except (OverflowError, ValueError):
        return float(value)
    return exact.numerator if exact.denominator == 1 else exact


def _whole_as_integers(doubles: Numbers) -> Numbers:
    with np.errstate(invalid="ignore"):
        integers = doubles.astype(np.int64)
    return integers if ((integers == doubles) & (doubles < 2.0**63)).all() else doubles


def _widened(floats: Numbers) -> Numbers:
    """Floats as doubles. Narrow ones that all print as short decimals keep those decimals."""
    doubles = contiguous(floats, "f8")
    if floats.dtype.itemsize == 8:
        return doubles
    with np.errstate(all="ignore"):
        scales = 10 ** (np.finfo(floats.dtype).precision - 1 - np.floor(np.log10(abs(doubles))))
        short = np.where(doubles == np.rint(doubles), doubles, np.rint(doubles * scales) / scales)
        return short if (short.astype(floats.dtype) == floats).all() else doubles


class Column:
    """An array that grows in amortised constant time, and widens its type rather than round."""

    def __init__(self) -> None:
        self._buffer: Numbers = np.empty(0, np.int64)
        self._loan: weakref.ref[Numbers] | None = None
        self.values = self._buffer

    def lend(self) -> Numbers:
        """The values as they are now. Only a change during the loan makes a copy."""
        loan = None if self._loan is None else self._loan()
        if loan is None:
            loan = self.values.view()
            self._loan = weakref.ref(loan)
        return loan

    def reserve(self, numbers: Numbers, size: int) -> None:
        """Get ready to hold `numbers` among `size` in all. Only this can fail."""
        dtype = self.values.dtype
        if numbers.dtype != dtype:
            dtype = alike(self.values, numbers)[0].dtype
        is_lent = self._loan is not None and self._loan() is not None
        if is_lent or dtype != self._buffer.dtype or size > len(self._buffer):
            room = len(self._buffer)
            self._buffer = np.empty(room if size <= room else max(size, 2 * room), dtype)
            self._buffer[: len(self.values)] = self.values
            self.values = self._buffer[: len(self.values)]
        self._loan = None

    def put(self, places: Any, numbers: Numbers) -> None:
        self.reserve(numbers, len(self.values))
        self.values[places] = numbers

    def extend(self, numbers: Numbers, shape: tuple[int, ...]) -> None:
        """Append the numbers, broadcast to a shape."""
        start = len(self.values)
        end = start + math.prod(shape)
        self.reserve(numbers, end)
        self._buffer[start:end].reshape(shape)[...] = numbers
        self.values = self._buffer[:end]
