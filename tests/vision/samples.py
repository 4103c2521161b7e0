"""The rendered sample photos, whose dice are known from how they were made."""

import json
from pathlib import Path

import cv2
import numpy as np

import moondice_resources
from moondice_vision.pictures import load_picture

PHOTOS = Path(moondice_resources.__file__).with_name("photos")
LABELS = json.loads((PHOTOS / "labels.json").read_text(encoding="utf-8"))
FOR_TESTS = Path(__file__).with_name("photos")


def sample(name):
    return load_picture((PHOTOS if name in LABELS else FOR_TESTS) / name)


def thrown(name):
    return sorted(LABELS[name].split())


def seen(scan):
    return sorted(f"{'m' if die.moon else ''}{die.value}" for die in scan.dice)


def lit(picture, red, green, blue):
    """The picture under a lamp with these shares of each primary."""
    levels = np.arange(256)[:, None, None] * np.array([blue, green, red]) ** (1 / 2.2)
    return cv2.LUT(picture, levels.clip(0, 255).astype(np.uint8))


def photographed(picture, lamp, stops, noise):
    """The picture through a webcam, under a lamp of this colour and this much brighter."""
    relit = lit(picture, *np.multiply(lamp, 2.0**stops))
    noisy = np.clip(relit + np.random.default_rng(0).normal(0, noise, relit.shape), 0, 255)
    jpeg = cv2.imencode(".jpg", noisy.astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 70])[1]
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
