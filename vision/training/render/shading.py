"""The light that leaves the table and the bodies on it."""

import math

from training.arrays import Array
from training.render.finish import body_colour, engraving, face_at, nearest_pip
from training.render.records import LIGHTS, POLYHEDRON, Record
from training.render.solids import distance, light_past, normal_at, reach, to_body
from training.render.vectors import (
    Vec,
    along,
    compiled,
    dot,
    mix,
    noise,
    ramp,
    scaled,
    times,
    turned,
    turned_back,
    unit,
    vec,
)


@compiled
def _mirrored(x: float, size: int) -> float:
    x = abs(x + size / 2) / (size - 1.001)
    return abs(x - 2 * math.floor(x / 2 + 0.5)) * (size - 1.001)


@compiled
def table_colour(stage: Record, table: Array, p: Vec) -> Vec:
    x = _mirrored(p[0] * stage.texels, table.shape[1])
    y = _mirrored(-p[1] * stage.texels, table.shape[0])
    i, j = int(x), int(y)
    upper = mix(vec(table[j, i]), vec(table[j, i + 1]), x - i)
    return mix(upper, mix(vec(table[j + 1, i]), vec(table[j + 1, i + 1]), x - i), y - j)


@compiled
def _lamp_seen(stage: Record, bodies: Array, near: int, point: Vec, lamp: int) -> float:
    seen = 1.0
    for index in range(len(bodies)):
        if near >> index & 1:
            seen *= light_past(bodies[index], point, vec(stage.towards[lamp]), stage.softness[lamp])
    return seen


@compiled
def _openness(bodies: Array, near: int, point: Vec) -> float:
    """How much of the room's light gets past the neighbours."""
    share = 1.0
    for index in range(len(bodies)):
        if near >> index & 1:
            body = bodies[index]
            height = min(body.half[2], 1.0)
            away = distance(body, to_body(body, point)) / height
            share *= 1 - (0.6 - 0.3 * body.clear) * (1 - ramp(away, -1.2, 1.6)) / 0.61
    return max(share, 0.15)


@compiled
def _glint(stage: Record, lamp: int, mirror: Vec, rough: float) -> float:
    width = rough * rough + 0.5 * stage.softness[lamp] ** 2 + 0.004
    off = 2 * (1 - dot(mirror, vec(stage.towards[lamp]))) / width
    return float(1 / (width * (1 + off * off) * (1 + off)))


@compiled
def shade_table(stage: Record, bodies: Array, near: int, table: Array, p: Vec, ray: Vec) -> Vec:
    colour = table_colour(stage, table, p)
    light, sheen = scaled(vec(stage.ambient), _openness(bodies, near, p)), (0.0, 0.0, 0.0)
    for lamp in range(LIGHTS):
        seen = _lamp_seen(stage, bodies, near, p, lamp)
        light = along(light, vec(stage.power[lamp]), seen * stage.towards[lamp, 2])
        if stage.table_gloss > 0:
            glint = _glint(stage, lamp, (ray[0], ray[1], -ray[2]), stage.table_rough)
            sheen = along(sheen, vec(stage.power[lamp]), seen * glint * stage.table_gloss)
    return along(times(colour, light), sheen, 0.3 + colour[1])


@compiled
def _room(stage: Record, table: Array, point: Vec, mirror: Vec, rough: float) -> Vec:
    """What a mirror at this point would show, lamps apart."""
    patches = ramp(noise(along((stage.seed, 0.5, 0.5), mirror, 2.5)), 0.3 - rough, 0.7 + rough)
    above = along(scaled(vec(stage.ambient), 1.0), vec(stage.power[0]), 0.25)
    above = scaled(above, 1 + stage.room * (2.4 * patches - 1))
    if mirror[2] > 0.1:
        return above
    floor = table_colour(stage, table, along(point, mirror, point[2] / max(-mirror[2], 0.1)))
    below = times(floor, along(vec(stage.ambient), vec(stage.power[0]), 0.5))
    return mix(below, above, ramp(mirror[2], -0.1, 0.1))


@compiled
def _seen_through(
    body: Record, tiles: Array, p: Vec, heading: Vec, normal: Vec, colour: Vec, floor: Vec
) -> Vec:
    """A translucent die shows the table, and the marks on its far faces."""
    inward = unit(along(heading, normal, -0.55))
    depth = 9.0
    for axis in range(3):
        if abs(inward[axis]) > 1e-6:
            depth = min(depth, (math.copysign(1.0, inward[axis]) - p[axis]) / inward[axis])
    far = along(p, inward, depth)
    if body.form == POLYHEDRON:
        far = along(p, inward, 1.9)
    face, across, up = face_at(body, far)
    u, v = dot(far, across), dot(far, up)
    value, away, _, _ = nearest_pip(body, face, u, v)
    away = min(away, 1 - 0.25 * engraving(body, tiles, face, u, v)[0])
    behind = scaled(mix(floor, (0.5, 0.5, 0.5), 0.4), 1.7 if far[2] < -0.99 else 0.9)
    behind = mix(scaled(vec(body.ink[value]), 1.3), behind, ramp(away, 0.7, 1.3))
    return times(behind, mix(colour, (1.0, 1.0, 1.0), 0.06))


@compiled
def shade_body(
    stage: Record, bodies: Array, index: int, table: Array, tiles: Array, point: Vec, ray: Vec
) -> Vec:
    body = bodies[index]
    p, heading = to_body(body, point), turned(body.rotation, ray)
    normal, colour = normal_at(body, p), body_colour(body, p)
    if body.clear > 0:
        through = _seen_through(body, tiles, p, heading, normal, colour, vec(stage.bounce))
        colour = mix(colour, through, body.clear)
    face, across, up = face_at(body, p)
    u, v = dot(p, across), dot(p, up)
    if u * u + v * v < body.panel**2:
        colour = vec(body.vein)
    value, away, off_u, off_v = nearest_pip(body, face, u, v)
    depth, slope_u, slope_v = engraving(body, tiles, face, u, v)
    if depth > -0.6:
        ink, paint = ramp(depth, -0.5, 0.5), vec(body.ink[0])
        inside, dimple, off_u, off_v = ink, ramp(depth, -0.6, 0.0), -0.6 * slope_u, -0.6 * slope_v
    else:
        inside, dimple = 1 - ramp(away, 0.9, 1.1), 1 - ramp(away, 1.0, 1.2)
        ink, paint = inside * ramp(away, body.pip_ring - 0.2, body.pip_ring), vec(body.ink[value])
    outwards = along(scaled(across, off_u), up, off_v)
    normal = unit(along(normal, outwards, -body.pip_depth * dimple))
    hollow = 1 - 0.25 * body.pip_depth * dimple
    gloss = body.gloss * (1 + inside * (body.pip_gloss - 1))
    colour, metal = mix(colour, paint, ink), body.metal * (1 - ink)
    normal = turned_back(body.rotation, normal)

    near = 0
    for other in range(len(bodies)):
        gap = along(vec(bodies[other].centre), point, -1.0)
        if other != index and dot(gap, gap) < (2.5 * reach(bodies[other])) ** 2:
            near |= 1 << other
    facing = max(0.0, -dot(ray, normal))
    mirror = along(ray, normal, 2 * facing)
    sky = mix(times(vec(stage.bounce), vec(stage.ambient)), vec(stage.ambient), 0.5 + normal[2] / 2)
    light = along(sky, times(vec(stage.bounce), vec(stage.power[0])), 0.3 * (1 - normal[2]))
    light = scaled(light, (0.65 + 0.35 * ramp(point[2], 0.0, 1.4)) * hollow)
    light = scaled(light, 0.5 + 0.5 * _openness(bodies, near, point))
    shine = _room(stage, table, point, mirror, body.rough)
    for lamp in range(LIGHTS):
        # Light wraps a little round plastic, which scatters it inside.
        lit = (dot(normal, vec(stage.towards[lamp])) + 0.1) / 1.1
        if lit > 0:
            seen = _lamp_seen(stage, bodies, near, point, lamp)
            light = along(light, vec(stage.power[lamp]), lit * seen)
            glint = _glint(stage, lamp, mirror, body.rough)
            shine = along(shine, vec(stage.power[lamp]), seen * glint * (1 - 0.7 * metal))
    plastic = along(times(colour, light), shine, gloss * (0.035 + 0.6 * (1 - facing) ** 5))
    return mix(plastic, times(colour, shine), metal)
