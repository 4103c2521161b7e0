"""Solid things that are not pipped dice: numeral dice, coins, buttons, keys, pens, fingers."""

import itertools
import math
from functools import cache

import numpy as np

from training.arrays import Array, Rng, chance, log_uniform, pick
from training.render import records
from training.render.colours import any_colour, hsv, lightness
from training.render.dice import random_make
from training.render.glyphs import NUMERALS, PER_FONT, glyph_atlas
from training.render.records import Record

_GOLDEN = (1 + 5**0.5) / 2


def random_thing(rng: Rng) -> Record:
    makers = {_numeral_cube: 4, _polyhedron: 4, _disc: 3, _block: 4, _rod: 2, _bead: 1}
    return pick(rng, makers)(rng)


def _painted(rng: Rng) -> Record:
    body = random_make(rng).body
    if body["panel"]:
        body["ink"] = body["vein"]
    body["marks"], body["clear"] = records.BLANK, 0
    return body


def _inscribe(body: Record, rng: Rng, choices: int, size: float) -> None:
    font = rng.integers(len(glyph_atlas()) // PER_FONT)
    body["marks"], body["glyph_size"] = records.GLYPHS, size
    body["faces"] = font * PER_FONT + rng.integers(0, choices, 20)


def _numeral_cube(rng: Rng) -> Record:
    body = _painted(rng)
    _inscribe(body, rng, 7 if chance(rng, 0.8) else PER_FONT, rng.uniform(0.45, 0.8))
    return body


@cache
def _face_normals(sides: int) -> Array:
    """A fair die's faces, turned so that it lies on the first."""
    signs = list(itertools.product((1, -1), repeat=2))
    corners = np.array(list(itertools.product((1.0, -1.0), repeat=3)))

    def cycled(a: float, b: float) -> Array:
        return np.array([np.roll((0, a * i, b * j), k) for i, j in signs for k in range(3)])

    tenths = np.arange(10) * math.pi / 5
    kites = np.stack([np.cos(tenths), np.sin(tenths), [0.8, -0.8] * 5], axis=1)
    normals = {
        4: corners[corners.prod(axis=1) > 0],
        8: corners,
        10: kites,
        12: cycled(1, _GOLDEN),
        20: np.vstack([corners, cycled(1 / _GOLDEN, _GOLDEN)]),
    }[sides]
    normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    across = np.cross(normals[0], (0.2, 0.5, 0.9))
    across /= np.linalg.norm(across)
    return np.asarray(normals @ np.array([across, np.cross(-normals[0], across), -normals[0]]).T)


def _polyhedron(rng: Rng) -> Record:
    body = _painted(rng)
    sides = pick(rng, {4: 1, 8: 2, 10: 3, 12: 2, 20: 3})
    body["form"], body["sides"] = records.POLYHEDRON, sides
    body["normals"][:sides] = _face_normals(sides)
    body["half"], body["ball"] = (3, 3, 1), {4: 2.8, 8: 1.7, 10: 1.6}.get(sides, 1.3)
    body["scale"] = 0.6 if sides == 4 else 1.1
    size = {4: 0.8, 8: 0.52, 10: 0.42, 12: 0.42, 20: 0.29}[sides] * rng.uniform(0.85, 1.15)
    _inscribe(body, rng, len(NUMERALS), size)
    return body


def _disc(rng: Rng) -> Record:
    """A coin, counter, magnet, screw head, washer or button."""
    body = _painted(rng)
    body["form"], body["ball"], body["scale"] = records.CYLINDER, 99, log_uniform(rng, 0.4, 1.7)
    body["half"][2] = rng.uniform(0.08, 0.4)
    body["bevel"] = body["half"][2] * rng.uniform(0.2, 1)
    if chance(rng, 0.4):
        body["metal"], body["colour"] = 0.9, hsv(rng, (0.05, 0.14), (0, 0.6), (0.5, 0.9))
    if chance(rng, 0.4):
        _inscribe(body, rng, PER_FONT, rng.uniform(0.4, 0.75))
        body["faces"][:4] = -1
    elif chance(rng, 0.6):
        body["marks"], body["pip_gaps"] = records.PIPS, rng.uniform(0.18, 0.26)
        body["faces"][4] = pick(rng, {1: 2, 2: 1, 4: 1})
        body["pip_radius"] = rng.uniform(0.08, 0.14)
        body["pip_radius"][1] = rng.uniform(0.15, 0.7)
    return body


def _block(rng: Rng) -> Record:
    """An eraser, plug, tile or blank cube."""
    body = _painted(rng)
    if chance(rng, 0.3):
        body["colour"] = body["vein"] = hsv(rng, (0, 1), (0, 0.3), (0.03, 0.25))
    if chance(rng, 0.75):
        body["half"] = log_uniform(rng, 0.8, 3), log_uniform(rng, 0.6, 1.6), rng.uniform(0.2, 1)
        body["ball"], body["bevel"] = 99, min(body["half"]) * rng.uniform(0.05, 0.9)
        if chance(rng, 0.5):
            _inscribe(body, rng, PER_FONT, rng.uniform(0.3, 0.7))
            body["faces"][:4] = -1
    return body


def _rod(rng: Rng) -> Record:
    """A pen or a finger."""
    body = _painted(rng)
    radius = rng.uniform(0.3, 1.1)
    body["half"], body["bevel"], body["ball"] = (rng.uniform(3, 7), radius, radius), radius, 99
    body["colour"] = any_colour(rng)
    if chance(rng, 0.5):
        body["colour"], body["metal"] = hsv(rng, (0.02, 0.08), (0.25, 0.6), (0.35, 0.95)), 0
    body["vein"] = body["colour"] * 0.7
    return body


def _bead(rng: Rng) -> Record:
    body = _painted(rng)
    body["bevel"], body["scale"] = 0.999, log_uniform(rng, 0.3, 1.3)
    body["gloss"] = 2 - lightness(body["colour"])
    return body
