"""Pipped dice of every make."""

from dataclasses import dataclass

import numpy as np

from training.arrays import Array, Rng, chance, log_uniform, pick
from training.labels import ANY_COLOUR, BLACK, OTHER, WHITE
from training.render import records
from training.render.colours import any_colour, hsv, lightness
from training.render.finish import PLACES, PLACES_OF_VALUE
from training.render.records import Record

_ALL = (0.0, 1.0)
# Material: how common it is, the colours it may be called, and its hue, saturation and value.
_MATERIALS = {
    "white": (17, WHITE, (_ALL, (0, 0.05), (0.85, 0.97))),
    "ivory": (10, WHITE, ((0.09, 0.15), (0.06, 0.24), (0.82, 0.96))),
    "silver": (7, WHITE, (_ALL, (0, 0.05), (0.72, 0.95))),
    "black": (17, BLACK, (_ALL, (0, 0.2), (0.03, 0.22))),
    "grey": (2, BLACK | OTHER, (_ALL, (0, 0.1), (0.25, 0.45))),
    "dark": (5, BLACK | OTHER, (_ALL, (0.4, 0.9), (0.15, 0.35))),
    "bright": (19, OTHER, (_ALL, (0.55, 1), (0.4, 0.95))),
    "red": (6, OTHER, ((-0.03, 0.03), (0.7, 1), (0.5, 0.95))),
    "yellow": (3, OTHER, ((0.11, 0.19), (0.55, 0.95), (0.8, 0.98))),
    "butter": (6, OTHER, ((0.085, 0.16), (0.4, 0.62), (0.8, 0.98))),
    "pastel": (3, OTHER, ((0.22, 1.0), (0.3, 0.55), (0.7, 0.95))),
    "translucent": (8, OTHER, (_ALL, (0.65, 1), (0.5, 0.95))),
    "glass": (1, ANY_COLOUR, (_ALL, (0, 0.15), (0.5, 0.9))),
    "pale wood": (1.5, WHITE | OTHER, ((0.07, 0.12), (0.3, 0.5), (0.7, 0.9))),
    "wood": (2, OTHER, ((0.04, 0.1), (0.55, 0.8), (0.35, 0.7))),
    "brass": (2, OTHER, ((0.04, 0.14), (0.5, 0.75), (0.65, 0.95))),
}


@dataclass(frozen=True)
class Make:
    """One kind of die: its body, with no value yet, and the colours it may be called."""

    body: Record
    colours: int


def random_make(rng: Rng) -> Make:
    material = pick(rng, {name: row[0] for name, row in _MATERIALS.items()})
    _, colours, ranges = _MATERIALS[material]
    body = records.new_body()
    body["marks"], body["colour"] = records.PIPS, hsv(rng, *ranges)
    _shape(body, rng)
    _surface(body, material, rng)
    _pips(body, material, rng)
    if body["panel"]:
        colours |= WHITE if lightness(body["vein"]) > 0.6 else 0
    return Make(body, colours)


def showing(make: Record, value: int, rng: Rng) -> Record:
    """A copy of a die with this value on top."""
    body = make.copy()
    a, b = rng.permutation([side for side in (1, 2, 3) if side not in (value, 7 - value)])
    a, b = (side if chance(rng, 0.5) else 7 - side for side in (a, b))
    body["faces"][:6] = a, 7 - a, b, 7 - b, value, 7 - value
    body["turns"] = rng.integers(0, 2, 6)
    return body


def top_pips(body: Record) -> Array:
    """Where the top face's pips are on the stage."""
    value = body["faces"][4]
    places = np.array([p for i, p in enumerate(PLACES) if PLACES_OF_VALUE[value] >> i & 1], float)
    return _on_top(body, places * body["pip_gaps"][value])


def top_blanks(body: Record) -> Array:
    """Two points of the top face that no pip covers."""
    return _on_top(body, np.array([(0, 0.6), (0, -0.6)]))


def _on_top(body: Record, places: Array) -> Array:
    u, v = places.T
    local = np.stack([-v, u, u * 0 + 1] if body["turns"][4] else [u, v, u * 0 + 1], axis=1)
    return np.asarray(local @ body["rotation"] * body["scale"] + body["centre"])


def _shape(body: Record, rng: Rng) -> None:
    style = pick(rng, {"square": 2.5, "bevelled": 3, "round corners": 4.5})
    body["bevel"] = rng.uniform(0.16, 0.42) if style == "bevelled" else rng.uniform(0.03, 0.16)
    if style == "round corners":
        body["ball"] = rng.uniform(1.3, 1.56)


def _surface(body: Record, material: str, rng: Rng) -> None:
    body["rough"], body["gloss"] = log_uniform(rng, 0.04, 0.5), rng.uniform(0.3, 1.5)
    body["seed"], body["pattern_scale"] = rng.uniform(0, 99), log_uniform(rng, 0.6, 2.2)
    body["vein"] = body["colour"] * rng.uniform(0.45, 0.85)
    patterns = {records.MARBLED: 5, records.SPECKLED: 2, records.BLENDED: 3}
    if material in ("silver", "brass"):
        body["metal"], body["rough"] = rng.uniform(0.55, 1), rng.uniform(0.08, 0.6)
        body["pattern"] = pick(rng, {records.PLAIN: 4, records.GRAINED: 1, records.MARBLED: 1})
    elif material in ("translucent", "glass"):
        body["clear"] = rng.uniform(0.35, 0.95)
    elif "wood" in material:
        body["pattern"], body["gloss"] = records.GRAINED, rng.uniform(0, 0.7)
    elif material in ("bright", "dark", "red", "yellow", "pastel") and chance(rng, 0.4):
        body["pattern"] = pick(rng, patterns)
        lighter = np.minimum(body["colour"] * 1.8 + rng.uniform(0, 0.2), 0.9)
        veins = [body["colour"] * 0.12, lighter, hsv(rng, _ALL, (0.5, 1), (0.1, 0.9))]
        body["vein"] = veins[rng.integers(3)]
    elif chance(rng, 0.12):
        body["pattern"] = pick(rng, patterns)
        if material == "black":
            body["vein"] = body["colour"] + rng.uniform(0.02, 0.1)


def _ink(body: Record, material: str, rng: Rng) -> Array:
    light = lightness(body["colour"])
    dark, white = hsv(rng, _ALL, (0, 0.4), (0.02, 0.22)), hsv(rng, _ALL, (0, 0.08), (0.8, 1))
    if material in ("white", "ivory", "silver", "pale wood", "butter"):
        return dark if chance(rng, 0.8) else hsv(rng, _ALL, (0.6, 1), (0.3, 0.8))
    if material == "pastel" and chance(rng, 0.4):
        return white
    if chance(rng, 0.22):
        for _ in range(9):
            hues = pick(rng, {(0.1, 0.17): 2, (-0.02, 0.02): 2, _ALL: 1})
            ink = hsv(rng, hues, (0.5, 0.95), (0.55, 0.95))
            if np.abs(ink**0.45 - body["colour"] ** 0.45).max() > 0.35:
                return ink
    if material in ("translucent", "glass"):
        return white if material == "translucent" or chance(rng, 0.6) else dark
    return dark if light > 0.35 and chance(rng, (light - 0.25) * 1.5) else white


def _pips(body: Record, material: str, rng: Rng) -> None:
    flat = min(1 - body["bevel"] * 0.5, (body["ball"] ** 2 - 1) ** 0.5 * 0.83)
    gap = rng.uniform(0.47 if chance(rng, 0.8) else 0.36, 0.66) * flat + rng.uniform(0, 0.04)
    radius = min(rng.uniform(0.13, 0.29), gap * 0.485)
    body["pip_gaps"] = gap
    body["pip_gaps"][6, 0] *= min(1, rng.uniform(0.7, 1.15))
    body["pip_gaps"][6, 1] = min(0.68, gap * rng.uniform(1, 1.3))
    body["pip_radius"], body["ink"] = radius, _ink(body, material, rng)
    body["pip_depth"] = rng.uniform(0.2, 1.1) if chance(rng, 0.8) else 0
    body["pip_gloss"] = rng.uniform(0, 1.6)
    if chance(rng, 0.25):
        # As on Asian dice: the few pips of low faces are larger and closer, a 2's often level.
        body["pip_gaps"][2] *= rng.uniform(0.65, 1) * np.array([1, chance(rng, 0.6)])
        body["pip_gaps"][4] *= rng.uniform(0.75, 1)
        body["pip_radius"][2] = min(radius * rng.uniform(1, 1.4), body["pip_gaps"][2, 0] * 0.8)
    if chance(rng, 0.25):
        body["pip_radius"][1] = radius * rng.uniform(1.2, 2.2)
    if material in ("white", "ivory") and chance(rng, 0.3):
        red = hsv(rng, (-0.02, 0.02), (0.75, 1), (0.55, 0.9))
        if chance(rng, 0.4):
            body["ink"] = hsv(rng, (0.58, 0.68), (0.6, 1), (0.25, 0.65))
        body["ink"][[1, 4] if chance(rng, 0.6) else [1]] = red
        body["pip_radius"][1] = radius * rng.uniform(1, 2.2)
    oddity = pick(rng, {"none": 90, "square": 1, "rings": 2, "panel": 7})
    if oddity == "square":
        body["pip_square"], body["pip_radius"] = rng.uniform(0.5, 1), radius * 0.85
    elif oddity == "rings":
        body["pip_ring"] = rng.uniform(0.4, 0.65)
    elif oddity == "panel":
        for field in ("pip_gaps", "pip_radius"):
            body[field] *= 0.8
        body["pip_radius"] = body["pip_radius"][2]
        body["panel"] = min(0.92, (gap * 1.41 + radius) * 0.8 + 0.1)
        body["vein"] = body["ink"][2] if chance(rng, 0.8) else any_colour(rng) * 0.2
        body["vein"] += (body["colour"] - body["vein"]) * max(0, rng.uniform(-0.5, 0.7))
        body["ink"], body["pattern"], body["clear"] = body["colour"], records.PLAIN, 0
