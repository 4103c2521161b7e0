"""What is known about the dice in a training picture, rendered or real."""

from dataclasses import dataclass

import numpy as np

from training.arrays import Array

NOT_A_DIE, UNREADABLE = 0, -1
# A label is the set of colours that would be right, since some dice are arguable.
WHITE, BLACK, OTHER = 1, 2, 4
ANY_COLOUR = WHITE | BLACK | OTHER

MARK = np.dtype(
    [
        ("centre", "f4", 2),
        ("size", "f4"),  # 1.2 times the root of the outline's area, which turning leaves alone
        ("tight", "?"),  # whether centre and size are exact
        ("value", "i1"),
        ("colours", "u1"),
        ("greys", "u1"),  # the right colours once the picture is made grey
        ("tilt", "f4"),  # degrees between the line of sight and straight down
        ("pips", "f4", (6, 2)),  # of the top face; NaN where there is none, or it is not known
    ]
)


@dataclass(frozen=True)
class Scene:
    picture: Array
    marks: Array


def new_marks(count: int) -> Array:
    marks = np.zeros(count, MARK)
    marks["pips"] = np.nan
    return marks
