"""Muon (Jordan et al. 2024): SGD whose momentum matrix is orthogonalised before each update.

torch's own takes no convolutions, and works in bfloat16, which most CPUs only emulate.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

NARROWEST = 16
"""A weight with fewer inputs or outputs than this is left to AdamW."""
MOMENTUM = 0.95
ADAMW_RMS = 0.2
"""Steps are scaled to the size of AdamW's, so that the two can share a learning rate (Liu et al. 2025)."""


def suits_muon(weight: Tensor) -> bool:
    return weight.ndim > 1 and min(weight.flatten(1).shape) >= NARROWEST


def orthogonalised(matrix: Tensor) -> Tensor:
    """The same singular vectors, with values near one: five rounds of a Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Sequence[Tensor], weight_decay: float) -> None:
        super().__init__([{"params": weights}], {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for weight in (each for each in group["params"] if each.grad is not None):
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            ahead = weight.grad.lerp(momentum.lerp_(weight.grad, 1 - MOMENTUM), MOMENTUM).flatten(1)
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            size = group["lr"] * ADAMW_RMS * max(ahead.shape) ** 0.5
            weight.sub_(orthogonalised(ahead).reshape(weight.shape), alpha=size)
