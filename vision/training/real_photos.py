"""Real photos: labelled dice from a `train` split, and pictures that hold no dice."""

import json
import zlib
from importlib.resources import files
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from moondice_vision import classes
from moondice_vision.pictures import load_picture
from training.arrays import Array
from training.labels import ANY_COLOUR, BLACK, OTHER, WHITE, Scene, new_labels

_COLOURS = {"white": WHITE, "black": BLACK, "other": OTHER, "any": ANY_COLOUR}
_HELD_OUT_ONE_IN = 5
# scikit-image's samples that are CC0 or free of copyright.
_EVERYDAY = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png"),
    *("grass.png", "gravel.png", "hubble_deep_field.jpg", "rocket.jpg", "text.png"),
)


def train_labels(folder: Path, held_out: bool = False) -> list[dict[str, Any]]:
    """The `train` rows of labels.jsonl. A fifth are held out, to set thresholds by."""
    rows = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        row
        for row in rows
        if row["split"] == "train"
        and (zlib.crc32(row["photo"].encode()) % _HELD_OUT_ONE_IN == 0) == held_out
    ]


def real_scenes(folder: Path | None, held_out: bool = False) -> list[Scene]:
    if folder is None:
        return []
    return [_scene(folder, row) for row in train_labels(folder, held_out)]


def everyday_scenes() -> list[Scene]:
    folder = files("skimage") / "data"
    return [Scene(load_picture((folder / name).read_bytes()), new_labels(0)) for name in _EVERYDAY]


def without_dice(scene: Scene) -> Array:
    """The photo with its dice painted out, small enough to serve as a surface."""
    scale = min(1.0, 640 / max(scene.picture.shape))
    small = cv2.resize(scene.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    mask = np.zeros(small.shape[:2], np.uint8)
    for label in scene.labels:
        x, y = (label["centre"] * scale).astype(int)
        cv2.circle(mask, (int(x), int(y)), int(label["size"] * scale * 0.8), 255, -1)
    return cv2.inpaint(small, mask, 2, cv2.INPAINT_TELEA)


def _category(die: dict[str, Any]) -> int:
    if die.get("face") == "logo":
        return classes.LOGO
    return (classes.NUMERALS if die.get("face") == "numeral" else classes.PIPS)[
        int(die["value"]) - 1
    ]


def _scene(folder: Path, row: dict[str, Any]) -> Scene:
    labels = new_labels(len(row["dice"]))
    for label, die in zip(labels, row["dice"], strict=True):
        x0, y0, x1, y1 = die["box"]
        label["centre"] = (x0 + x1) / 2, (y0 + y1) / 2
        label["size"] = ((x1 - x0) * (y1 - y0)) ** 0.5
        label["category"], label["colours"] = _category(die), _COLOURS[die["colour"]]
        label["greys"] = label["colours"] if die["colour"] in ("white", "black") else ANY_COLOUR
    # No network sees a die larger than this, and small pictures are quicker to cut from.
    scale = min(1.0, 56 / float(labels["size"].mean())) if len(labels) else 1.0
    labels["centre"], labels["size"] = labels["centre"] * scale - 0.5, labels["size"] * scale
    picture = load_picture(folder / row["photo"])
    return Scene(cv2.resize(picture, None, None, scale, scale, cv2.INTER_AREA), labels)
