"""Renders the sample photos that ship with the app: python -m training.samples FOLDER."""

import json
import math
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from training.arrays import Array, Rng
from training.render import records
from training.render.dice import showing
from training.render.film import develop
from training.render.records import Record
from training.render.stage import direction, expose, new_stage
from training.render.surfaces import dyed, grain

_SIZE = (1280, 960)
_TEXELS = 1536
_BLACK, _WHITE = (0.008, 0.008, 0.01), (0.85, 0.84, 0.8)
# Body, pips, and how much of a mirror it is.
_MAKES = {
    "black": (_BLACK, _WHITE, 0.0),
    "white": (_WHITE, _BLACK, 0.0),
    "ivory": ((0.85, 0.77, 0.58), _BLACK, 0.0),
    "silver": ((0.75, 0.76, 0.78), _BLACK, 0.85),
    "red": ((0.5, 0.012, 0.015), _WHITE, 0.0),
}


@dataclass(frozen=True)
class Sample:
    dice: str  # as typed, with "m" before a moon die
    surface: str
    tilt: float
    ordinary: str = "black"
    moon: str = "white"
    lamp: tuple[float, float, float] = (1, 0.97, 0.92)


SAMPLES = {
    "prowl.jpg": Sample("5 4 m6 m3", "oak", 16),
    "critical.jpg": Sample("6 6 2", "felt", 12),
    "silver.jpg": Sample("3 2 1 m5 m4", "felt", 26, moon="silver"),
    "lamplight.jpg": Sample("4 1 m2", "oak", 32, "red", "ivory", (0.85, 0.66, 0.42)),
    "empty.jpg": Sample("", "oak", 16),
}


def render(sample: Sample, rng: Rng) -> Array:
    stage = new_stage(math.radians(sample.tilt), 48, 58)
    stage["ambient"], stage["room"] = np.multiply(sample.lamp, 0.45), 0.45
    stage["towards"] = direction(0.75, 2.4), direction(0.9, -0.6)
    stage["power"] = np.outer((0.65, 0.12), sample.lamp)
    stage["softness"], stage["texels"] = (0.2, 0.4), 52
    table = _oak(rng) if sample.surface == "oak" else _felt(rng)
    light, _ = expose(stage, _thrown(sample, rng), table, _SIZE)
    down, across = np.indices(light.shape[:2]) / _SIZE[0]
    light *= np.exp(-1.3 * ((across - 0.47) ** 2 + (down - 0.35) ** 2))[..., None]
    picture = cv2.GaussianBlur(develop(light), (0, 0), 0.6)
    return np.asarray(np.clip(picture + rng.normal(0, 1.2, picture.shape), 0, 255), np.uint8)


def _thrown(sample: Sample, rng: Rng) -> list[Record]:
    bodies: list[Record] = []
    for word in sample.dice.split():
        make = _make(sample.moon if word.startswith("m") else sample.ordinary)
        body = showing(make, int(word[-1]), rng)
        while True:
            x, y = rng.uniform((-6, -4), (6, 4))
            if all(math.dist((x, y), other["centre"][:2]) > 3.4 for other in bodies):
                break
        records.lay(body, x, y, rng.uniform(0, math.tau))
        bodies.append(body)
    return bodies


def _make(name: str) -> Record:
    body = records.new_body()
    body["colour"], body["ink"], body["metal"] = _MAKES[name]
    body["marks"], body["bevel"], body["ball"] = records.PIPS, 0.17, 1.55
    body["pip_gaps"], body["pip_radius"] = 0.5, 0.18
    body["pip_depth"], body["pip_gloss"] = 0.5, 0.5
    return body


def _oak(rng: Rng) -> Array:
    rows = np.arange(_TEXELS, dtype=np.float32)[:, None]
    shade = np.sin(rows * 0.11 + grain(rng, 700, 170, _TEXELS) * 4) ** 3 * 0.11
    shade += grain(rng, 70, 2, _TEXELS) * 0.1 + grain(rng, 800, 40, _TEXELS) * 0.12
    return dyed(np.exp(shade), np.array([0.3, 0.15, 0.06]))


def _felt(rng: Rng) -> Array:
    shade = grain(rng, 2, 2, _TEXELS) * 0.13 + grain(rng, 90, 90, _TEXELS) * 0.04
    return dyed(np.exp(shade), np.array([0.025, 0.16, 0.085]))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seed, (name, sample) in enumerate(SAMPLES.items()):
        picture = render(sample, np.random.default_rng(seed))
        (folder / name).write_bytes(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes()
        )
    labels = {name: sample.dice for name, sample in SAMPLES.items()}
    (folder / "labels.json").write_text(json.dumps(labels, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
