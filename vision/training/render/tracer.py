"""The loop over pixels."""

from training.arrays import Array
from training.render.records import LIGHTS, Record
from training.render.shading import shade_body, shade_table
from training.render.solids import MISS, hit, passing, reach
from training.render.vectors import Vec, along, compiled, turned_back, unit, vec

MAX_BODIES = 60  # sets of bodies are bits of one integer
_TILE = 8
_SAMPLES = ((-0.125, -0.375), (0.125, 0.375), (0.375, -0.125), (-0.375, 0.125))


@compiled
def _ray(stage: Record, light: Array, x: float, y: float) -> Vec:
    height, width = light.shape[0], light.shape[1]
    ray = turned_back(stage.axes, (x - (width - 1) / 2, y - (height - 1) / 2, stage.focal))
    ray = unit(ray)
    return unit((ray[0], ray[1], min(ray[2], -0.03)))


@compiled
def _neighbours(stage: Record, bodies: Array, ray: Vec) -> tuple[int, int]:
    """The bodies that may show in a tile, and those that may shade the table in it."""
    eye = vec(stage.eye)
    depth = -eye[2] / ray[2]
    floor = along(eye, ray, depth)
    margin = 0.8 * _TILE * depth / stage.focal
    showing = shading = 0
    for index in range(len(bodies)):
        radius = reach(bodies[index])
        if passing(bodies[index], eye, ray)[1] < radius + margin:
            showing |= 1 << index
        radius -= margin / ray[2]
        if passing(bodies[index], floor, (0.0, 0.0, 1.0))[1] < radius + 1.5 * bodies[index].scale:
            shading |= 1 << index
        for lamp in range(LIGHTS):
            t, gap = passing(bodies[index], floor, vec(stage.towards[lamp]))
            if t > 0 and gap < radius + stage.softness[lamp] * (t + radius):
                shading |= 1 << index
    return showing, shading


@compiled
def _first_hit(bodies: Array, showing: int, eye: Vec, ray: Vec) -> tuple[int, float]:
    first, nearest = -1, min(MISS, -eye[2] / ray[2])
    for index in range(len(bodies)):
        if showing >> index & 1:
            t = hit(bodies[index], eye, ray)
            if t < nearest:
                first, nearest = index, t
    return first, nearest


@compiled
def trace(
    stage: Record, bodies: Array, table: Array, tiles: Array, light: Array, owner: Array
) -> None:
    """Fill `light` with linear RGB, and `owner` with the index of the body at each pixel."""
    eye = vec(stage.eye)
    for top in range(0, light.shape[0], _TILE):
        for left in range(0, light.shape[1], _TILE):
            middle = _ray(stage, light, left + _TILE / 2, top + _TILE / 2)
            showing, shading = _neighbours(stage, bodies, middle)
            samples = stage.samples if showing else 1
            for y in range(top, min(top + _TILE, light.shape[0])):
                for x in range(left, min(left + _TILE, light.shape[1])):
                    total = floor = (0.0, 0.0, 0.0)
                    floor_known = False
                    for sample in range(samples):
                        ray = _ray(stage, light, x + _SAMPLES[sample][0], y + _SAMPLES[sample][1])
                        index, t = _first_hit(bodies, showing, eye, ray)
                        point = along(eye, ray, t)
                        if index >= 0:
                            seen = shade_body(stage, bodies, index, table, tiles, point, ray)
                        else:
                            if not floor_known:
                                floor = shade_table(stage, bodies, shading, table, point, ray)
                            seen, floor_known = floor, True
                        total = along(total, seen, 1 / samples)
                        owner[y, x] = index
                    for channel in range(3):
                        light[y, x, channel] = total[channel]
