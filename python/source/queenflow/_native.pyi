from collections.abc import Sequence
from typing import Any, ClassVar, Literal, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Doubles, Indices
from ._settings import Given

VERSION: str

# Rows, columns, amounts, the cost, and the potentials of the two sides.
_Plan: TypeAlias = tuple[Indices, Indices, Doubles, float, Doubles, Doubles]
_Places: TypeAlias = NDArray[np.int64]
# Whole numbers as int64, float64 or a list. Infinity or None stands for no number.
_Counts: TypeAlias = NDArray[Any] | list[int | None]
# A path, bytes, or the width and the cells of a frame.
_Source: TypeAlias = str | bytes | tuple[int, list[Any]]

def linear_sum_assignment(
    cost_matrix: ArrayLike, maximize: bool = False, *, partial: bool = False
) -> tuple[Indices, Indices]: ...
def assign_each(stacks: Sequence[ArrayLike], maximize: bool) -> tuple[Indices, Indices]: ...
def assign_within(
    costs: ArrayLike, limit: float
) -> tuple[float, NDArray[np.int32], NDArray[np.int32]]: ...
def match_pairs(
    shape: tuple[int, int], starts: _Places, columns: _Places, costs: NDArray[Any], partial: bool
) -> tuple[bool, Indices, Indices]: ...
def transport_matrix(
    supplies: Doubles, demands: Doubles, costs: ArrayLike, with_potentials: bool
) -> _Plan | tuple[Indices, Indices]: ...
def transport_points(
    sources: tuple[Doubles, Doubles, bool], targets: tuple[Doubles, Doubles, bool], metric: str
) -> _Plan: ...
def solve_file(
    file: tuple[str, _Source],
    labels: str | None,
    settings: Sequence[Given],
    tables: Sequence[tuple[str, str, _Source]],
) -> dict[str, Any]: ...
def binary_places(values: Doubles) -> int | None: ...
def decimal_places(values: Doubles) -> int | None: ...

@final
class Outcome:
    status: Literal["optimal", "infeasible", "unbounded", "unlimited"]
    cost: str
    amount: int
    limit: int
    def members(self) -> Indices | None: ...
    def flows(self) -> NDArray[Any]: ...
    def potentials(self) -> NDArray[Any] | list[str]: ...

@final
class Plan:
    def advice(self) -> list[str]: ...
    def rows(self) -> list[list[str | tuple[str] | None]]: ...

@final
class Ranking:
    def __init__(self, shape: tuple[int, int], costs: NDArray[Any]) -> None: ...
    def next(self) -> list[Indices] | None: ...

@final
class Solver:
    MAX_NODES: ClassVar[int]
    MAX_ARCS: ClassVar[int]
    def put_nodes(self, nodes: _Places, supplies: _Counts) -> None: ...
    def put_arcs(
        self,
        arcs: _Places,
        ends: tuple[_Places, _Places],
        lowers: _Counts,
        capacities: _Counts,
        costs: _Counts,
    ) -> None: ...
    def put_costs(self, arcs: _Places, costs: _Counts) -> None: ...
    def solve(self, costs: Doubles | None) -> Outcome: ...
    def send(
        self, ends: tuple[int, int], limit: int | None, uses_costs: bool, costs: Doubles | None
    ) -> Outcome: ...
    def sensitivity(
        self, optimum: Outcome, unit: int, transfers: Sequence[tuple[int, int]]
    ) -> tuple[list[int | None], list[int | None], list[int | None]]: ...
