"""Optimal transport on a cost matrix, with the calls of POT."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import as_rounded_costs, is_instance, is_sparse
from ._transport import MatrixProblem


@overload
def emd(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: ArrayLike,
    numItermax: float = ...,
    log: Literal[False] = False,
    center_dual: bool = ...,
    numThreads: int | str = ...,
    check_marginals: bool = ...,
    potentials_init: object = ...,
) -> Any: ...
@overload
def emd(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: ArrayLike,
    numItermax: float = ...,
    *,
    log: Literal[True],
    center_dual: bool = ...,
    numThreads: int | str = ...,
    check_marginals: bool = ...,
    potentials_init: object = ...,
) -> tuple[Any, dict[str, Any]]: ...
def emd(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: ArrayLike,
    numItermax: float = 100000,
    log: bool = False,
    center_dual: bool = True,
    numThreads: int | str = 1,
    check_marginals: bool = True,
    potentials_init: object = None,
) -> Any:
    """Find the cheapest plan that moves the weights `a` to the weights `b`, as `ot.emd` does.

    Weights are scaled to a common total and rounded to about 2**-60 of it. The plan is exactly
    optimal for those weights and the costs as given. If an argument is a PyTorch tensor, the
    results are tensors on its device.

    Args:
        a: The weight of each row; None or empty for equal weights that add up to 1.
        b: The weight of each column. The totals must agree to two parts in a million.
        M: The cost of moving a unit. Infinity or a mask forbids a pair. If it is sparse, only
            its stored pairs are allowed, and the plan is sparse too.
        numItermax: Ignored: there is no limit on iterations.
        log: Also return a dictionary with the "cost" and the potentials "u" and "v".
        center_dual: Shift the potentials so that `a @ u` equals `b @ v`.
        numThreads: Ignored.
        check_marginals: If False, scale `b` to the total of `a`, however far apart they are.
        potentials_init: Ignored.

    Raises:
        ValueError: For NaN, negative weights, and totals or shapes that differ.
        InfeasibleError: A ValueError, if too many pairs are forbidden.

    >>> emd([0.5, 0.5], [0.25, 0.75], [[0, 1], [1, 0]]).tolist()
    [[0.25, 0.25], [0.0, 0.5]]
    """
    problem = _kind_of_problem(a, b, M)(a, b, M, check_marginals)
    moved = problem.solve(with_potentials=log)
    plan = problem.plan(moved)
    return (plan, problem.log(moved, center_dual)) if log else plan


def emd2(
    a: ArrayLike | None,
    b: ArrayLike | None,
    M: ArrayLike,
    processes: int = 1,
    numItermax: float = 100000,
    log: bool = False,
    return_matrix: bool = False,
    center_dual: bool = True,
    numThreads: int | str = 1,
    check_marginals: bool = True,
    potentials_init: object = None,
) -> Any:
    """Find the cost of the plan that `emd` finds, as `ot.emd2` does.

    Weights are scaled to a common total and rounded to about 2**-60 of it. The arguments are
    those of `emd`; `processes` is ignored.

    Returns:
        The cost, as a float. With `log` or `return_matrix`, the cost and the dictionary of `emd`,
        which `return_matrix` gives the plan as "G". If `b` has two dimensions, a list with the
        result for each of its columns. From PyTorch tensors the cost is a tensor, with gradients
        for `M`, `a` and `b`.

    >>> emd2([], [], [[1, 3], [2, 1]])
    1.0
    """

    kind = _kind_of_problem(a, b, M)

    def result(demands: Any, costs: Any) -> Any:
        problem = kind(a, demands, costs, check_marginals)
        moved = problem.solve(with_potentials=log or return_matrix or problem.needs_gradients)
        cost = problem.cost(moved)
        if not (log or return_matrix):
            return cost
        extra = {"G": problem.plan(moved)} if return_matrix else {}
        return [cost, problem.log(moved, center_dual) | {"cost": cost} | extra]

    if b is not None and np.ndim(b) == 2:
        is_dense = kind is MatrixProblem and not is_sparse(M)
        costs = as_rounded_costs(M) if is_dense else M
        several: Any = b if is_instance(b, "torch", "Tensor") else np.asanyarray(b)
        return [result(column, costs) for column in several.T]
    return result(b, M)


def _kind_of_problem(*arguments: object) -> type[MatrixProblem]:
    if any(is_instance(argument, "torch", "Tensor") for argument in arguments):
        from ._tensors import TensorProblem

        return TensorProblem
    return MatrixProblem
