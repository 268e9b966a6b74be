import pickle

import numpy as np
import ot
import pytest
from scipy.sparse import coo_array, coo_matrix
from scipy.spatial.distance import cdist

from queenflow import InfeasibleError, emd, emd2, inside_pot, transport


@pytest.fixture
def problem():
    rng = np.random.default_rng(1)
    a, b = rng.random(12), rng.random(17)
    a[3] = b[5] = 0
    return a / a.sum(), b / b.sum(), rng.random((12, 17))


def test_plan_and_potentials(problem):
    a, b, costs = problem
    plan, log = emd(a, b, costs, log=True)
    their_plan, their_log = ot.emd(a, b, costs, log=True)
    assert np.allclose(plan, their_plan) and log.keys() == their_log.keys()
    assert (log["u"][:, None] + log["v"] <= costs + 1e-12).all()
    assert a @ log["u"] == pytest.approx(log["cost"] / 2) == b @ log["v"]


def test_forms_of_emd2(problem):
    a, b, costs = problem
    cost, log = emd2(a, b, costs, return_matrix=True)
    assert cost == pytest.approx((log["G"] * costs).sum())
    assert emd2([], None, costs) == pytest.approx(ot.emd2([], [], costs))
    several = np.stack([b, b[::-1]], axis=1)
    assert emd2(a, several, costs) == pytest.approx(ot.emd2(a, several, costs))
    assert emd2(a, 3 * b, costs, check_marginals=False) == pytest.approx(cost)


def test_the_plan_has_the_type_of_the_weights(problem):
    assert emd(*(array.astype("f4") for array in problem)).dtype == np.float32
    plan = emd(np.array([3, 4]), np.array([5, 2]), [[0, 1], [1, 0]])
    assert plan.dtype.kind == "i" and plan.tolist() == [[3, 0], [2, 2]]
    assert emd(np.array([1]), [], [[0, 1]]).tolist() == [[0.5, 0.5]]


def test_sparse_costs(problem):
    a, b, costs = problem
    allowed = costs < 0.7
    plan, log = emd(a, b, coo_array(costs * allowed), log=True)
    assert np.allclose(plan.toarray(), emd(a, b, np.where(allowed, costs, np.inf)))
    assert a @ log["u"] + b @ log["v"] == pytest.approx(log["cost"])
    with pytest.raises(InfeasibleError):
        emd([0.5, 0.5], [0.25, 0.75], coo_array(np.eye(2)))


@pytest.mark.parametrize("error", [ValueError, AssertionError])
def test_weights_that_do_not_fit(problem, error):
    a, b, costs = problem
    for bad in (a * 1.01, a[1:]):
        with pytest.raises(error):
            emd(bad, b, costs)
    with pytest.raises(error, match="same sum"):
        emd(np.array([10**7]), np.array([10**7 + 1]), [[1]])


def test_bad_numbers():
    with pytest.raises(ValueError, match=r"a\[1\] is -1"):
        emd([2, -1], [1], [[1], [1]])
    with pytest.raises(InfeasibleError):
        emd([], [], [[np.inf, 1], [np.inf, 1]])


@pytest.mark.parametrize("metric", ["sqeuclidean", "euclidean", "cityblock"])
def test_points_agree_with_the_matrix(problem, metric):
    (a, b, _), rng = problem, np.random.default_rng(2)
    x, y = rng.random((3, 12)).T, rng.random((17, 3)).astype("f4")
    moved, costs = pickle.loads(pickle.dumps(transport(x, y, a, b, metric))), cdist(x, y, metric)
    assert moved.cost == pytest.approx(ot.emd2(a, b, costs))
    plan = moved.plan.toarray()
    assert np.allclose(plan.sum(1), a) and np.allclose(plan.sum(0), b)
    assert (moved.u[:, None] + moved.v <= costs + 1e-12).all()


def test_points_on_a_line_and_bad_points():
    assert transport([0, 10], [11, 1]).cost == 1
    for x, y in [([], [1]), ([[1, 2]], [1]), ([np.nan], [1])]:
        with pytest.raises(ValueError):
            transport(x, y)
    with pytest.raises(ValueError, match="cosine"):
        transport([1], [1], metric="cosine")


@pytest.mark.parametrize("dtype", ["f8", "f4"])
def test_blocks_balance_but_for_rounding(dtype):
    a, b = np.array([0.1, 0.2, 0.7], dtype), np.array([0.3, 0.7], dtype)
    costs = np.array([[1, np.inf], [1, np.inf], [np.inf, 1]])
    for given in (costs, np.ma.array(np.ones((3, 2), int), mask=np.isinf(costs))):
        assert np.allclose(emd(a, b, given), [[0.1, 0], [0.2, 0], [0, 0.7]])
    for given in (costs, coo_array(costs)):
        with pytest.raises(InfeasibleError, match="weight 0.3,.* 0.25$|weight 0.75,.* 0.7$"):
            emd(a, [0.25, 0.75], given)


def test_types_are_those_of_pot(problem):
    a, b, costs = problem
    for weights in ([], []), (a.tolist(), b.tolist()), (a, b):
        assert emd(*weights, costs.astype("f4")).dtype == ot.emd(*weights, costs.astype("f4")).dtype
    assert type(emd(a, b, coo_matrix(costs))) is coo_array
    for kind in (object, np.longdouble):
        assert emd2(*(array.astype(kind) for array in problem)) == emd2(a, b, costs)


def test_messages_name_the_place_and_a_way_on():
    with pytest.raises(ValueError, match=r"not 0\.3 and 1; .*check_marginals=False"):
        emd2([0.1, 0.2], [1], [[1], [1]])
    with pytest.raises(ValueError, match=r"M\[0, 1\] is NaN"):
        emd2([], [], coo_array([[1, np.nan]]))
    with pytest.raises(ValueError, match="M: .*row 0, column 1"):
        emd2([], [], [[1, np.nan]])


def test_inside_pot(problem, monkeypatch):
    (a, b, costs), (x, y) = problem, np.random.default_rng(3).random((2, 8, 2))
    calls = [
        lambda: ot.solve(costs, a, b).value,
        lambda: ot.partial.partial_wasserstein2(a, b, costs, m=0.5),
        lambda: ot.gromov.gromov_wasserstein2(cdist(x, x), cdist(y, y)),
        lambda: ot.lp.free_support_barycenter([x, y], [ot.unif(8)] * 2, x[:4]).sum(),
    ]
    own, expected = ot.emd, [call() for call in calls]
    with inside_pot():
        with inside_pot(), monkeypatch.context() as patch:
            patch.delattr("ot.lp._network_simplex.emd_c")
            assert [call() for call in calls] == pytest.approx(expected)
        assert ot.emd is not own
        assert ot.emd2([1e-7], [2e-7], np.ones((1, 1))) == pytest.approx(1e-7)
    assert ot.emd is ot.optim.emd is own


def test_depots_on_a_map():
    depots, towns = [[0, 0], [0, 90]], [[0, 1], [0, 2], [0, 89]]
    moved = transport(depots, towns, [1, 5], metric="haversine", at_most="supply")
    assert moved.plan.toarray().tolist() == [[1, 0, 0], [0, 1, 1]]
    assert moved.cost == pytest.approx(6371.0088 * np.pi / 2)
    assert transport([0], [1, 5], at_most="demand").columns.tolist() == [0]
    with pytest.raises(ValueError, match='at_most="supply"'):
        transport(depots, towns, [1, 5])
