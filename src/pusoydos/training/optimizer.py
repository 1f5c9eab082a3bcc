"""How a network's weights follow a loss: Muon for its hidden layers, and Adam for the rest."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

_WEIGHT_DECAY = 0.05
_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
"""The polynomial of Jordan and others (2024), which drives each singular value to about 1."""


def orthogonalised(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        odd_terms = torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrix = torch.addmm(matrix, odd_terms, matrix, beta=linear)
    return matrix


class Optimizer:
    """PyTorch's own Muon always computes in bfloat16, which most CPUs emulate at a crawl."""

    def __init__(
        self, network: nn.Module, heads: Iterable[nn.Linear], precision: torch.dtype
    ) -> None:
        self._network, self._precision = network, precision
        outputs = {id(head.weight) for head in heads}
        weights = list(network.parameters())
        self._matrices = [each for each in weights if each.ndim == 2 and id(each) not in outputs]
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        others = [each for each in weights if each.ndim < 2 or id(each) in outputs]
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)

    def descend(self, loss: Tensor, rate: float) -> None:
        self._network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM).to(self._precision))
            # Scaled to the size of Adam's steps, so that the two can share a rate.
            size = 0.2 * max(matrix.shape) ** 0.5
            matrix.data.mul_(1 - rate * _WEIGHT_DECAY).add_(direction, alpha=-rate * size)

    def snapshot(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, snapshot: dict[str, Any]) -> None:
        for momentum, saved in zip(self._momenta, snapshot["momenta"], strict=True):
            momentum.copy_(saved)
        self._adam.load_state_dict(snapshot["adam"])
