"""The units in which a network's amounts, or its costs, are whole numbers."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from . import _native
from ._arrays import are_doubles
from ._numbers import Numbers, largest, narrowed, rounded

# A count below this, found by one product of doubles, is off by less than a half.
_SURE_IN_DOUBLES = 10**15
# Doubles that count more units than this go to the library as they are, which solves them a
# stretch of bits at a time.
LONGEST_COST = 2**96
# A unit above 1 serves only amounts such as 1e300, which are all multiples of this power of two.
_COARSE_PLACES = -40


@dataclass(frozen=True)
class Unit:
    """Numbers times `scale` are whole. A float is its binary value, or the decimal it prints as."""

    scale: int | Fraction = 1
    is_printed: bool = False

    def count(self, numbers: Numbers) -> Numbers:
        """The numbers in this unit, exactly. Infinity stays."""
        if numbers.dtype == object:
            return np.array([self.count_one(number) for number in numbers], object)
        if self.scale == 1:
            return numbers
        if (counts := self._count_in_doubles(numbers)) is not None:
            return counts
        distinct, places = np.unique(numbers, return_inverse=True)
        return self.count(distinct.astype(object))[places]

    def count_one(self, number: Any) -> Any:
        if type(number) is not int:
            if number == math.inf:
                return number
            number = _printed(number) if self.is_printed else Fraction(number)
        return int(number * self.scale)

    def restore(self, counts: Numbers) -> Numbers:
        """Counts as integers if this unit is whole, and otherwise as the nearest doubles."""
        if self.scale == 1:
            return counts
        if are_doubles(counts) and self._is_double() and self.scale > 1:
            return counts / float(self.scale)
        numbers = np.array([self.restore_one(count) for count in counts.tolist()], object)
        return narrowed(numbers) if self.scale < 1 else numbers.astype(np.float64)

    def restore_one(self, count: Any) -> Any:
        if abs(count) == math.inf or self.scale == 1:
            return count
        return int(count / self.scale) if self.scale < 1 else rounded(count, self.scale)

    def _is_double(self) -> bool:
        return self.scale.numerator.bit_length() < 1024 and float(self.scale) == self.scale

    def _count_in_doubles(self, numbers: Numbers) -> Numbers | None:
        if not (are_doubles(numbers) and self._is_double()):
            return None
        size = largest(numbers) * float(self.scale)
        if self.is_printed:
            return np.rint(numbers * float(self.scale)) if size < _SURE_IN_DOUBLES else None
        is_exact = self.scale.numerator.bit_count() == 1 and size < math.inf
        return numbers * float(self.scale) if is_exact else None


def amount_units(arrays: Sequence[Numbers]) -> Iterator[Unit]:
    """The ways to read supplies and bounds, the likeliest first.

    Floats of up to 15 digits were typed, and mean their decimals, as they do in a file. Longer
    ones were computed, and mean their binary values.
    """
    floats, scale = _parts(arrays)
    places = _binary_places(floats)
    if places <= 0:
        others = (array for array in arrays if array.dtype.kind != "f")
        is_coarse = places < _COARSE_PLACES and not any(array.any() for array in others)
        yield Unit(Fraction(2) ** places if is_coarse else scale)
        return
    binary = Unit(math.lcm(scale, 2**places))
    decimal_places = [_native.decimal_places(array) for array in floats]
    if None in decimal_places:
        yield binary
        yield _printed_unit(floats, scale)
    else:
        yield Unit(math.lcm(scale, 10 ** max(filter(None, decimal_places))), is_printed=True)
        yield binary


def cost_units(costs: Numbers) -> Iterator[Unit]:
    """The ways to read costs: as in a matrix, and then as in a file."""
    floats, scale = _parts([costs])
    places = _binary_places(floats)
    # A cost such as 1e30 is whole, but meant as a float. A unit of a half gives floats back.
    is_vast = places <= 0 and any(largest(array) >= LONGEST_COST for array in floats)
    yield Unit(math.lcm(scale, 2 ** max(places, int(is_vast))))
    if places > 0:
        yield _printed_unit(floats, scale)


def _parts(arrays: Sequence[Numbers]) -> tuple[list[Numbers], int]:
    """The floats among the numbers, and the least common denominator of the others."""
    floats, scale = [array for array in arrays if array.dtype.kind == "f"], 1
    for array in (array for array in arrays if array.dtype == object):
        floats.append(np.array([number for number in array if type(number) is float], np.float64))
        scale = math.lcm(scale, *{x.denominator for x in array if type(x) is Fraction})
    return floats, scale


def _binary_places(floats: Sequence[Numbers]) -> int:
    places = map(_native.binary_places, floats)
    return max((count for count in places if count is not None), default=0)


def _printed_unit(floats: Sequence[Numbers], scale: int) -> Unit:
    fractions = np.unique(np.concatenate([array[array != np.rint(array)] for array in floats]))
    denominators = {_printed(number).denominator for number in fractions.tolist()}
    return Unit(math.lcm(scale, *denominators), is_printed=True)


def _printed(number: float | Fraction) -> Fraction:
    is_fraction = isinstance(number, float) and not number.is_integer()
    return Fraction(Decimal(repr(number)) if is_fraction else number)
