"""Numbers and lists as messages show them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import EXACT_IN_DOUBLES

_LONGEST_LIST = 10


def shown(number: Any, digits: int = 17) -> str:
    """As in 2,628 or 0.3. Fewer `digits` hide the noise in a sum of floats."""
    number = number.item() if isinstance(number, np.generic) else number
    if isinstance(number, float):
        number = float(f"{number:.{digits}g}")
    if isinstance(number, float) and math.isnan(number):
        return "NaN"
    if isinstance(number, float) and number.is_integer() and abs(number) < EXACT_IN_DOUBLES:
        number = int(number)
    return f"{number:,}" if isinstance(number, int | float) else str(number)


def listed(noun: str, members: Any, name: Callable[[Any], str] = str) -> str:
    """As in "nodes 1, 2 and 3", without the end of a long list."""
    names = [name(member) for member in members[:_LONGEST_LIST]]
    if len(members) > _LONGEST_LIST:
        names.append(f"{len(members) - _LONGEST_LIST:,} more")
    if len(names) < 2:
        return f"{noun} {names[0]}" if names else f"no {noun}"
    return f"{noun}s {', '.join(names[:-1])} and {names[-1]}"


def shortage(nodes: str, supply: Any, limit: Any, is_surplus: bool, arcs: str) -> str:
    """Why the net supply of some nodes cannot cross the arcs of their boundary."""
    kind, ways = ("supply", ("leave", "enter")) if is_surplus else ("demand", ("enter", "leave"))
    amount, most = (supply, limit) if is_surplus else (0 - supply, 0 - limit)
    bound = f"at most {shown(most)} can {ways[0]}"
    if most < 0:
        bound = f"at least {shown(-most)} must {ways[1]}"
    return f"the net {kind} of {nodes} is {shown(amount)}, but {bound}, by {arcs}"
