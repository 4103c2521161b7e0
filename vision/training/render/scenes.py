"""Random labelled scenes."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from training.arrays import Array, Rng, chance, log_uniform, pick
from training.labels import ANY_COLOUR, BLACK, NOT_A_DIE, OTHER, UNREADABLE, WHITE, Scene, new_marks
from training.render.clutter import random_thing
from training.render.colours import lightness
from training.render.dice import random_make, showing, top_blanks, top_pips
from training.render.film import develop_randomly
from training.render.records import POLYHEDRON, Record, lay
from training.render.stage import expose, light_randomly, new_stage, point_at, project
from training.render.surfaces import SIDE as TABLE_SIDE
from training.render.surfaces import random_table

SIDE = 288
_SIZE = (SIDE, SIDE)
_SPHERE = np.array([p for p in np.ndindex(3, 3, 3) if p != (1, 1, 1)]) - 1.0
_LEAST_CONTRAST = 16


def random_scene(rng: Rng, photos: Sequence[Array], camouflaged: bool = False) -> Scene:
    """Dice and clutter on some table, in some light. `photos` serve as extra surfaces."""
    tilt = math.radians(
        rng.uniform(*pick(rng, {(0, 8): 2.5, (8, 20): 3, (20, 45): 3.5, (45, 60): 1}))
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
    bodies, colours = _scatter(
        rng, stage, room, 0.1 if camouflaged else pick(rng, {0.15: 1, 1.0: 3})
    )
    if camouflaged and bodies:
        # The table takes the dice's colour and the light is flat, so that only pips show.
        shade = (table / table.mean(axis=(0, 1))) ** rng.uniform(0.1, 0.7)
        table = np.asarray(shade * bodies[0]["colour"] * log_uniform(rng, 0.7, 2), np.float32)
        table = table.clip(0.002, 0.95)
        stage["ambient"] += 0.4
        stage["power"] *= 0.5
    light, owner = expose(stage, bodies, table, _SIZE)
    picture, marks = develop_randomly(light, rng), new_marks(len(bodies))
    for index, body in enumerate(bodies):
        _label(marks[index], stage, body, colours[index], owner == index)
        if marks[index]["value"] > 0 and not _legible(picture, stage, body):
            marks[index]["value"] = UNREADABLE
    return Scene(picture, marks)


def _legible(picture: Array, stage: Record, body: Record) -> bool:
    """Whether the pips show. Taught otherwise, the reader takes any dark lump for a die."""
    shades = []
    for points in (top_pips(body), top_blanks(body)):
        x, y = np.rint(project(stage, points, _SIZE)).astype(int).clip(1, SIDE - 2).T
        shades.append(np.mean([picture[y + i, x + j] for i, j in ((0, 0), (1, 0), (0, 1))], (0, 1)))
    return bool(np.abs(shades[0] - shades[1]).max() >= _LEAST_CONTRAST)


def _scatter(
    rng: Rng, stage: Record, room: float, variety: float
) -> tuple[list[Record], list[int]]:
    """Bodies at rest, many touching; each die has its colours, and other things have none."""
    count = min(24, max(1, round(room * rng.uniform(0.05, 0.24))))
    clutter, huddle = pick(rng, {0.0: 3, 0.25: 5, 1.0: 1}), pick(rng, {0.0: 2, 0.4: 2, 0.85: 1})
    make = random_make(rng)
    bodies: list[Record] = []
    colours: list[int] = []
    for _ in range(count):
        if chance(rng, variety):
            make = random_make(rng)
            make.body["scale"] = rng.uniform(0.82, 1.18)
        is_die = not chance(rng, clutter)
        body = showing(make.body, int(rng.integers(1, 7)), rng) if is_die else random_thing(rng)
        if _find_room(rng, stage, body, bodies, huddle):
            bodies.append(body)
            colours.append(make.colours if is_die else 0)
    return bodies, colours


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
            place = other["centre"] + step * gap * (other["scale"] + body["scale"])
        lay(body, place[0], place[1], spin)
        inside = (np.abs(project(stage, body["centre"], _SIZE) - SIDE / 2) < SIDE / 2).all()
        if inside and not any(_collide(body, other) for other in bodies):
            return True
    return False


def _footprint(body: Record) -> tuple[tuple[float, float], tuple[float, float], float]:
    half = (1.25, 1.25) if body["form"] == POLYHEDRON else body["half"][:2]
    spin = math.degrees(math.atan2(body["rotation"][0, 1], body["rotation"][0, 0]))
    sides = (half[0] * body["scale"] * 1.96, half[1] * body["scale"] * 1.96)
    return (body["centre"][0], body["centre"][1]), sides, spin


def _collide(a: Record, b: Record) -> bool:
    return cv2.rotatedRectangleIntersection(_footprint(a), _footprint(b))[0] != cv2.INTERSECT_NONE


def _label(mark: Record, stage: Record, body: Record, colours: int, shows: Array) -> None:
    half = np.ones(3) if body["form"] == POLYHEDRON else body["half"]
    lengths = np.linalg.norm(_SPHERE, axis=1, keepdims=True)
    outline = _SPHERE * (half - body["bevel"]) + _SPHERE / lengths * body["bevel"]
    outline *= np.minimum(1, body["ball"] / np.linalg.norm(outline, axis=1, keepdims=True))
    outline = project(stage, outline @ body["rotation"] * body["scale"] + body["centre"], _SIZE)
    area = cv2.contourArea(cv2.convexHull(outline.astype(np.float32)))
    mark["centre"], mark["size"] = project(stage, body["centre"], _SIZE), 1.2 * area**0.5
    towards = stage["eye"] - body["centre"]
    mark["tilt"] = math.degrees(math.acos(towards[2] / np.linalg.norm(towards)))
    mark["value"], mark["colours"], mark["tight"] = NOT_A_DIE, colours, True
    if not colours:
        return
    pips = project(stage, top_pips(body), _SIZE)
    mark["pips"][: len(pips)] = pips
    x, y = np.rint(pips).astype(int).T
    whole = ((pips > 0) & (pips < SIDE - 1)).all() and shows[y, x].all()
    mark["value"] = len(pips) if whole and np.count_nonzero(shows) > 0.6 * area else UNREADABLE
    light = lightness(body["colour"])
    by_shade = BLACK | OTHER if light < 0.5 else ANY_COLOUR
    mark["greys"] = colours if colours in (WHITE, BLACK) else by_shade
