import numpy as np
import ot
import pytest

import queenflow

torch = pytest.importorskip("torch")


def tensors(dtype=torch.float64):
    rng = np.random.default_rng(1)
    a, b = rng.random(5), rng.random(7)
    arrays = a / a.sum(), b / b.sum(), rng.random((5, 7))
    return [torch.tensor(array, dtype=dtype, requires_grad=True) for array in arrays]


@pytest.mark.parametrize("dtype", [torch.float64, torch.float32])
def test_values_and_gradients_are_those_of_pot(dtype):
    def results(library):
        given = tensors(dtype)
        cost, log = library.emd2(*given, return_matrix=True)
        (3 * cost).backward()
        return [cost, log["G"], log["u"], library.emd(*given), *(tensor.grad for tensor in given)]

    for ours, theirs in zip(results(queenflow), results(ot), strict=True):
        torch.testing.assert_close(ours, theirs, atol=1e-5, rtol=0)


def test_the_gradient_of_the_costs_is_their_slope():
    a, b, costs = tensors()
    assert torch.autograd.gradcheck(lambda M: queenflow.emd2(a.detach(), b.tolist(), M), [costs])


def test_forbidden_pairs_leave_the_gradient_finite():
    costs = torch.tensor([[1.0, np.inf], [2.0, 3.0]], requires_grad=True)
    queenflow.emd2(None, [], costs).backward()
    assert costs.grad.tolist() == [[0.5, 0], [0, 0.5]]


def test_other_forms_of_tensor():
    a, b, costs = tensors()
    sparse = costs.detach().to_sparse().requires_grad_()
    queenflow.emd2(a, b, sparse).backward()
    assert queenflow.emd(a, b, sparse).is_sparse
    torch.testing.assert_close(sparse.grad.to_dense(), queenflow.emd(a, b, costs))
    first, second = queenflow.emd2(a, torch.stack([b, b.flip(0)], 1), costs)
    assert first.requires_grad and second == queenflow.emd2(a, b.flip(0), costs)
    assert queenflow.emd([], [], costs.bfloat16()).dtype == torch.bfloat16
    with queenflow.inside_pot():
        ot.solve(costs, a, b).value.backward()
    torch.testing.assert_close(costs.grad, queenflow.emd(a, b, costs))
