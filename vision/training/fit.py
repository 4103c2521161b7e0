"""The training loop, and the export of what it made."""

import math
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from moondice_vision.crops import levelled
from training.arrays import Array, Rng
from training.muon import Muon
from training.nets import FirstOutputs

_REPORT_EVERY = 250
_PEAK_RATE = 4e-3
_WARM_UP = 60


@dataclass(frozen=True)
class Schedule:
    """A short warm-up, a plateau until step `descent`, and a straight descent from there."""

    batch: int
    descent: int
    steps: int

    def rate(self, step: int) -> float:
        left = (self.steps - step) / (self.steps - self.descent)
        return _PEAK_RATE * min(step / _WARM_UP, 1, left + 0.005)


def fit(
    net: nn.Module,
    example: Callable[[Rng], tuple[Array, ...]],
    loss: Callable[..., Tensor],
    until: int,
    schedule: Schedule,
    seed: int,
    checkpoint: Path,
) -> None:
    """Train up to step `until` of the schedule, going on from `checkpoint` if there is one."""
    net.to(memory_format=torch.channels_last).train()
    inner = [p for p in net.parameters() if p.ndim > 1 and min(p.shape[:2]) > 16]
    others = [p for p in net.parameters() if all(p is not q for q in inner)]
    optimisers = [Muon(inner, weight_decay=0.05), torch.optim.AdamW(others, weight_decay=0.0)]
    done, total, started = 0, 0.0, time.process_time()
    if checkpoint.exists():
        done, weights, states = torch.load(checkpoint)
        net.load_state_dict(weights)
        for optimiser, state in zip(optimisers, states, strict=True):
            optimiser.load_state_dict(state)
    for step in range(done + 1, until + 1):
        rng = np.random.default_rng([seed, step])
        pictures, *targets = map(
            np.stack, zip(*(example(rng) for _ in range(schedule.batch)), strict=True)
        )
        inputs = torch.from_numpy(levelled(pictures)).contiguous(memory_format=torch.channels_last)
        error = loss(net, inputs, *map(torch.from_numpy, targets))
        net.zero_grad()
        error.backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = schedule.rate(step)
            optimiser.step()
        total += error.item()
        if step % _REPORT_EVERY == 0 or step == until:
            mean = total / (step - done)
            seconds = math.ceil(time.process_time() - started)
            print(
                f"{checkpoint.stem} {step}/{schedule.steps}: loss {mean:.3f}, {seconds} s",
                flush=True,
            )
            done, total, part = step, 0.0, checkpoint.with_suffix(".part")
            torch.save((step, net.state_dict(), [each.state_dict() for each in optimisers]), part)
            part.replace(checkpoint)


def export(
    net: nn.Module,
    inputs: dict[str, Tensor],
    outputs: list[str],
    path: Path,
    any_size: bool = False,
) -> None:
    """Save the network as ONNX, with as many of its first outputs as are named."""
    net.to(memory_format=torch.contiguous_format).eval()
    free = {0: "count", 2: "height", 3: "width"} if any_size else {0: "count"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the newer exporter needs a further package
        torch.onnx.export(
            FirstOutputs(net, len(outputs)).eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=dict.fromkeys(inputs, free),
            opset_version=13,
            dynamo=False,
        )
