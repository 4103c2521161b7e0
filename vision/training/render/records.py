"""The flat records that the compiled tracer reads: bodies and the stage they lie on."""

import math
from typing import Any, TypeAlias

import numpy as np

Record: TypeAlias = Any

BOX, CYLINDER, POLYHEDRON = range(3)
TOP = 4  # the face of a box that points up
PLAIN, MARBLED, SPECKLED, GRAINED, BLENDED, PEARLED = range(6)
LIGHTS = 2

# A body's own frame has z up, and a die spans -1 to 1 in it. Colours are linear RGB.
BODY = np.dtype(
    [
        ("form", "i8"),
        ("centre", "f8", 3),
        ("rotation", "f8", (3, 3)),  # world to body
        ("scale", "f8"),
        ("half", "f8", 3),
        ("bevel", "f8"),
        ("ball", "f8"),  # radius of the sphere that cuts the corners off
        ("normals", "f8", (20, 3)),  # a polyhedron's faces
        ("ups", "f8", (20, 3)),  # which way is up for the numeral on each
        ("sides", "i8"),
        ("colour", "f8", 3),
        ("vein", "f8", 3),
        ("pattern", "i8"),
        ("pattern_scale", "f8"),
        ("pattern_edge", "f8"),  # how gradually the colour turns into the vein's
        ("seed", "f8"),
        ("metal", "f8"),
        ("rough", "f8"),
        ("gloss", "f8"),
        ("clear", "f8"),
        ("pips", "i8", 6),  # how many on each face of a box: +x -x +y -y +z -z
        ("glyphs", "i8", 20),  # the atlas tile on each face, or -1
        ("frame", "i8"),  # the atlas tile that borders every face of a box, or -1
        ("turns", "f8", (6, 2)),  # cosine and sine of the turn of what each face shows
        ("domino", "?"),  # the top has two halves, with the pips of faces 4 and 5
        ("divider", "f8", 2),  # half the width of a domino's line, and the radius of its pin
        ("ink", "f8", (7, 3)),  # by number of pips; glyphs use the first
        ("pip_radius", "f8", 7),
        ("pip_gaps", "f8", (7, 2)),  # by value: from the face's middle, across and along
        ("pip_depth", "f8"),
        ("pip_gloss", "f8"),
        ("pip_square", "f8"),
        ("pip_ring", "f8"),  # share of each pip's radius left unpainted
        ("panel", "f8"),  # radius of an inlaid disc, in the vein's colour, behind the pips
        ("glyph_sizes", "f8", 20),  # half the height of each face's tile
        ("glyph_width", "f8"),  # against that height
        ("glyph_weight", "f8"),  # texels by which strokes are thickened on each side
        ("glyph_drop", "f8"),  # how far below the middle of a face its glyph sits
    ]
)

STAGE = np.dtype(
    [
        ("eye", "f8", 3),
        ("axes", "f8", (3, 3)),  # rows: right, down, forward
        ("focal", "f8"),
        ("samples", "i8"),
        ("towards", "f8", (LIGHTS, 3)),
        ("power", "f8", (LIGHTS, 3)),
        ("softness", "f8", LIGHTS),
        ("ambient", "f8", 3),
        ("room", "f8"),  # how uneven the reflected room is
        ("seed", "f8"),
        ("texels", "f8"),  # per unit of table
        ("table_gloss", "f8"),
        ("table_rough", "f8"),
        ("bounce", "f8", 3),
    ]
)


def new_body() -> Record:
    """A blank unit cube."""
    body: Record = np.zeros(1, BODY)[0]
    body["rotation"], body["scale"], body["half"] = np.eye(3), 1, 1
    body["ball"], body["rough"], body["gloss"] = 99, 0.2, 1
    body["glyphs"], body["frame"], body["glyph_width"], body["turns"] = -1, -1, 1, (1, 0)
    body["pip_radius"], body["pattern_edge"] = 0.2, 0.2
    return body


def lay(body: Record, x: float, y: float, spin: float) -> None:
    """Rest a body on the table, turned by `spin` radians."""
    cos, sin = math.cos(spin), math.sin(spin)
    body["rotation"] = [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]
    body["centre"] = x, y, body["half"][2] * body["scale"]
