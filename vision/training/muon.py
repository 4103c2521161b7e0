"""The Muon optimiser, which needs far fewer steps than Adam. PyTorch's own takes no convolution."""

import torch
from torch import Tensor


class Muon(torch.optim.Optimizer):
    """Momentum whose every update is made orthogonal. The caller sets the learning rate."""

    def __init__(self, weights: list[Tensor], weight_decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "weight_decay": weight_decay})

    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.08)
            update = _orthogonal(weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1))
            rate = group["lr"] * 0.2 * max(update.shape) ** 0.5  # as large a step as Adam's
            weight.data.mul_(1 - group["lr"] * group["weight_decay"])
            weight.data.sub_(update.reshape(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """The matrix with all its singular values near 1, by Newton-Schulz steps."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    # Each step is a polynomial in the small Gram matrix, so the wide one is multiplied once.
    gram = matrix @ matrix.T
    product = identity = torch.eye(len(gram))
    for _ in range(5):
        factor = 3.4445 * identity + torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        product, gram = factor @ product, factor @ gram @ factor
    return product @ matrix
