"""Taking the light's changes out of a picture, and leaving the table's."""

import cv2
import numpy as np
import pytest

from moondice.devices.camera.lighting import lit_like
from tests.devices.camera.studio import SKIN, Film, flickering

WOOD = (70, 110, 160)


@pytest.mark.parametrize("arm_length", [0, 300], ids=["bare", "an arm fills most of its rows"])
def test_bands_go_and_an_arm_stays(arm_length):
    table = Film(cloth=WOOD).wait(1).frames[0]
    with_arm = table.copy()
    with_arm[100:160, :arm_length] = SKIN
    base = flickering(table, 0, depth=0.15)
    lit = lit_like(flickering(with_arm, 0.07, depth=0.15), base)
    error = cv2.absdiff(lit, flickering(with_arm, 0, depth=0.15))
    assert np.percentile(error, 99.9) <= 8  # Uncorrected, it is over 50.


def test_an_arm_right_across_the_picture_is_not_taken_for_a_band():
    table = Film().wait(1).frames[0]
    with_arm = table.copy()
    with_arm[100:190] = SKIN
    assert np.array_equal(lit_like(with_arm, table), with_arm)
