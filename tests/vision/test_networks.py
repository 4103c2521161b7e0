from unittest.mock import Mock

import numpy as np

from moondice_vision.crops import FACE_SIDE
from moondice_vision.networks import MODELS, Network


def test_many_crops_after_few_go_to_opencv_twelve_at_most_and_come_back_in_order():
    """A thirteenth would end the program on Windows."""
    network = Network(MODELS / "face_reader.onnx", ["classes"])
    network._net = opencv = Mock(wraps=network._net)
    crops = np.random.default_rng(1).random((14, 3, FACE_SIDE, FACE_SIDE), np.float32)
    singly = [network(pictures=crop[None])[0][0] for crop in crops]
    (together,) = network(pictures=crops)
    assert np.allclose(together, singly, atol=1e-3)
    assert max(len(call.args[0]) for call in opencv.setInput.call_args_list) == 12
