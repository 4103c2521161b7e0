"""The shipped networks, run by OpenCV."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np

from moondice_vision.crops import Array

MODELS = Path(__file__).with_name("models")
# Crops at a time. OpenCV 5.1 sets a network up for at most 12 if its first batch is no larger, and
# on Windows a later batch of 13 then overruns the stack and ends the program.
_BATCH = 12


class ModelError(RuntimeError):
    """A model file is missing or damaged."""


class Network:
    """One ONNX model. It holds buffers, so only one thread may use it at a time."""

    def __init__(self, path: Path, outputs: Sequence[str]) -> None:
        self._outputs = list(outputs)
        try:
            # From bytes, since OpenCV cannot open every non-ASCII path on Windows.
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
        except (OSError, cv2.error):
            raise ModelError(
                f"The dice reader's model {path} is missing or damaged: install Moondice again."
            ) from None

    def __call__(self, **inputs: Array) -> list[Array]:
        count = len(next(iter(inputs.values())))
        batches = [self._run(inputs, start) for start in range(0, count, _BATCH)]
        return [np.concatenate(parts) for parts in zip(*batches, strict=True)]

    def _run(self, inputs: Mapping[str, Array], start: int) -> list[Array]:
        for name, values in inputs.items():
            self._net.setInput(values[start : start + _BATCH], name)
        return [np.array(output) for output in self._net.forward(self._outputs)]


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
