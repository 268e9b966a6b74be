"""The exceptions for problems that have no optimum."""

from __future__ import annotations

from ._arrays import Indices


class InfeasibleError(ValueError):
    """Nothing meets all that the problem asks.

    From a `Network` it carries the cut that proves it. For a matrix the attributes are None, and
    the message names the rows or columns that are short of partners.

    Attributes:
        nodes: Nodes whose net supply cannot cross their boundary.
        supply: That net supply; negative for a net demand.
        limit: The net outflow nearest to it that the arcs of the boundary allow.
        arcs: The arcs whose bounds make up that limit.
    """

    # Whether the rounding of floats could be the whole cause.
    _is_narrow = False

    def __init__(
        self,
        reason: str,
        nodes: Indices | None = None,
        supply: float | None = None,
        limit: float | None = None,
        arcs: Indices | None = None,
    ) -> None:
        super().__init__(reason)
        self.nodes, self.supply, self.limit, self.arcs = nodes, supply, limit, arcs


class UnboundedError(ValueError):
    """The cost can fall, or the flow can grow, without end.

    Attributes:
        arcs: Arcs of unlimited capacity, each starting where the one before ends. They form a
            cycle of negative cost, or a path from the source to the sink.
        cost: What one unit costs round the cycle; None for a path.
    """

    _is_narrow = False

    def __init__(self, reason: str, arcs: Indices | None = None, cost: float | None = None) -> None:
        super().__init__(reason)
        self.arcs, self.cost = arcs, cost


class MismatchError(ValueError, AssertionError):
    """Weights that do not fit each other or the costs. POT raises AssertionError for them."""


class PrecisionError(OverflowError, ValueError):
    """Numbers that lie too far apart for exact arithmetic in 128 bits."""
