"""The shipped networks, run by OpenCV."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from moondice_vision.crops import Array, levelled

MODELS = Path(__file__).with_name("models")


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

    def __call__(self, pictures: Array) -> list[Array]:
        self._net.setInput(levelled(pictures))
        return [np.array(output) for output in self._net.forward(self._outputs)]
