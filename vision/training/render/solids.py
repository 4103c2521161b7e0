"""Where rays meet bodies. Every body is convex, which keeps the searches short."""

import math

from training.render.records import BOX, CYLINDER, Record
from training.render.vectors import Vec, along, compiled, dot, ramp, scaled, turned, unit, vec

MISS = 1e9


@compiled
def to_body(body: Record, point: Vec) -> Vec:
    return scaled(turned(body.rotation, along(point, vec(body.centre), -1.0)), 1 / body.scale)


@compiled
def reach(body: Record) -> float:
    """The radius, on the table, of a sphere that holds the body."""
    return float(body.scale * min(body.ball, math.sqrt(dot(vec(body.half), vec(body.half)))))


@compiled
def distance(body: Record, p: Vec) -> float:
    """Signed distance to the surface, in the body's frame."""
    bevel = body.bevel
    z = abs(p[2]) - body.half[2] + bevel
    if body.form == BOX:
        x, y = abs(p[0]) - body.half[0] + bevel, abs(p[1]) - body.half[1] + bevel
    elif body.form == CYLINDER:
        x, y = math.sqrt(p[0] * p[0] + p[1] * p[1]) - body.half[0] + bevel, -9.0
    else:
        furthest = second = -9.0
        for side in range(body.sides):
            height = dot(vec(body.normals[side]), p) - 1
            furthest, second = max(furthest, height), max(second, min(furthest, height))
        furthest += max(bevel - furthest + second, 0.0) ** 2 / (4 * bevel + 1e-9)  # a round edge
        return float(max(furthest, math.sqrt(dot(p, p)) - body.ball))
    outside = (max(x, 0.0), max(y, 0.0), max(z, 0.0))
    box = math.sqrt(dot(outside, outside)) + min(max(x, y, z), 0.0) - bevel
    ball = math.sqrt(dot(p, p)) - body.ball
    blend = max(0.06 - abs(box - ball), 0.0)
    return float(max(box, ball) + blend * blend / 0.24)


@compiled
def normal_at(body: Record, p: Vec) -> Vec:
    here, step = distance(body, p), 0.004
    return unit(
        (
            distance(body, (p[0] + step, p[1], p[2])) - here,
            distance(body, (p[0], p[1] + step, p[2])) - here,
            distance(body, (p[0], p[1], p[2] + step)) - here,
        )
    )


@compiled
def passing(body: Record, origin: Vec, ray: Vec) -> tuple[float, float]:
    """How far along a ray it comes closest to the body's centre, and how close."""
    offset = along(vec(body.centre), origin, -1.0)
    t = dot(offset, ray)
    return t, math.sqrt(max(0.0, dot(offset, offset) - t * t))


@compiled
def hit(body: Record, origin: Vec, ray: Vec) -> float:
    """How far along a ray the body is, or MISS."""
    middle, gap = passing(body, origin, ray)
    radius = reach(body)
    if gap > radius:
        return MISS
    start, heading = to_body(body, origin), turned(body.rotation, ray)
    t = (middle - math.sqrt(radius * radius - gap * gap)) / body.scale
    step = away = distance(body, along(start, heading, t))
    for _ in range(12):
        if away < 0.002:
            return float(t * body.scale)
        t += step
        before, away = away, distance(body, along(start, heading, t))
        if away >= before:
            break
        # Distance along a ray is convex, so a secant step never overshoots.
        step *= away / (before - away)
    return MISS


@compiled
def light_past(body: Record, point: Vec, towards: Vec, softness: float) -> float:
    """The share of a lamp that a point sees past the body."""
    middle, gap = passing(body, point, towards)
    radius = reach(body)
    if middle < -radius or gap > radius + softness * (middle + radius):
        return 1.0
    start, heading = to_body(body, point), turned(body.rotation, towards)
    t, span = max(middle / body.scale, 0.05), 0.6 * radius / body.scale
    least = distance(body, along(start, heading, t))
    for _ in range(4):
        for other in (max(t - span, 0.05), t + span):
            away = distance(body, along(start, heading, other))
            if away < least:
                least, t = away, other
                break
        span *= 0.5
    blur = softness * t + 0.02
    return ramp(least, -blur, blur)
