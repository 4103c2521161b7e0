"""Random labelled scenes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from moondice_vision import classes
from moondice_vision.crops import cut
from training.arrays import Array, Rng, chance, log_uniform, pick
from training.labels import ANY_COLOUR, BLACK, OTHER, WHITE, Label, Scene, new_labels
from training.render.clutter import domino, polyhedron, random_thing
from training.render.colours import lightness
from training.render.dice import Make, on_top, random_make, showing, top_pips
from training.render.film import develop_randomly
from training.render.glyphs import EDGE, TILE, atlas
from training.render.motion import in_motion, stands_out
from training.render.records import POLYHEDRON, TOP, Record, lay
from training.render.stage import expose, light_randomly, new_stage, point_at, project
from training.render.surfaces import SIDE as TABLE_SIDE
from training.render.surfaces import random_table

SIDE = 288
_SIZE = (SIDE, SIDE)
_SPHERE = np.array([p for p in np.ndindex(3, 3, 3) if p != (1, 1, 1)]) - 1.0
_LEAST_CONTRAST = 14
_BETWEEN_PIPS = np.array([(0, 0.6), (0, -0.6)])  # two points of a face that no pip covers

# What lies on a table: the share of each kind of object; and how common such a table is, as a
# rule and among the scenes that are rich in lookalikes.
_TABLES = (
    ({"pips": 1}, 20, 5),
    ({"pips": 3, "thing": 1}, 14, 5),
    ({"pips": 1, "emblem": 3}, 10, 12),
    ({"numerals": 1}, 12, 0),
    ({"numerals": 3, "polyhedron": 2.5, "thing": 0.4}, 21, 42),
    ({"pips": 3, "numerals": 3, "emblem": 1.5, "polyhedron": 1, "thing": 1, "blank": 0.8}, 17, 12),
    ({"domino": 5, "pips": 1}, 7, 20),
    ({"thing": 1}, 3, 4),
)


@dataclass(frozen=True)
class Piece:
    """A body on the table, its class, and for a die the colours it may be called."""

    body: Record
    category: int = classes.NOT_A_DIE
    colours: int = 0


def random_scene(rng: Rng, photos: Sequence[Array], lookalikes: bool = False) -> Scene:
    """Dice and clutter on some table, in some light. `photos` serve as extra surfaces."""
    camouflaged = chance(rng, 0.16)
    tilt = math.radians(
        rng.uniform(*pick(rng, {(0, 8): 2.5, (8, 20): 3, (20, 45): 3.5, (45, 60): 1.2}))
    )
    edge = log_uniform(rng, 26, 54) if chance(rng, 0.93) else rng.uniform(60, 130)
    distance = max(SIDE / edge * 2 * log_uniform(rng, 1.5, 8), 9)
    stage = new_stage(tilt, distance, edge / 2)
    stage["samples"] = 2 if edge < 45 else 1
    light_randomly(stage, rng)
    stage["texels"] = edge / 2 * TABLE_SIDE / SIDE * rng.uniform(0.7, 1)
    table = random_table(rng, photos, 2 * stage["texels"])
    table = np.ascontiguousarray(np.rot90(table, int(rng.integers(4))))

    room = (SIDE / edge) ** 2 * math.cos(tilt) ** -0.5
    variety = 0.1 if camouflaged else pick(rng, {0.15: 1, 1.0: 3})
    pieces = _scatter(rng, stage, room, variety, lookalikes)
    bodies = [piece.body for piece in pieces]
    if camouflaged and bodies:
        # The table takes the dice's colour and the light is flat, so that only their marks show.
        shade = (table / table.mean(axis=(0, 1))) ** rng.uniform(0.1, 0.7)
        table = np.asarray(shade * bodies[0]["colour"] * log_uniform(rng, 0.7, 2), np.float32)
        table = table.clip(0.002, 0.95)
        stage["ambient"] += 0.4
        stage["power"] *= 0.5
    light, owner = expose(stage, bodies, table, _SIZE)
    labels = new_labels(len(bodies))
    for index, piece in enumerate(pieces):
        area = _label_outline(labels[index], stage, piece)
        if piece.category != classes.NOT_A_DIE:
            _label_top(labels[index], stage, piece.body)
            labels[index]["obscured"] = not _is_in_view(labels[index], owner == index, area)
    is_die = labels["category"] != classes.NOT_A_DIE
    in_view: list[int] = np.flatnonzero(is_die & ~labels["obscured"]).tolist()
    if len(in_view) > 1 and chance(rng, 0.15):
        index = in_view[0]
        without, _ = expose(stage, bodies[:index] + bodies[index + 1 :], table, _SIZE)
        if stands_out(light, without, owner == index):
            die = labels[index]
            light = in_motion(light, without, owner == index, die, rng)
            die["category"], die["moving"], die["glyph"] = classes.UNREADABLE, True, -1
    picture = develop_randomly(light, rng)
    for index in in_view:
        contrast = _contrast(picture, labels[index], stage, bodies[index])
        labels[index]["obscured"] = contrast < _LEAST_CONTRAST
    return Scene(picture, labels)


def _scatter(rng: Rng, stage: Record, room: float, variety: float, lookalikes: bool) -> list[Piece]:
    """Pieces at rest, many touching. `variety` is the chance that the next is of a new make."""
    count = min(24, max(1, round(room * rng.uniform(0.07, 0.28))))
    weights = [rich if lookalikes else usual for _, usual, rich in _TABLES]
    shares = _TABLES[pick(rng, dict(enumerate(weights)))][0]
    huddle = pick(rng, {0.0: 2, 0.4: 2, 0.85: 1})
    size_spread = pick(rng, {0.18: 4, 0.45: 1})
    if "domino" in shares:
        variety, count = 0.1, count * 2 // 3 + 1
    makes: dict[tuple[bool, bool], Make] = {}
    pieces: list[Piece] = []
    for _ in range(count):
        kind = pick(rng, shares)
        style = kind in ("numerals", "polyhedron"), kind == "emblem"
        if style not in makes or chance(rng, variety):
            numerals = style[0] or (style[1] and chance(rng, 0.25))
            makes[style] = random_make(rng, numerals, emblem=style[1])
            makes[style].body["scale"] = math.exp(rng.uniform(-size_spread, size_spread))
        piece = _piece(kind, makes[style], rng)
        if _find_room(rng, stage, piece.body, [each.body for each in pieces], huddle):
            pieces.append(piece)
    return pieces


def _piece(kind: str, make: Make, rng: Rng) -> Piece:
    if kind == "thing":
        return Piece(random_thing(rng))
    if kind == "polyhedron":
        return Piece(polyhedron(make, rng))
    if kind == "domino":
        return Piece(domino(make, rng))
    value = make.emblem_value if kind == "emblem" and chance(rng, 0.65) else int(rng.integers(1, 7))
    if kind == "pips" and chance(rng, 0.1):
        value = 1  # the face that is most easily missed
    body, category = showing(make, value, rng)
    if kind == "blank":
        body["pips"][TOP if chance(rng, 0.5) else 0 :], body["panel"] = 0, 0
        category = classes.UNREADABLE
    return Piece(body, category, make.colours)


def _find_room(rng: Rng, stage: Record, body: Record, bodies: list[Record], huddle: float) -> bool:
    for _ in range(8):
        spin = rng.uniform(0, math.tau)
        place = point_at(stage, rng.uniform(0.04, 0.96, 2) * SIDE, _SIZE)
        if bodies and chance(rng, huddle):
            other = bodies[rng.integers(len(bodies))]
            bearing, gap = rng.uniform(0, math.tau), rng.uniform(1.05, 1.35)
            if chance(rng, 0.5):
                # Face to face, so that two tops can look like one.
                spin = math.atan2(other["rotation"][0, 1], other["rotation"][0, 0])
                bearing = spin + rng.integers(4) * math.pi / 2 + rng.normal(0, 0.1)
                gap = rng.uniform(1.01, 1.1)
            step = np.array([math.cos(bearing), math.sin(bearing), 0])
            if body["domino"] and abs(math.cos(bearing - spin)) > 0.7:
                gap *= 2  # end to end
            place = other["centre"] + step * gap * (other["scale"] + body["scale"])
        lay(body, place[0], place[1], spin)
        inside = (np.abs(project(stage, body["centre"], _SIZE) - SIDE / 2) < SIDE / 2).all()
        if inside and not any(_collide(body, other) for other in bodies):
            return True
    return False


def _footprint(body: Record) -> tuple[tuple[float, float], tuple[float, float], float]:
    half = (0.75 * body["ball"] + 0.2,) * 2 if body["form"] == POLYHEDRON else body["half"][:2]
    spin = math.degrees(math.atan2(body["rotation"][0, 1], body["rotation"][0, 0]))
    sides = (half[0] * body["scale"] * 1.96, half[1] * body["scale"] * 1.96)
    return (body["centre"][0], body["centre"][1]), sides, spin


def _collide(a: Record, b: Record) -> bool:
    return cv2.rotatedRectangleIntersection(_footprint(a), _footprint(b))[0] != cv2.INTERSECT_NONE


def _label_outline(label: Label, stage: Record, piece: Piece) -> float:
    """Fill in what holds for any object, and return the area of its outline."""
    body = piece.body
    half = np.full(3, 0.65 * body["ball"]) if body["form"] == POLYHEDRON else body["half"]
    lengths = np.linalg.norm(_SPHERE, axis=1, keepdims=True)
    outline = _SPHERE * (half - body["bevel"]) + _SPHERE / lengths * body["bevel"]
    outline *= np.minimum(1, body["ball"] / np.linalg.norm(outline, axis=1, keepdims=True))
    outline = project(stage, outline @ body["rotation"] * body["scale"] + body["centre"], _SIZE)
    area = cv2.contourArea(cv2.convexHull(outline.astype(np.float32)))
    label["centre"], label["size"] = project(stage, body["centre"], _SIZE), 1.2 * area**0.5
    towards = stage["eye"] - body["centre"]
    label["tilt"] = math.degrees(math.acos(towards[2] / np.linalg.norm(towards)))
    label["category"], label["colours"], label["exact"] = piece.category, piece.colours, True
    label["lookalike"] = body["domino"] or body["form"] == POLYHEDRON
    if body["domino"]:  # what passes for a die is one half of it
        middle = body["centre"] + body["rotation"][0] * body["scale"]
        label["centre"], label["size"] = project(stage, middle, _SIZE), label["size"] * 0.74
    by_shade = BLACK | OTHER if lightness(body["colour"]) < 0.5 else ANY_COLOUR
    label["greys"] = piece.colours if piece.colours in (WHITE, BLACK) else by_shade
    return area


def _label_top(label: Label, stage: Record, body: Record) -> None:
    middle, right, down = project(stage, on_top(body, np.array([(0, 0), (1, 0), (0, -1)])), _SIZE)
    label["top"], label["top_axes"] = middle, np.stack([right - middle, down - middle], axis=1)
    label["glyph"] = body["glyphs"][TOP]
    label["glyph_axes"] = label["top_axes"] * body["glyph_sizes"][TOP] * (body["glyph_width"], 1)
    if count := body["pips"][TOP]:
        label["pips"][:count] = project(stage, top_pips(body), _SIZE)


def _is_in_view(label: Label, shows: Array, area: float) -> bool:
    """Whether the marked part of the top face is in the frame, and behind nothing."""
    if label["category"] in classes.PIPS:
        points = label["pips"][: label["category"]]
    else:
        points = label["top"] + 0.4 * np.vstack([label["top_axes"].T, -label["top_axes"].T])
    x, y = np.rint(points).astype(int).T
    framed = ((points > 0) & (points < SIDE - 1)).all()
    return bool(framed and shows[y, x].all() and np.count_nonzero(shows) > 0.55 * area)


def _contrast(picture: Array, label: Label, stage: Record, body: Record) -> float:
    """How far the ink stands out. Taught to read what does not show, a network takes any dark
    lump for a die."""
    if label["category"] == classes.UNREADABLE:
        return math.inf
    if label["glyph"] >= 0:
        face = cut(picture, label["top"], label["glyph_axes"] * 4 / TILE, TILE // 2)
        field = atlas().tiles[label["glyph"], ::2, ::2]
        ink, ground = field >= min(EDGE + 8, field.max()), (field < EDGE - 30) & (field > 20)
        if not ground.any():
            return math.inf
        return float(np.abs(face[ink].mean(axis=0) - face[ground].mean(axis=0)).max())
    shades = []
    for points in (top_pips(body), on_top(body, _BETWEEN_PIPS)):
        x, y = np.rint(project(stage, points, _SIZE)).astype(int).clip(1, SIDE - 2).T
        shades.append(np.mean([picture[y + i, x + j] for i, j in ((0, 0), (1, 0), (0, 1))], (0, 1)))
    return float(np.abs(shades[0] - shades[1]).max())
