"""What the set-up says is wrong, from filmed tables and the real reader."""

import cv2
import numpy as np
import pytest

from moondice.devices.camera.conditions import measure
from moondice.devices.photos.reader_bridge import make_reader
from tests.devices.camera.studio import Film, laid


def table(**how):
    return Film(laid("6 m5 r2"), **how).wait(1).frames[0]


def with_a_reflection():
    glow = cv2.circle(np.zeros_like(table()), (70, 200), 65, (255, 255, 255), -1)
    return cv2.add(table(), cv2.blur(glow, (15, 15)))


@pytest.mark.parametrize(
    ("shoot", "fps", "faults"),
    [
        (table, 30, []),
        (table, 15, []),
        (lambda: table(cloth=(14, 14, 14)), 30, []),
        (lambda: table(cloth=(225, 225, 225)), 30, []),
        (lambda: table() // 5, 30, ["Too dark"]),
        (lambda: cv2.resize(table(), None, fx=0.55, fy=0.55), 30, ["The dice are too small"]),
        (with_a_reflection, 30, ["Glare"]),
        (table, 7.5, ["Too few frames"]),
        (lambda: table() // 5, 10, ["Too dark", "Too few frames"]),
    ],
    ids=[
        "good",
        "15fps",
        "black-tray",
        "white-tray",
        "dark",
        "small",
        "glare",
        "slow",
        "dark-and-slow",
    ],
)
def test_each_fault_is_named_and_a_good_picture_has_none(shoot, fps, faults):
    picture = shoot()
    conditions = measure(picture, make_reader(None).read(picture).dice, (384, 288), fps)
    assert [line.partition(":")[0] for line in conditions.advice] == faults
