"""A network as plain arrays, and what is asked of it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._numbers import Numbers, alike

AtMost: TypeAlias = Literal["supply", "demand"]


@dataclass(frozen=True, eq=False)
class Problem:
    """Checked numbers, and a question about them.

    Attributes:
        ends: The source and the sink of the largest flow, if that is wanted.
        limit: The most of it that is, as an array of one number.
        at_most: The side whose amounts are upper limits. The last node is then a hub, and the last
            arcs join it to each other node. They carry what that node supplies or demands.
    """

    tails: NDArray[np.int64]
    heads: NDArray[np.int64]
    capacities: Numbers
    costs: Numbers
    supplies: Numbers
    lowers: Numbers
    ends: tuple[int, int] | None = None
    limit: Numbers | None = None
    uses_costs: bool = True
    at_most: AtMost | None = None

    @property
    def node_count(self) -> int:
        """Without the hub, whose number this is."""
        return len(self.supplies) - bool(self.at_most)

    @property
    def arc_count(self) -> int:
        """Without the hub's arcs."""
        return len(self.tails) - (self.node_count if self.at_most else 0)

    def amounts(self) -> dict[str, Numbers]:
        amounts = {"supplies": self.supplies, "lowers": self.lowers, "capacities": self.capacities}
        return amounts if self.limit is None else amounts | {"limit": self.limit}

    def is_closed(self) -> NDArray[np.bool_]:
        return np.asarray(self.costs == math.inf, bool)

    def with_hub(self, at_most: AtMost) -> Problem:
        if at_most not in ("supply", "demand"):
            raise ValueError(f'at_most must be "supply" or "demand", not {at_most!r}')
        count = len(self.supplies)
        ends = [np.full(count, count), np.arange(count)]
        amounts = self.supplies
        if at_most == "demand":
            ends.reverse()
            # The least int64 has no opposite.
            amounts = -(amounts.astype(object) if (amounts == -(2**63)).any() else amounts)

        def joined(own: Numbers, hub: Any) -> Numbers:
            return np.concatenate(alike(own, hub))

        return Problem(
            joined(self.tails, ends[0]),
            joined(self.heads, ends[1]),
            joined(self.capacities, amounts),
            joined(self.costs, np.zeros(count, np.int64)),
            np.zeros(count + 1, np.int64),
            joined(self.lowers, np.minimum(amounts, 0)),
            at_most=at_most,
        )
