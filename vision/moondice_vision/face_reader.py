"""The third network: what a top face shows, once it is cut out and made square."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from moondice_vision.classes import CLASS_COUNT
from moondice_vision.classifier import Pose
from moondice_vision.crops import FACE_MARGIN, FACE_SIDE, Array, cut, levelled, turn
from moondice_vision.networks import Network, softmax
from moondice_vision.top_face import TopFace


class FaceReader:
    """A second opinion, from more pixels of the face and with the camera's angle taken out."""

    def __init__(self, models: Path) -> None:
        self._network = Network(models / "face_reader.onnx", ["classes"])

    def read(self, picture: Array, faces: Sequence[TopFace], poses: Sequence[Pose]) -> Array:
        """The chances of the classes, as an array of faces by poses by classes."""
        crops = [
            cut(picture, face.middle, face_steps(face.axes @ turn(degrees) * zoom), FACE_SIDE)
            for face in faces
            for degrees, zoom in poses
        ]
        shape = len(faces), len(poses), CLASS_COUNT
        if not crops:
            return np.empty(shape, np.float32)
        (logits,) = self._network(pictures=levelled(np.stack(crops)))
        return softmax(logits).reshape(shape)


def face_steps(axes: Array) -> Array:
    """The `steps` with which `cut` makes a square of a face with these axes."""
    return axes * (2 * FACE_MARGIN / FACE_SIDE)
