"""Six-sided dice of every make: with pips or numerals, and some with an emblem."""

import math
from dataclasses import dataclass, replace

import numpy as np

from moondice_vision import classes
from training.arrays import Array, Rng, chance, log_uniform, one_of, pick
from training.labels import ANY_COLOUR, BLACK, OTHER, WHITE
from training.render import records
from training.render.colours import any_colour, hsv, lightness
from training.render.finish import PLACES, PLACES_OF_VALUE
from training.render.glyphs import DIGIT_HEIGHT, atlas
from training.render.records import TOP, Record

_ALL = (0.0, 1.0)
# Material: how common it is, the colours it may be called, and its hue, saturation and value.
_MATERIALS = {
    "white": (17, WHITE, (_ALL, (0, 0.05), (0.85, 0.97))),
    "ivory": (9, WHITE, ((0.09, 0.15), (0.06, 0.24), (0.82, 0.96))),
    "cream": (4, WHITE, ((0.1, 0.15), (0.2, 0.33), (0.78, 0.95))),
    "silver": (7, WHITE, (_ALL, (0, 0.05), (0.72, 0.95))),
    "black": (17, BLACK, (_ALL, (0, 0.2), (0.03, 0.22))),
    "grey": (2, BLACK | OTHER, (_ALL, (0, 0.1), (0.25, 0.45))),
    "dark": (6, BLACK | OTHER, (_ALL, (0.4, 0.9), (0.15, 0.35))),
    "bright": (19, OTHER, (_ALL, (0.55, 1), (0.4, 0.95))),
    "red": (6, OTHER, ((-0.03, 0.03), (0.7, 1), (0.5, 0.95))),
    "yellow": (3, OTHER, ((0.11, 0.19), (0.55, 0.95), (0.8, 0.98))),
    "butter": (3.5, OTHER, ((0.085, 0.16), (0.46, 0.65), (0.8, 0.98))),
    "pastel": (4, OTHER, ((0.22, 1.0), (0.3, 0.55), (0.7, 0.95))),
    "translucent": (8, OTHER, (_ALL, (0.65, 1), (0.5, 0.95))),
    "glass": (1.5, ANY_COLOUR, (_ALL, (0, 0.15), (0.5, 0.9))),
    "pale wood": (2.5, OTHER, ((0.07, 0.11), (0.35, 0.55), (0.65, 0.88))),
    "wood": (2, OTHER, ((0.04, 0.1), (0.55, 0.8), (0.35, 0.7))),
    "brass": (2, OTHER, ((0.04, 0.14), (0.5, 0.75), (0.65, 0.95))),
}


@dataclass(frozen=True)
class Make:
    """One kind of die: its body, with no value yet, and the colours it may be called."""

    body: Record
    colours: int
    numerals: tuple[int, ...] = ()  # the atlas tiles of 1 to 6, if it has no pips
    typeface: int = 0
    emblem: int = -1  # the atlas tile that stands in for one value
    emblem_value: int = 0
    emblem_size: float = 0.0
    diagonal: bool = False  # whether numerals point at a corner


def random_make(rng: Rng, numerals: bool = False, emblem: bool = False) -> Make:
    material = pick(rng, {name: row[0] for name, row in _MATERIALS.items()})
    if numerals and chance(rng, 0.35):  # role-players' dice are seldom plain white or black
        material = pick(rng, {"bright": 3, "dark": 2, "translucent": 2, "pastel": 1})
    _, colours, ranges = _MATERIALS[material]
    body = records.new_body()
    body["colour"] = hsv(rng, *ranges)
    _shape(body, numerals, rng)
    _surface(body, material, 0.65 if numerals or emblem else 0.4, rng)
    body["ink"] = _ink(body, material, 0.3 if numerals else 0.06, rng)
    body["pip_depth"] = rng.uniform(0.2, 1.1) if chance(rng, 0.8) else 0
    body["pip_gloss"] = rng.uniform(0, 1.6)
    make = Make(body, colours)
    if numerals:
        make = _with_numerals(make, rng)
    else:
        _pips(body, material, rng)
    if body["panel"] and lightness(body["vein"]) > 0.6:
        make = replace(make, colours=colours | WHITE)
    if emblem:
        size = _flat_part(body) * rng.uniform(0.65, 1.02)
        tile, value = one_of(rng, atlas().emblems), pick(rng, {6: 2, 1: 1})
        make = replace(make, emblem=tile, emblem_value=value, emblem_size=size)
    return make


def _with_numerals(make: Make, rng: Rng) -> Make:
    body, typeface = make.body, int(rng.integers(atlas().typefaces))
    texts = pick(rng, {"1": 4, "|": 1}), "2", "3", "4", "5", pick(rng, {"6": 2, "6.": 2, "6_": 2})
    height = _flat_part(body) * rng.uniform(0.4, 0.78)
    if chance(rng, 0.13):
        body["frame"], height = one_of(rng, atlas().frames), rng.uniform(0.36, 0.52)
    body["glyph_sizes"], body["glyph_width"] = height / DIGIT_HEIGHT, rng.uniform(0.82, 1.2)
    body["glyph_weight"] = rng.uniform(-0.3, 1.1)
    numerals = tuple(atlas().text(typeface, text) for text in texts)
    return replace(make, numerals=numerals, typeface=typeface, diagonal=chance(rng, 0.08))


def showing(make: Make, value: int, rng: Rng) -> tuple[Record, int]:
    """A die of this make with this value on top, and the class of that face."""
    body = make.body.copy()
    a, b = rng.permutation([side for side in (1, 2, 3) if side not in (value, 7 - value)])
    a, b = (side if chance(rng, 0.5) else 7 - side for side in (a, b))
    for face, shown in enumerate((a, 7 - a, b, 7 - b, value, 7 - value)):
        angle = (rng.integers(4) + make.diagonal / 2) * math.pi / 2
        body["turns"][face] = math.cos(angle), math.sin(angle)
        if shown == make.emblem_value:
            body["glyphs"][face], body["glyph_sizes"][face] = make.emblem, make.emblem_size
        elif make.numerals:
            body["glyphs"][face] = make.numerals[shown - 1]
        else:
            body["pips"][face] = shown
    if value == make.emblem_value:
        return body, classes.LOGO
    return body, (classes.NUMERALS if make.numerals else classes.PIPS)[value - 1]


def top_pips(body: Record) -> Array:
    """Where the top face's pips are on the stage."""
    value = body["pips"][TOP]
    places = np.array([p for i, p in enumerate(PLACES) if PLACES_OF_VALUE[value] >> i & 1], float)
    return on_top(body, places * body["pip_gaps"][value])


def on_top(body: Record, places: Array) -> Array:
    """Points of the top face, given as right and up from its middle, as points on the stage."""
    (u, v), (cos, sin) = places.T, body["turns"][TOP]
    local = np.stack([u * cos - v * sin, u * sin + v * cos, u * 0 + 1], axis=1)
    return np.asarray(local @ body["rotation"] * body["scale"] + body["centre"])


def _flat_part(body: Record) -> float:
    """How far from the middle of a face there is room for marks."""
    return float(min(1 - body["bevel"] * 0.5, (body["ball"] ** 2 - 1) ** 0.5 * 0.83))


def _shape(body: Record, numerals: bool, rng: Rng) -> None:
    styles = {"square": 2.5, "bevelled": 3, "round corners": 4.5}
    style = pick(rng, {"square": 6, "bevelled": 2.5, "round corners": 1.5} if numerals else styles)
    body["bevel"] = rng.uniform(0.16, 0.42) if style == "bevelled" else rng.uniform(0.03, 0.18)
    if style == "round corners":
        body["ball"] = rng.uniform(1.3, 1.56)


def _surface(body: Record, material: str, patterned: float, rng: Rng) -> None:
    body["rough"], body["gloss"] = log_uniform(rng, 0.04, 0.5), rng.uniform(0.3, 1.5)
    body["seed"], body["pattern_scale"] = rng.uniform(0, 99), log_uniform(rng, 0.6, 2.2)
    body["vein"] = body["colour"] * rng.uniform(0.45, 0.85)
    patterns = {records.MARBLED: 4, records.PEARLED: 4, records.SPECKLED: 2.5, records.BLENDED: 3}
    body["pattern_edge"] = log_uniform(rng, 0.04, 0.35)
    if material in ("silver", "brass"):
        body["metal"], body["rough"] = rng.uniform(0.55, 1), rng.uniform(0.08, 0.6)
        body["pattern"] = pick(rng, {records.PLAIN: 4, records.GRAINED: 1, records.MARBLED: 1})
    elif material in ("translucent", "glass"):
        body["clear"] = rng.uniform(0.35, 0.95)
        if chance(rng, patterned / 2):
            body["pattern"], body["vein"] = pick(rng, patterns), any_colour(rng) * 0.6
    elif "wood" in material:
        body["pattern"], body["gloss"] = records.GRAINED, rng.uniform(0, 0.7)
    elif material in ("bright", "dark", "red", "yellow", "pastel") and chance(rng, patterned):
        body["pattern"] = pick(rng, patterns)
        lighter = np.minimum(body["colour"] * 1.8 + rng.uniform(0, 0.2), 0.9)
        veins = [body["colour"] * 0.12, lighter, hsv(rng, _ALL, (0.5, 1), (0.1, 0.9))]
        body["vein"] = one_of(rng, [*veins, lighter, body["colour"] + rng.uniform(0.1, 0.45)])
    elif chance(rng, patterned / 3):
        body["pattern"] = pick(rng, patterns)
        if material == "black":
            body["vein"] = body["colour"] + rng.uniform(0.02, 0.1)


def _ink(body: Record, material: str, gilded: float, rng: Rng) -> Array:
    light = lightness(body["colour"])
    dark, white = hsv(rng, _ALL, (0, 0.4), (0.02, 0.22)), hsv(rng, _ALL, (0, 0.08), (0.8, 1))
    if material in ("white", "ivory", "cream", "silver", "pale wood", "butter"):
        return dark if chance(rng, 0.8) else hsv(rng, _ALL, (0.6, 1), (0.3, 0.8))
    if material == "pastel" and chance(rng, 0.4):
        return white
    if light < 0.55 and chance(rng, gilded):
        return hsv(rng, (0.08, 0.14), (0.1, 0.8), (0.6, 0.95))
    if chance(rng, 0.2):
        for _ in range(9):
            hues = pick(rng, {(0.1, 0.17): 2, (-0.02, 0.02): 2, _ALL: 1})
            ink = hsv(rng, hues, (0.5, 0.95), (0.55, 0.95))
            if np.abs(ink**0.45 - body["colour"] ** 0.45).max() > 0.35:
                return ink
    if material in ("translucent", "glass"):
        return white if material == "translucent" or chance(rng, 0.6) else dark
    return dark if light > 0.35 and chance(rng, (light - 0.25) * 1.5) else white


def _pips(body: Record, material: str, rng: Rng) -> None:
    flat = _flat_part(body)
    gap = rng.uniform(0.47 if chance(rng, 0.8) else 0.36, 0.66) * flat + rng.uniform(0, 0.04)
    radius = min(rng.uniform(0.13, 0.29), gap * 0.485)
    body["pip_gaps"] = gap
    body["pip_gaps"][6, 0] *= min(1, rng.uniform(0.7, 1.15))
    body["pip_gaps"][6, 1] = min(0.68, gap * rng.uniform(1, 1.3))
    body["pip_radius"] = radius
    if chance(rng, 0.25):
        # As on Asian dice: the few pips of low faces are larger and closer, a 2's often level.
        body["pip_gaps"][2] *= rng.uniform(0.65, 1) * np.array([1, chance(rng, 0.6)])
        body["pip_gaps"][4] *= rng.uniform(0.75, 1)
        body["pip_radius"][2] = min(radius * rng.uniform(1, 1.4), body["pip_gaps"][2, 0] * 0.8)
    if chance(rng, 0.33):
        body["pip_radius"][1] = radius * rng.uniform(1.2, 2.2)
    if material in ("white", "ivory") and chance(rng, 0.3):
        red = hsv(rng, (-0.02, 0.02), (0.75, 1), (0.55, 0.9))
        if chance(rng, 0.4):
            body["ink"] = hsv(rng, (0.58, 0.68), (0.6, 1), (0.25, 0.65))
        body["ink"][[1, 4] if chance(rng, 0.6) else [1]] = red
        body["pip_radius"][1] = radius * rng.uniform(1, 2.2)
    oddity = pick(rng, {"none": 90, "square": 1, "rings": 2, "panel": 5})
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
