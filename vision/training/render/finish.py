"""What a body looks like at one point: its pattern, pips and glyphs."""

import math

from training.arrays import Array
from training.render.glyphs import EDGE, LEVELS_PER_TEXEL, TILE
from training.render.records import (
    BLENDED,
    GRAINED,
    MARBLED,
    PEARLED,
    POLYHEDRON,
    SPECKLED,
    TOP,
    Record,
)
from training.render.vectors import Vec, along, compiled, cross, dot, mix, noise, ramp, scaled, vec

# Each value's pips are a choice of these places on a face.
PLACES = ((0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1), (1, 0), (-1, 0))
PLACES_OF_VALUE = (0, 0b0000001, 0b0000110, 0b0000111, 0b0011110, 0b0011111, 0b1111110)


@compiled
def body_colour(body: Record, p: Vec) -> Vec:
    q = along((body.seed, 0.3, 0.7), p, body.pattern_scale)
    share = 0.0
    if body.pattern == MARBLED:
        swirl = 3 * noise(q)
        cloud = noise((q[1] + swirl, q[2] - swirl, q[0] + swirl))
        share = ramp(cloud, 0.55 - body.pattern_edge, 0.55 + body.pattern_edge)
    elif body.pattern == PEARLED:
        flow = noise(scaled(q, 0.6))
        share = noise((flow * 14, q[1] * 0.7, q[2] * 0.7)) * (0.4 + 0.6 * noise(along(q, p, 1.0)))
    elif body.pattern == SPECKLED:
        share = ramp(noise(along(q, p, 9.0)), 0.55, 0.8)
    elif body.pattern == GRAINED:
        share = noise((q[0] * 6 + q[2] * 3, q[1] * 0.5, q[2]))
    elif body.pattern == BLENDED:
        cloud = noise(along(q, p, -0.6 * body.pattern_scale))
        share = ramp(cloud, 0.5 - body.pattern_edge, 0.5 + body.pattern_edge)
    return mix(vec(body.colour), vec(body.vein), share)


@compiled
def face_at(body: Record, p: Vec) -> tuple[int, Vec, Vec]:
    """The face that a point is on, and which ways are right and up on it, seen from outside."""
    if body.form == POLYHEDRON:
        face, furthest = 0, -9.0
        for side in range(body.sides):
            height = dot(vec(body.normals[side]), p)
            if height > furthest:
                face, furthest = side, height
        up = vec(body.ups[face])
        return face, cross(up, vec(body.normals[face])), up
    x, y, z = abs(p[0]) - body.half[0], abs(p[1]) - body.half[1], abs(p[2]) - body.half[2]
    if z >= x and z >= y:
        face, u, v = 4 + (p[2] < 0), (math.copysign(1.0, p[2]), 0.0, 0.0), (0.0, 1.0, 0.0)
    elif x >= y:
        face, u, v = 0 + (p[0] < 0), (0.0, math.copysign(1.0, p[0]), 0.0), (0.0, 0.0, 1.0)
    else:
        face, u, v = 2 + (p[1] < 0), (-math.copysign(1.0, p[1]), 0.0, 0.0), (0.0, 0.0, 1.0)
    cos, sin = body.turns[face, 0], body.turns[face, 1]
    return face, along(scaled(u, cos), v, sin), along(scaled(v, cos), u, -sin)


@compiled
def nearest_pip(body: Record, face: int, u: float, v: float) -> tuple[int, float, float, float]:
    """How many pips a face has; and how far a point is from the nearest, in radii: in all,
    across and up."""
    if body.form == POLYHEDRON or (body.domino and face != TOP):
        return 0, 9.0, 0.0, 0.0
    count = body.pips[face]
    if body.domino:
        count, u = body.pips[TOP + (u < 0)], abs(u) - body.half[0] / 2
    wide, high = body.pip_gaps[count, 0], body.pip_gaps[count, 1]
    best, du, dv = 99.0, 9.0, 9.0
    for index in range(7):
        if PLACES_OF_VALUE[count] >> index & 1:
            a, b = u - PLACES[index][0] * wide, v - PLACES[index][1] * high
            if body.domino and count == 6:  # its rows run the long way
                a, b = u - PLACES[index][1] * wide, v - PLACES[index][0] * high
            if a * a + b * b < best:
                best, du, dv = a * a + b * b, a, b
    radius = body.pip_radius[count]
    away = math.sqrt(best) * (1 - body.pip_square) + max(abs(du), abs(dv)) * body.pip_square
    return count, away / radius, du / radius, dv / radius


@compiled
def _sample(tiles: Array, tile: int, u: float, v: float) -> tuple[float, float, float]:
    """Texels inside a tile's outline, and their slope. The tile spans -1 to 1, with v up."""
    x, y = (u + 1) * TILE / 2 - 0.5, (1 - v) * TILE / 2 - 0.5
    if tile < 0 or not (0 <= x < TILE - 1 and 0 <= y < TILE - 1):
        return -9.0, 0.0, 0.0
    i, j = int(x), int(y)
    a, b = float(tiles[tile, j, i]), float(tiles[tile, j, i + 1])
    c, d = float(tiles[tile, j + 1, i]), float(tiles[tile, j + 1, i + 1])
    upper, lower = a + (b - a) * (x - i), c + (d - c) * (x - i)
    inside = (upper + (lower - upper) * (y - j) - EDGE) / LEVELS_PER_TEXEL
    return inside, (b + d - a - c) / (2 * LEVELS_PER_TEXEL), (upper - lower) / LEVELS_PER_TEXEL


@compiled
def engraving(
    body: Record, tiles: Array, face: int, u: float, v: float
) -> tuple[float, float, float]:
    """Texels by which a point is inside a glyph, a frame or a domino's line (negative outside),
    and the slope of the cut, across and up."""
    if body.domino and face == TOP:
        line = min(body.divider[0] - abs(u), 0.82 - abs(v))
        return 40 * max(line, body.divider[1] - math.sqrt(u * u + v * v)), 0.0, 0.0
    x, y, size = u, v, body.glyph_sizes[face] + 1e-6
    if body.sides == 4:  # a d4 has a numeral in each corner of a face
        angle = math.floor(math.atan2(u, v) * 3 / math.tau + 0.5) * math.tau / 3
        x, y = u * math.cos(angle) - v * math.sin(angle), u * math.sin(angle) + v * math.cos(angle)
    x, y = x / (size * body.glyph_width), (y + body.glyph_drop) / size
    inside, across, up = _sample(tiles, body.glyphs[face], x, y)
    if body.frame >= 0:
        if body.form == POLYHEDRON:
            x, y = x * 0.62, y * 0.62
        else:  # square to the face, even where the numeral points at a corner
            cos, sin = body.turns[face, 0], body.turns[face, 1]
            x, y = u * cos - v * sin, u * sin + v * cos
        border = _sample(tiles, body.frame, x, y)[0]
        if border > inside + body.glyph_weight:
            return border, 0.0, 0.0
    return float(inside + body.glyph_weight), across, up
