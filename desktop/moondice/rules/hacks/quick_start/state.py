"""What the edition keeps: a character's Vice rating, and a faction's hold as a number."""

from pydantic import Field, NonNegativeInt

from moondice.rules.engine.rulebook import Slot
from moondice.rules.frozen import Frozen

ID = "quick-start"
NAME = "Quick Start edition"
MOST_VICE = 9


class Vice(Frozen):
    rating: int = Field(default=1, ge=0, le=MOST_VICE)


class Hold(Frozen):
    hold: NonNegativeInt | None = None


VICE = Slot(ID, Vice)
HOLD = Slot(ID, Hold)
