"""The rendered sample photos, whose dice are known from how they were made."""

import json
from pathlib import Path

import cv2
import numpy as np

import moondice_resources
from moondice_vision.pictures import load_picture

PHOTOS = Path(moondice_resources.__file__).with_name("photos")
LABELS = json.loads((PHOTOS / "labels.json").read_text(encoding="utf-8"))


def sample(name):
    return load_picture(PHOTOS / name)


def thrown(name):
    return sorted(LABELS[name].split())


def seen(scan):
    return sorted(f"{'m' if die.moon else ''}{die.value}" for die in scan.dice)


def lit(picture, red, green, blue):
    """The picture under a lamp with these shares of each primary."""
    levels = np.arange(256)[:, None, None] * np.array([blue, green, red]) ** (1 / 2.2)
    return cv2.LUT(picture, levels.clip(0, 255).astype(np.uint8))
