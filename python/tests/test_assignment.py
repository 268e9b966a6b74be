import tracemalloc
from fractions import Fraction
from itertools import permutations

import lap
import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment as reference

from queenflow import (
    InfeasibleError,
    best_assignments,
    lapjv,
    linear_sum_assignment,
    linear_sum_assignment_batch,
)


def unaligned(costs):
    return np.frombuffer(b"\0" + costs.tobytes(), costs.dtype, offset=1).reshape(costs.shape)


TYPES = ["?", "u1", "i2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", ">f8", ">i4"]
LAYOUTS = [np.asarray, np.transpose, unaligned, np.ndarray.tolist, lambda costs: costs[::-2, ::3]]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("maximize", [False, True])
def test_every_type_and_layout_agrees_with_scipy(dtype, maximize):
    costs = (np.random.default_rng(1).random((9, 14)) * 100 - 0.5).astype(int).astype(dtype)
    for layout in LAYOUTS:
        given, doubles = layout(costs), np.array(layout(costs), float)
        rows, columns = linear_sum_assignment(given, maximize)
        assert doubles[rows, columns].sum() == doubles[reference(doubles, maximize)].sum()
        assert rows.dtype == columns.dtype == np.intp
        assert rows.tolist() == sorted(set(rows)) and len(set(columns)) == min(doubles.shape)


@pytest.mark.parametrize("shape", [(8, 8), (9, 4), (0, 2)])
def test_a_constant_matrix_gives_the_diagonal(shape):
    assert np.array_equal(linear_sum_assignment(np.ones(shape)), [range(min(shape))] * 2)


def test_costs_far_apart_are_exact():
    rng = np.random.default_rng(2)
    for costs in rng.normal(size=(20, 4, 4)) * 10.0 ** rng.integers(-300, 300, (20, 4, 4)):
        totals = {
            order: sum(map(Fraction, costs[range(4), order])) for order in permutations(range(4))
        }
        assert totals[tuple(linear_sum_assignment(costs)[1])] == min(totals.values())


@pytest.mark.parametrize("dtype", ["i8", "u8"])
def test_long_integers_are_not_rounded(dtype):
    costs = np.array([[2**62 + 1, 2**62], [2**62, 2**62]], dtype)
    assert linear_sum_assignment(costs)[1].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("costs", "error", "message"),
    [
        ([1, 2], ValueError, "expected a matrix"),
        ([[1, np.nan]], ValueError, "invalid numeric entries.*row 0, column 1"),
        ([[-np.inf]], ValueError, "invalid numeric entries"),
        ([[np.inf, 1], [np.inf, 2]], InfeasibleError, "cost matrix is infeasible"),
        (np.eye(2, dtype=complex), TypeError, "Cannot cast"),
        (np.zeros((0, 10**12)), ValueError, "limited"),
    ],
)
def test_bad_matrices(costs, error, message):
    with pytest.raises(error, match=message):
        linear_sum_assignment(costs)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["f8", "f4", "i8", "i4"])
def test_contiguous_arrays_are_not_copied(order, dtype):
    costs = np.random.default_rng(3).integers(1000, size=(10, 5000)).astype(dtype, order)
    tracemalloc.start()
    linear_sum_assignment(costs)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < costs.nbytes / 10


def test_a_batch_equals_single_calls():
    stack = np.random.default_rng(4).random((7, 5, 3))
    ragged = [stack[0], stack[1].T, [[2, 1]], np.zeros((0, 2))]
    for batch in (stack, np.asfortranarray(stack), ragged, stack[:0], stack[:, :0]):
        rows, columns = linear_sum_assignment_batch(batch, maximize=True)
        for matrix, *pairs in zip(batch, rows, columns, strict=True):
            assert np.array_equal(pairs, reference(matrix, maximize=True))
    stack[5, 0, 0] = np.nan
    with pytest.raises(ValueError, match="matrix 5: "):
        linear_sum_assignment_batch(stack)


@pytest.mark.parametrize("shape", [(8, 8), (5, 9), (9, 5), (0, 3)])
@pytest.mark.parametrize("limit", [np.inf, 0.2, -1])
def test_lapjv_agrees_with_lap(shape, limit):
    costs = np.random.default_rng(5).random(shape)
    ours, theirs = (solve(costs, True, limit) for solve in (lapjv, lap.lapjv))
    assert ours[0] == pytest.approx(theirs[0])
    for our, their in zip(ours[1:], theirs[1:], strict=True):
        assert our.dtype == their.dtype and our.tolist() == their.tolist()


def test_lapjv_makes_few_infinite_pairs():
    total, x, y = lapjv([[1, 9, np.inf], [2, np.inf, np.inf], [np.inf] * 3])
    assert (total, x.tolist(), y.tolist()) == (np.inf, [1, 0, 2], [1, 0, 2])


def test_lapjv_keywords():
    assert len(lapjv(np.eye(2), return_cost=False)) == 2
    with pytest.raises(ValueError, match="extend_cost"):
        lapjv(np.ones((2, 3)))


def test_lapjv_keeps_pairs_at_the_limit():
    assert lapjv([[0.5]], cost_limit=0.5)[1].tolist() == [0]
    total, x, _ = lapjv([[2, 2, 9], [2, 9, 9], [9, 9, 1]], cost_limit=2)
    assert (total, x.tolist()) == (5, [1, 0, 2])
    assert lapjv(np.float32([[0.1]]), cost_limit=0.1)[1].tolist() == [-1]


@pytest.mark.parametrize("maximize", [False, True])
def test_a_partial_assignment_makes_the_most_pairs_at_the_best_total(maximize):
    rng, sign = np.random.default_rng(6), -1 if maximize else 1
    for _ in range(60):
        costs = rng.integers(-9, 9, rng.integers(1, 6, 2))
        is_allowed = rng.random(costs.shape) < 0.5
        expected = reference(np.where(is_allowed, sign * costs, 1000))
        expected = [side[is_allowed[expected]] for side in expected]
        holes = rng.choice([np.nan, np.inf, -np.inf], costs.shape)
        for given in (np.where(is_allowed, costs, holes), np.ma.array(costs, mask=~is_allowed)):
            pairs = linear_sum_assignment(given, maximize, partial=True)
            assert is_allowed[pairs].all() and len(pairs[0]) == len(expected[0])
            assert costs[pairs].sum() == costs[tuple(expected)].sum()


@pytest.mark.parametrize("cost", [5, 5.0, 2**62 + 1])
def test_a_masked_pair_is_forbidden(cost):
    costs = np.ma.array([[0, cost], [cost, 0]], mask=[[1, 0], [0, 0]])
    for given, maximize in [(costs, False), (-costs, True), (list(costs), False)]:
        assert linear_sum_assignment(given, maximize)[1].tolist() == [1, 0]
    if cost == 5:
        assert lapjv(costs)[1].tolist() == [1, 0]
        for batch in ([-costs], np.ma.stack([-costs])):
            assert list(linear_sum_assignment_batch(batch, maximize=True)[1][0]) == [1, 0]
        with pytest.raises(InfeasibleError):
            lapjv(costs[:1, :1])


@pytest.mark.parametrize("shape", [(4, 4), (2, 5), (5, 3), (0, 2)])
@pytest.mark.parametrize("maximize", [False, True])
def test_the_best_assignments_are_all_in_order(shape, maximize):
    rng = np.random.default_rng(7)
    far_apart = rng.normal(size=shape) * 10.0 ** rng.integers(-99, 99, shape)
    for costs in (
        rng.integers(5, size=shape),
        np.ma.array(far_apart, mask=rng.random(shape) < 0.2),
    ):
        wide = costs if shape[0] <= shape[1] else costs.T
        orders = permutations(range(max(shape)), min(shape))
        chosen = [wide[np.arange(min(shape)), list(order)].tolist() for order in orders]
        totals = [sum(map(Fraction, terms)) for terms in chosen if None not in terms]
        found = list(best_assignments(costs, maximize))
        exact = [sum(map(Fraction, costs[rows, columns].tolist())) for _, rows, columns in found]
        assert exact == sorted(totals, reverse=maximize)
        assert [total for total, _, _ in found] == list(map(float, exact))
        assert len({(*rows, *columns) for _, rows, columns in found}) == len(found)


def test_best_assignments_are_lazy_but_check_at_once():
    costs = np.random.default_rng(8).random((30, 30))
    assert next(best_assignments(costs))[2].tolist() == reference(costs)[1].tolist()
    assert list(best_assignments([[np.inf]])) == []
    with pytest.raises(ValueError, match=r"cost_matrix\[0, 1\] is NaN"):
        best_assignments([[1, np.nan]])
