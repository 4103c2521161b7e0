"""What a body looks like at one point: its pattern, pips and numerals."""

import math

from training.arrays import Array
from training.render.records import BLENDED, GRAINED, MARBLED, POLYHEDRON, SPECKLED, Record
from training.render.vectors import Vec, along, compiled, cross, dot, mix, noise, ramp, unit, vec

# Each value's pips are a choice of these places on a face.
PLACES = ((0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1), (1, 0), (-1, 0))
PLACES_OF_VALUE = (0, 0b0000001, 0b0000110, 0b0000111, 0b0011110, 0b0011111, 0b1111110)


@compiled
def body_colour(body: Record, p: Vec) -> Vec:
    q = along((body.seed, 0.3, 0.7), p, body.pattern_scale)
    share = 0.0
    if body.pattern == MARBLED:
        swirl = 3 * noise(q)
        share = ramp(noise((q[1] + swirl, q[2] - swirl, q[0] + swirl)), 0.35, 0.75)
    elif body.pattern == SPECKLED:
        share = ramp(noise(along(q, p, 9.0)), 0.55, 0.8)
    elif body.pattern == GRAINED:
        share = noise((q[0] * 6 + q[2] * 3, q[1] * 0.5, q[2]))
    elif body.pattern == BLENDED:
        share = ramp(noise(along(q, p, -0.6 * body.pattern_scale)), 0.3, 0.7)
    return mix(vec(body.colour), vec(body.vein), share)


@compiled
def box_face(body: Record, p: Vec) -> tuple[int, Vec, Vec]:
    """The face of a box that a point is on, and that face's two axes."""
    x, y, z = abs(p[0]) - body.half[0], abs(p[1]) - body.half[1], abs(p[2]) - body.half[2]
    if z >= x and z >= y:
        face, u, v = 4 + (p[2] < 0), (1.0, 0.0, 0.0), (0.0, 1.0, 0.0)
    elif x >= y:
        face, u, v = 0 + (p[0] < 0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
    else:
        face, u, v = 2 + (p[1] < 0), (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)
    if body.turns[face]:
        return face, v, (-u[0], -u[1], -u[2])
    return face, u, v


@compiled
def nearest_pip(body: Record, p: Vec) -> tuple[int, float, Vec, float]:
    """The face's value; the distance and offset from its nearest pip, in radii; and how far
    the point is from the middle of the face."""
    face, across, up = box_face(body, p)
    value = body.faces[face]
    u, v = dot(p, across), dot(p, up)
    wide, high = body.pip_gaps[value, 0], body.pip_gaps[value, 1]
    best, du, dv = 99.0, 0.0, 0.0
    for index in range(7):
        if PLACES_OF_VALUE[value] >> index & 1:
            a, b = u - PLACES[index][0] * wide, v - PLACES[index][1] * high
            if a * a + b * b < best:
                best, du, dv = a * a + b * b, a, b
    radius = body.pip_radius[value]
    away = math.sqrt(best) * (1 - body.pip_square) + max(abs(du), abs(dv)) * body.pip_square
    offset = along(along((0.0, 0.0, 0.0), across, du / radius), up, dv / radius)
    return value, away / radius, offset, math.sqrt(u * u + v * v)


@compiled
def glyph_cover(body: Record, p: Vec, glyphs: Array) -> float:
    """How much ink a numeral or other sign puts on this point."""
    if body.form == POLYHEDRON:
        face = 0
        for side in range(body.sides):
            if dot(vec(body.normals[side]), p) > dot(vec(body.normals[face]), p):
                face = side
        across = unit(cross(vec(body.normals[face]), (0.31, 0.9, 0.2)))
        up = cross(vec(body.normals[face]), across)
    else:
        face, across, up = box_face(body, p)
    size = glyphs.shape[1]
    x = (dot(p, across) / body.glyph_size + 1) * size / 2
    y = (1 - dot(p, up) / body.glyph_size) * size / 2
    if body.faces[face] < 0 or not (0 <= x < size and 0 <= y < size):
        return 0.0
    return float(glyphs[body.faces[face], int(y), int(x)] / 255)
