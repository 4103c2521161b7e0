"""Renders the sample photos that ship with the app, and those that only tests use."""

import json
import math
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from training.arrays import Array, Rng
from training.labels import ANY_COLOUR
from training.render import records
from training.render.clutter import domino, polyhedron
from training.render.dice import Make, showing
from training.render.film import develop
from training.render.glyphs import atlas
from training.render.records import TOP, Record
from training.render.stage import direction, expose, new_stage
from training.render.surfaces import dyed, grain

_SIZE = (1280, 960)
_TEXELS = 1536
_TYPEFACE = 4  # Arimo
_ROOT = Path(__file__).parents[2]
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
    """What one sample photo shows."""

    dice: str  # as typed, with "m" before a moon die
    surface: str
    tilt: float
    ordinary: str = "black"
    moon: str = "white"
    lamp: tuple[float, float, float] = (1, 0.97, 0.92)
    numerals: bool = False
    others: str = ""  # any of "logo", "blank", "domino" and "polyhedron"


SAMPLES = {
    "prowl.jpg": Sample("5 4 m6 m3", "oak", 16),
    "critical.jpg": Sample("6 6 2", "felt", 12),
    "silver.jpg": Sample("3 2 1 m5 m4", "felt", 26, moon="silver"),
    "lamplight.jpg": Sample("4 1 m2", "oak", 32, "red", "ivory", (0.85, 0.66, 0.42)),
    "empty.jpg": Sample("", "oak", 16),
    "numerals.jpg": Sample("6 4 2 m5 m3 m1", "felt", 22, moon="silver", numerals=True),
}
FOR_TESTS = {
    "logo.jpg": Sample("5 2 m3", "oak", 18, others="logo"),
    "blank.jpg": Sample("4 3 m1", "felt", 18, others="blank"),
    "dominoes.jpg": Sample("m5", "felt", 14, others="domino domino domino"),
    "polyhedra.jpg": Sample("3 5", "oak", 20, "red", numerals=True, others="polyhedron " * 5),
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
    for word in sample.dice.split() + sample.others.split():
        body = _body(word, sample, rng)
        while True:
            x, y = rng.uniform((-6, -4), (6, 4)) * (1.25 if sample.others else 1)
            room = 4.6 if body["domino"] else 3.4
            if all(math.dist((x, y), other["centre"][:2]) > room for other in bodies):
                break
        records.lay(body, x, y, rng.uniform(0, math.tau))
        bodies.append(body)
    return bodies


def _body(word: str, sample: Sample, rng: Rng) -> Record:
    moon = word.startswith("m") or word == "domino"
    make = _make(sample.moon if moon else sample.ordinary, sample.numerals)
    if word == "domino":
        return domino(make, rng)
    if word == "polyhedron":
        return polyhedron(make, rng)
    if word == "logo":
        make = replace(make, emblem=atlas().emblems[0], emblem_value=6, emblem_size=0.75)
    body, _ = showing(make, 6 if word in ("logo", "blank") else int(word[-1]), rng)
    if word == "blank":
        body["pips"][TOP] = 0
    return body


def _make(name: str, numerals: bool) -> Make:
    body = records.new_body()
    body["colour"], body["ink"], body["metal"] = _MAKES[name]
    body["bevel"], body["ball"] = 0.17, 1.55
    body["pip_gaps"], body["pip_radius"] = 0.5, 0.18
    body["pip_depth"], body["pip_gloss"] = 0.5, 0.5
    if not numerals:
        return Make(body, ANY_COLOUR)
    body["bevel"], body["ball"], body["glyph_sizes"], body["glyph_weight"] = 0.12, 99, 0.9, 0.3
    tiles = (atlas().text(_TYPEFACE, text) for text in ("1", "2", "3", "4", "5", "6_"))
    return Make(body, ANY_COLOUR, tuple(tiles), _TYPEFACE)


def _oak(rng: Rng) -> Array:
    rows = np.arange(_TEXELS, dtype=np.float32)[:, None]
    shade = np.sin(rows * 0.11 + grain(rng, 700, 170, _TEXELS) * 4) ** 3 * 0.11
    shade += grain(rng, 70, 2, _TEXELS) * 0.1 + grain(rng, 800, 40, _TEXELS) * 0.12
    return dyed(np.exp(shade), np.array([0.3, 0.15, 0.06]))


def _felt(rng: Rng) -> Array:
    shade = grain(rng, 2, 2, _TEXELS) * 0.13 + grain(rng, 90, 90, _TEXELS) * 0.04
    return dyed(np.exp(shade), np.array([0.025, 0.16, 0.085]))


def _save(samples: dict[str, Sample], folder: Path, scale: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seed, (name, sample) in enumerate(samples.items()):
        picture = render(sample, np.random.default_rng(seed))
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        (folder / name).write_bytes(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes()
        )


def main() -> None:
    shipped = _ROOT / "resources" / "moondice_resources" / "photos"
    _save(SAMPLES, shipped, scale=1)
    labels = {name: sample.dice for name, sample in SAMPLES.items()}
    (shipped / "labels.json").write_text(json.dumps(labels, indent=2) + "\n", encoding="utf-8")
    _save(FOR_TESTS, _ROOT / "tests" / "vision" / "photos", scale=0.5)


if __name__ == "__main__":
    main()
