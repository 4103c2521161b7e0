"""What the edition keeps: a character's Vice rating, and a faction's hold as a number."""

from typing import Annotated

from moondice.rules.engine.rulebook import VariantState
from moondice.rules.frozen import Frozen, Natural, whole

ID = "quick-start"
NAME = "Quick Start edition"
MOST_VICE = 9


class Vice(Frozen):
    rating: Annotated[int, whole(0, MOST_VICE)] = 1


class Hold(Frozen):
    hold: Natural | None = None


VICE = VariantState(ID, Vice)
HOLD = VariantState(ID, Hold)
