"""The parts of a loss that several networks share. Each gives one number for each example."""

from torch import Tensor


def class_loss(said: Tensor, chances: Tensor) -> Tensor:
    """Cross-entropy, with labels smoothed so that no network grows quite certain."""
    return -((0.994 * chances + 0.006 / chances.shape[1]) * said.log_softmax(1)).sum(1)


def colour_loss(said: Tensor, allowed: Tensor) -> Tensor:
    """Cross-entropy in which any of the `allowed` colours counts as right."""
    return -(said.log_softmax(1) - 30 * (1 - allowed)).logsumexp(1)
