from fractions import Fraction
from itertools import permutations

import lap
import numpy as np
import pytest
from scipy.sparse import coo_array, csc_matrix, csgraph, csr_array, csr_matrix

import queenflow
from queenflow import InfeasibleError, lapmod, maximum_flow
from queenflow import min_weight_full_bipartite_matching as match


def random_costs(seed, shape, dtype=float):
    rng = np.random.default_rng(seed)
    is_stored = (rng.random(shape) < 0.2) | np.eye(*shape, dtype=bool)
    return (is_stored * rng.uniform(1, 100, shape)).astype(dtype)


@pytest.mark.parametrize("kind", [csr_array, csc_matrix, coo_array])
@pytest.mark.parametrize("dtype", ["f8", "f4", "i8", "u1", "?"])
def test_full_matchings_agree_with_scipy(kind, dtype):
    for seed, shape in enumerate([(12, 12), (5, 14), (14, 5), (0, 3)]):
        costs = random_costs(seed, shape, dtype)
        for maximize in (False, True):
            rows, columns = match(kind(costs), maximize)
            expected = csgraph.min_weight_full_bipartite_matching(kind(costs * 1.0), maximize)
            assert csr_array(costs)[rows, columns].sum() == costs[rows, columns].sum()
            assert costs[rows, columns].all() and rows.tolist() == sorted(set(rows))
            assert costs[rows, columns].sum(dtype=float) == pytest.approx(costs[expected].sum())


@pytest.mark.parametrize("shape", [(300, 300), (290, 300), (300, 290), (3000, 3000)])
@pytest.mark.parametrize("levels", [3, 10**6])
def test_problems_with_long_paths_agree_with_scipy(shape, levels):
    rng, count = np.random.default_rng(levels), min(shape)
    rows = np.r_[:count, rng.integers(0, shape[0], 12 * count)]
    columns = np.r_[:count, rng.integers(0, shape[1], 12 * count)]
    costs = csr_array((rng.integers(1, levels, len(rows)), (rows, columns)), shape)
    for maximize in (False, True):
        expected = costs[csgraph.min_weight_full_bipartite_matching(costs, maximize)].sum()
        assert costs[match(costs, maximize)].sum() == expected
        assert costs[match(costs / 10, maximize)].sum() == expected


def test_sparse_costs_far_apart_are_exact():
    rng = np.random.default_rng(1)
    for costs in rng.normal(size=(10, 4, 4)) * 10.0 ** rng.integers(-300, 300, (10, 4, 4)):
        totals = {p: sum(map(Fraction, costs[range(4), p])) for p in permutations(range(4))}
        assert totals[tuple(match(csr_array(costs))[1])] == min(totals.values())
    least = np.array([[-(2**63), 1 - 2**63], [1, 1]])
    assert match(csr_array(least), maximize=True)[1].tolist() == [1, 0]


def test_stored_entries_count_as_in_scipy():
    repeated = csr_array(([1, 19, 5, 5, 1], [0, 0, 1, 0, 1], [0, 3, 5]))
    assert match(repeated)[1].tolist() == [1, 0] and repeated.nnz == 5
    with pytest.warns(UserWarning, match="explicit zero"):
        assert match(csr_array(([0, 5, 5, 0], [0, 1, 0, 1], [0, 2, 4])))[1].tolist() == [1, 0]


def test_bad_sparse_costs():
    with pytest.raises(InfeasibleError, match="no full matching exists: rows 0 and 1 .* column 0"):
        match(csr_array([[1.0, np.inf], [2, 0]]))
    with pytest.raises(ValueError, match=r"biadjacency\[1, 0\] is NaN"):
        match(csr_array([[0, 1], [np.nan, 0]]))
    with pytest.raises(TypeError, match="sparse"):
        match(np.eye(2))


@pytest.mark.parametrize("side", ["row", "column"])
def test_largest_matchings_agree_with_scipy(side):
    for seed, shape in enumerate([(20, 30), (30, 20), (2, 0)]):
        stored = np.random.default_rng(seed).random(shape) < 0.07
        ours, theirs = (
            library.maximum_bipartite_matching(csr_array(stored), side)
            for library in (queenflow, csgraph)
        )
        matched = np.flatnonzero(ours >= 0)
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        assert len(set(ours[matched])) == len(matched) == (theirs >= 0).sum()
        assert (stored.T if side == "row" else stored)[matched, ours[matched]].all()


@pytest.mark.parametrize("kind", [csr_array, csr_matrix])
def test_largest_flows_agree_with_scipy(kind):
    for seed in range(5):
        capacities = random_costs(seed, (15, 15), int)
        ours, theirs = (
            solve(kind(capacities), 0, 1) for solve in (maximum_flow, csgraph.maximum_flow)
        )
        flow = ours.flow.toarray()
        assert (flow == -flow.T).all() and (flow <= capacities).all()
        assert flow.sum(1).tolist() == [theirs.flow_value, -ours.flow_value] + [0] * 13
        assert (type(ours.flow), ours.flow.dtype) == (kind, theirs.flow.dtype)
        assert ours.flow.indices.tolist() == theirs.flow.indices.tolist()
    assert maximum_flow(kind([[0, 2**40], [0, 0]]), 0, 1).flow[1, 0] == -(2**40)


def test_lapmod_agrees_with_lap():
    for seed in range(5):
        costs = csr_array(random_costs(seed, (15, 15)))
        arguments = 15, costs.data, costs.indptr, costs.indices
        ours, theirs = lapmod(*arguments), lap.lapmod(*arguments)
        assert ours[0] == pytest.approx(theirs[0]) and np.array_equal(ours[1:], theirs[1:])
    total, x, _ = lapmod(2, [2.0, 1.0], [0, 1, 2], [0, 0])
    assert (total, x.tolist()) == (np.inf, [1, 0])
    assert lapmod(1, [5, -2], [0, 2], [0, 0])[0] == -2
    with pytest.raises(ValueError, match=r"kk\[1\]"):
        lapmod(2, [1, 2], [0, 1, 2], [0, 2])
