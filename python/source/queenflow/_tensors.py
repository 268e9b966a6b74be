"""Transport on PyTorch tensors. This is imported only once a caller gives one."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ._pairs import Pairs
from ._plans import Transport
from ._transport import MatrixProblem


class TensorProblem(MatrixProblem):
    """It is solved on the CPU. The answer goes to the device of the first tensor."""

    def __init__(self, a: Any, b: Any, costs: Any, check: bool) -> None:
        self.inputs = a, b, costs
        tensors = [given for given in self.inputs if torch.is_tensor(given)]
        tensors.sort(key=lambda tensor: not tensor.numel())
        floats = [tensor.dtype for tensor in tensors if tensor.is_floating_point()]
        self.device, self.dtype = tensors[0].device, (floats or [torch.float64])[0]
        self.needs_gradients = torch.is_grad_enabled() and any(
            tensor.requires_grad for tensor in tensors
        )
        super().__init__(_as_array(a), _as_array(b), _as_array(costs), check)

    def cost(self, moved: Transport) -> Any:
        cost = self._tensor(np.array(moved.cost))
        if not self.needs_gradients:
            return cost
        # A change of weights must keep their totals equal. As in POT, it keeps each as it is.
        slopes = [torch.from_numpy(side - side.mean()) for side in (moved.u, moved.v)]
        wanted = [
            (given, self.plan(moved) if slope is None else slope)
            for given, slope in zip(self.inputs, [*slopes, None], strict=True)
            if torch.is_tensor(given) and given.requires_grad and given.numel()
        ]
        gradients = [slope.to(given.device, given.dtype) for given, slope in wanted]
        return _WithGradients.apply(cost, gradients, *(given for given, _ in wanted))

    def plan(self, moved: Transport) -> Any:
        places = torch.from_numpy(np.stack([moved.rows, moved.columns])).to(self.device)
        amounts = self._tensor(moved.amounts)
        if isinstance(self.costs, Pairs):
            return torch.sparse_coo_tensor(
                places, amounts, self.costs.shape, check_invariants=False
            )
        return amounts.new_zeros(self.costs.shape).index_put_(tuple(places), amounts)

    def potentials(self, side: NDArray[Any]) -> Any:
        return self._tensor(side)

    def _tensor(self, array: NDArray[Any]) -> Any:
        # Some devices hold no doubles, so the type changes first.
        return torch.from_numpy(array).to(self.dtype).to(self.device)


class _WithGradients(torch.autograd.Function):  # type: ignore[misc, unused-ignore]
    """A value whose gradient for each input is known."""

    @staticmethod
    def forward(context: Any, value: Any, gradients: list[Any], *inputs: Any) -> Any:
        context.gradients = gradients
        return value.clone()

    @staticmethod
    def backward(context: Any, slope: Any) -> tuple[Any, ...]:
        return None, None, *(gradient * slope.to(gradient.device) for gradient in context.gradients)


def _as_array(given: Any) -> Any:
    if not torch.is_tensor(given):
        return given
    tensor = given.detach().cpu()
    if tensor.dtype == torch.bfloat16:
        tensor = tensor.float()
    if tensor.layout == torch.strided:
        return tensor.numpy()
    if tensor.ndim != 2:
        return tensor.to_dense().numpy()
    entries = tensor.to_sparse_coo().coalesce()
    rows, columns = entries.indices().numpy()
    return Pairs(tuple(tensor.shape), rows, columns, entries.values().numpy())
