"""What the edition keeps: a character's Vice rating, and a faction's hold as a number."""

from typing import Annotated

from msgspec import Meta

from moondice.rules.engine.rulebook import Slot
from moondice.rules.frozen import Frozen, Natural

ID = "quick-start"
NAME = "Quick Start edition"
MOST_VICE = 9


class Vice(Frozen):
    rating: Annotated[int, Meta(ge=0, le=MOST_VICE)] = 1


class Hold(Frozen):
    hold: Natural | None = None


VICE = Slot(ID, Vice)
HOLD = Slot(ID, Hold)
