"""What is known about the objects in a training picture, rendered or real."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from moondice_vision.crops import light_levels
from moondice_vision.detector import Candidate
from training.arrays import Array

# A colour label is the set of colours that would be right, since some dice are arguable.
WHITE, BLACK, OTHER = 1, 2, 4
ANY_COLOUR = WHITE | BLACK | OTHER

Label: TypeAlias = Any
"""One record of the type `LABEL`."""

LABEL = np.dtype(
    [
        ("centre", "f4", 2),
        ("size", "f4"),  # 1.2 times the root of the outline's area, which turning leaves alone
        ("exact", "?"),  # whether the geometry is known exactly, as it is in a render
        ("category", "i1"),  # one of moondice_vision.classes
        ("obscured", "?"),  # the top face is partly hidden, or its ink hardly shows
        ("moving", "?"),  # it is smeared by its own motion, and so unreadable
        ("lookalike", "?"),  # a domino, or a die that is not a cube
        ("colours", "u1"),
        ("greys", "u1"),  # the right colours once the picture is made grey
        ("tilt", "f4"),  # degrees between the line of sight and straight down
        ("top", "f4", 2),  # the middle of the top face
        ("top_axes", "f4", (2, 2)),  # columns: from there to the middles of two of its edges
        ("pips", "f4", (6, 2)),  # of the top face; NaN where there is none, or it is not known
        ("glyph", "i4"),  # the atlas tile on the top face, or -1
        ("glyph_axes", "f4", (2, 2)),  # columns: from `top` to that tile's right and lower edges
    ]
)


@dataclass(frozen=True)
class Scene:
    """A picture, with a label for each object in it."""

    picture: Array
    labels: Array

    @cached_property
    def light(self) -> Array:
        return light_levels(self.picture)


def new_labels(count: int) -> Array:
    labels = np.zeros(count, LABEL)
    labels["pips"], labels["glyph"] = np.nan, -1
    return labels


def place_of(label: Label) -> Candidate:
    """The candidate that a perfect detector would give."""
    x, y = label["centre"].tolist()
    return Candidate(x, y, float(label["size"]), 1.0)


def allowed_colours(colours: int) -> Array:
    """A colour label as three flags, in the order of the networks' colours."""
    return np.array([colours >> bit & 1 for bit in range(3)], np.float32)
