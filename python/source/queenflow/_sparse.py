"""Matchings and flows on sparse matrices, with the calls of SciPy's `csgraph` and lap."""

from __future__ import annotations

import math
import operator
import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Indices, as_indices, as_rounded_costs, first_place, is_sparse
from ._errors import InfeasibleError
from ._memory import require_pairs
from ._network import Network
from ._numbers import exact_sum
from ._pairs import Pairs, Rows, partners, with_rest_paired


@dataclass(frozen=True, eq=False, repr=False)
class MaximumFlowResult:
    """A largest flow.

    Attributes:
        flow_value: The amount that it sends.
        flow: A CSR matrix of the net flow from each node to each other, so `flow.T == -flow`.
    """

    flow_value: int
    flow: Any

    def __repr__(self) -> str:
        return f"MaximumFlowResult with value of {self.flow_value}"


def min_weight_full_bipartite_matching(
    biadjacency: Any, maximize: bool = False
) -> tuple[Indices, Indices]:
    """Pair each of the smaller side with one of the other, using only the stored pairs.

    This is the call of `scipy.sparse.csgraph`, with an exact answer. As there, a stored 0 is
    dropped with a warning. Infinity forbids a pair; with `maximize`, -inf does.

    Returns:
        The rows of the pairs, in increasing order, and their columns.

    Raises:
        ValueError: For NaN or the wrong infinity.
        InfeasibleError: A ValueError that names the crowded rows or columns.

    >>> from scipy.sparse import csr_array
    >>> rows, columns = min_weight_full_bipartite_matching(csr_array([[1, 2], [3, 0]]))
    >>> columns.tolist()
    [1, 0]
    """
    rows = _summed(biadjacency, "biadjacency")
    if rows.costs.all():
        rows = rows._replace(costs=as_rounded_costs(rows.costs))
        if np.isfinite(rows.costs).all():
            return rows.match(bool(maximize))
    else:
        warnings.warn("explicit zero weights are removed before matching", stacklevel=2)
    pairs = rows.pairs().only(rows.costs != 0)
    pairs = pairs._replace(costs=as_rounded_costs(pairs.costs))
    return pairs.allowed("biadjacency", -np.inf if maximize else np.inf).match(bool(maximize))


def maximum_bipartite_matching(
    graph: Any, perm_type: Literal["row", "column"] = "row"
) -> NDArray[np.int32]:
    """Match as many rows with columns as the stored pairs allow, as `scipy.sparse.csgraph` does.

    Returns:
        For "row", the row of each column; for "column", the column of each row; -1 for none.

    >>> from scipy.sparse import csr_array
    >>> maximum_bipartite_matching(csr_array([[1, 1, 0], [1, 0, 0]])).tolist()
    [1, 0, -1]
    """
    if perm_type not in ("row", "column"):
        raise ValueError(f'perm_type must be "row" or "column", not {perm_type!r}')
    _check_sparse(graph, "graph")
    pairs = Pairs.stored_in(graph, "graph")
    return partners(pairs.shape, *largest_matching(pairs))[perm_type == "row"]


def largest_matching(pairs: Pairs) -> tuple[Indices, Indices]:
    return pairs._replace(costs=np.zeros(len(pairs.rows), np.int64)).match(partial=True)


def maximum_flow(
    csgraph: Any, source: int, sink: int, *, method: Literal["dinic", "edmonds_karp"] = "dinic"
) -> MaximumFlowResult:
    """Find a largest flow between two nodes, as `scipy.sparse.csgraph` does.

    Args:
        csgraph: A square CSR matrix of whole capacities. Unlike there, they may pass 32 bits.
        source: The node that the flow leaves.
        sink: The node that it enters.
        method: Ignored.

    >>> from scipy.sparse import csr_array
    >>> maximum_flow(csr_array([[0, 5, 0], [0, 0, 3], [0, 0, 0]]), 0, 2).flow_value
    3
    """
    if getattr(csgraph, "format", None) != "csr":
        raise TypeError("csgraph must be a sparse matrix in CSR format")
    if csgraph.dtype.kind not in "iu":
        raise ValueError("csgraph's capacities must be integers; Network.max_flow takes floats")
    if method not in ("dinic", "edmonds_karp"):
        raise ValueError(f'method must be "dinic" or "edmonds_karp", not {method!r}')
    (count, columns), tails, heads, capacities = Pairs.stored_in(csgraph, "csgraph")
    if count != columns:
        raise ValueError(f"csgraph must be square, not {count} by {columns}")
    for name, node in (("source", source), ("sink", sink)):
        if not 0 <= operator.index(node) < count:
            raise ValueError(f"{name} is {node}, but must be between 0 and {count - 1}")
    found = Network(tails, heads, np.maximum(capacities, 0), node_count=count).max_flow(
        source, sink
    )
    if found.flows.dtype == object:
        raise OverflowError("a flow passes int64; Network.max_flow can give it")
    # The entries are those of SciPy's: each arc and its reverse, also where the flow is 0.
    places = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    flow = type(csgraph)((np.concatenate([found.flows, -found.flows]), places), csgraph.shape)
    if flow.data.max(initial=0) <= np.iinfo(np.int32).max:
        flow = flow.astype(np.int32)
    return MaximumFlowResult(int(found.value), flow)


def lapmod(
    n: int,
    cc: ArrayLike,
    ii: ArrayLike,
    kk: ArrayLike,
    fast: bool = True,
    return_cost: bool = True,
    fp_version: int = 3,
) -> tuple[Any, ...]:
    """Solve a sparse assignment of `n` rows and columns, as `lap.lapmod` does.

    Args:
        n: The number of rows, and of columns.
        cc: The cost of each allowed pair, row by row.
        ii: Where each row starts in `cc`, and where the last one ends.
        kk: The column of each pair.
        fast: Ignored, like `fp_version`.
        return_cost: Whether the total comes first in the result.

    Returns:
        The total cost, the column `x[i]` of each row and the row `y[j]` of each column. If no
        full matching exists, as few other pairs as possible are made, and the total is infinite.

    >>> total, x, y = lapmod(2, [1.0, 2.0, 3.0], [0, 2, 3], [0, 1, 0])
    >>> total, x.tolist()
    (5.0, [1, 0])
    """
    costs, starts, columns = as_rounded_costs(cc), as_indices(ii, "ii"), as_indices(kk, "kk")
    if operator.index(n) <= 0 or not columns.size:
        raise ValueError(f"Cost matrix has zero {'rows' if n <= 0 else 'columns'}.")
    if columns.ndim != 1 or costs.shape != columns.shape:
        raise ValueError(
            f"cc and kk must be lists of one length, not {costs.shape}, {columns.shape}"
        )
    if (
        starts.shape != (n + 1,)
        or (np.diff(starts) < 0).any()
        or starts[0]
        or starts[n] != len(costs)
    ):
        raise ValueError(f"ii must be {n + 1} numbers that rise from 0 to {len(costs)}")
    if (is_outside := (columns < 0) | (columns >= n)).any():
        raise ValueError(f"{first_place(is_outside, 'kk')} is no column from 0 to {n - 1}")
    if (is_wrong := ~(costs > -np.inf)).any():
        raise ValueError(f"{first_place(is_wrong, 'cc')} is {costs[is_wrong][0]}")
    pairs = Rows((n, n), starts, columns, costs).pairs().only(costs < np.inf)
    try:
        x, y = partners(pairs.shape, *pairs.match())
    except InfeasibleError:
        total, (x, y) = math.inf, with_rest_paired(*partners((n, n), *pairs.match(partial=True)))
    else:
        chosen = pairs.only(x[pairs.rows] == pairs.columns)
        # Of a pair that is listed twice, the lower cost counts.
        order = np.lexsort((chosen.costs, chosen.rows))
        total = exact_sum(chosen.costs[order][np.unique(chosen.rows, return_index=True)[1]])
    return (total, x, y) if return_cost else (x, y)


def _check_sparse(matrix: Any, name: str) -> None:
    if not is_sparse(matrix):
        raise TypeError(f"{name} must be a SciPy sparse matrix, not {type(matrix).__name__}")
    require_pairs(matrix.shape, matrix.nnz)


def _summed(matrix: Any, name: str) -> Rows:
    """The matrix with each pair stored once. To SciPy, repeated entries add up."""
    _check_sparse(matrix, name)
    if matrix.ndim != 2:
        raise ValueError(f"{name} must have two dimensions, not {matrix.ndim}")
    summed = matrix.tocsr()
    if not summed.has_canonical_format:
        summed = summed.copy()
        summed.sum_duplicates()
    count = summed.indptr[-1]
    return Rows(summed.shape, summed.indptr, summed.indices[:count], summed.data[:count])
