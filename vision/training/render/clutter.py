"""Solid things that are not six-sided dice: other dice, dominoes, coins, buttons and pens."""

import itertools
import math
from functools import cache

import numpy as np

from training.arrays import Array, Rng, chance, log_uniform, one_of, pick
from training.render import records
from training.render.colours import any_colour, hsv, lightness
from training.render.dice import Make, random_make
from training.render.glyphs import DIGIT_HEIGHT, NUMBERS, atlas
from training.render.records import TOP, Record

_GOLDEN = (1 + 5**0.5) / 2
# By number of sides: half the distance between opposite faces, beside a d6 of the same set;
# the radius that blunts the corners; half a numeral's height; and the numerals it may show.
_POLYHEDRA = {
    4: (0.5, 2.75, 0.55, NUMBERS[:4]),
    8: (0.93, 1.66, 0.4, NUMBERS[:11]),
    10: (0.97, 1.55, 0.33, NUMBERS[:15] + NUMBERS[-6:]),
    12: (1.13, 1.25, 0.33, NUMBERS[:17]),
    20: (1.22, 1.25, 0.2, NUMBERS[:25]),
}


def random_thing(rng: Rng) -> Record:
    return pick(rng, {_disc: 3, _block: 3.5, _rod: 2, _bead: 1})(rng)


def _painted(rng: Rng) -> Record:
    body = random_make(rng).body
    if body["panel"]:
        body["ink"] = body["vein"]
    body["clear"] = body["panel"] = 0
    return body


def _inscribe_top(body: Record, rng: Rng, size: float) -> None:
    body["glyphs"][TOP], body["glyph_sizes"] = rng.integers(atlas().emblems.stop), size


def domino(make: Make, rng: Rng) -> Record:
    """A tile of a set whose material and pips are those of this make of pipped die."""
    body = make.body.copy()
    # What is drawn from the make's seed is the same for the whole set.
    of_set = np.random.default_rng(int(body["seed"] * 1000))
    body["domino"], body["ball"], body["clear"], body["panel"] = True, 99, 0, 0
    body["half"] = 2, 1, of_set.uniform(0.22, 0.45)
    body["bevel"] = of_set.uniform(0.04, 0.2)
    body["pip_gaps"], body["pip_radius"] = of_set.uniform(0.46, 0.6), of_set.uniform(0.13, 0.22)
    body["divider"] = of_set.uniform(0.015, 0.06), of_set.uniform(0.06, 0.14) * of_set.integers(2)
    if chance(of_set, 0.25):
        body["ink"][1:] = [hsv(of_set, (0, 1), (0.7, 1), (0.4, 0.85)) for _ in range(6)]
    body["pips"][TOP:] = rng.integers(0, 7, 2)
    return body


@cache
def _faces(sides: int) -> tuple[Array, Array]:
    """A fair die's normals, turned so that it lies on the first face, and the way from the
    middle of each face to the corner that its numeral points at."""
    signs = list(itertools.product((1, -1), repeat=2))
    corners = np.array(list(itertools.product((1.0, -1.0), repeat=3)))

    def cycled(a: float, b: float) -> Array:
        return np.array([np.roll((0, a * i, b * j), k) for i, j in signs for k in range(3)])

    tenths = np.arange(10) * math.pi / 5
    kites = np.stack([np.cos(tenths), np.sin(tenths), [0.85, -0.85] * 5], axis=1)
    normals = {
        4: corners[corners.prod(axis=1) > 0],
        8: corners,
        10: kites,
        12: cycled(1, _GOLDEN),
        20: np.vstack([corners, cycled(1 / _GOLDEN, _GOLDEN)]),
    }[sides]
    normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    if sides == 10:
        ups = np.outer(np.sign(normals[:, 2]), (0, 0, 1))
    else:  # a corner lies opposite the edge that a face shares with a neighbour
        ups = -normals[np.argsort(-(normals @ normals.T).round(6), kind="stable")[:, 1]]
    ups = ups - normals * (ups * normals).sum(axis=1, keepdims=True)
    ups /= np.linalg.norm(ups, axis=1, keepdims=True)
    axes = np.array([ups[0], np.cross(-normals[0], ups[0]), -normals[0]])
    return normals @ axes.T, ups @ axes.T


def polyhedron(make: Make, rng: Rng) -> Record:
    """A d4, d8, d10, d12 or d20 from the same set as this make of numeral die."""
    body, sides = make.body.copy(), pick(rng, {4: 1, 8: 3, 10: 4, 12: 2, 20: 2})
    scale, body["ball"], height, numbers = _POLYHEDRA[sides]
    body["form"], body["sides"], body["half"] = records.POLYHEDRON, sides, (3, 3, 1)
    body["normals"][:sides], body["ups"][:sides] = _faces(sides)
    body["scale"] *= scale
    body["bevel"] = rng.uniform(0.01, 0.09)
    body["glyph_sizes"] = height * rng.uniform(0.8, 1.2) / DIGIT_HEIGHT
    body["glyph_drop"] = {4: -1.15, 10: 0.1}.get(sides, 0)
    body["glyphs"] = [atlas().text(make.typeface, one_of(rng, numbers)) for _ in range(20)]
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
        _inscribe_top(body, rng, rng.uniform(0.5, 0.9))
    elif chance(rng, 0.6):
        body["pip_gaps"] = rng.uniform(0.18, 0.26)
        body["pips"][TOP] = pick(rng, {1: 2, 2: 1, 4: 1})
        body["pip_radius"] = rng.uniform(0.08, 0.14)
        body["pip_radius"][1] = rng.uniform(0.15, 0.7)
    return body


def _block(rng: Rng) -> Record:
    """An eraser, plug or tile: a box that is plainly no cube."""
    body = _painted(rng)
    if chance(rng, 0.3):
        body["colour"] = body["vein"] = hsv(rng, (0, 1), (0, 0.3), (0.03, 0.25))
    if chance(rng, 0.3):
        body["half"] = 1, rng.uniform(1, 1.15), rng.uniform(0.1, 0.3)
    else:
        width = log_uniform(rng, 0.6, 1.6)
        body["half"] = width * log_uniform(rng, 1.4, 3), width, rng.uniform(0.2, 1)
    body["ball"], body["bevel"] = 99, min(body["half"]) * rng.uniform(0.05, 0.9)
    # From overhead a square tile with a glyph on it is a die, so only oblong ones have one.
    if body["half"][0] > body["half"][1] and chance(rng, 0.5):
        _inscribe_top(body, rng, rng.uniform(0.4, 0.9))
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
