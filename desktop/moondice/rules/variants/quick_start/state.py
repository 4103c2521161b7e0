"""What the edition keeps: a character's Vice rating, and a faction's hold as a number."""

from typing import Annotated

from moondice.rules.engine.variant import VariantState
from moondice.rules.frozen import Frozen, Natural, whole

ID = "quick-start"
NAME = "Quick Start edition"
MOST_VICE = 9


class Vice(Frozen):
    """A character's Vice rating: the dice that they roll to indulge (QS-2)."""

    rating: Annotated[int, whole(0, MOST_VICE)] = 1


class Hold(Frozen):
    """A faction's hold as a number; None until it has been set."""

    hold: Natural | None = None


VICE = VariantState(ID, Vice)
HOLD = VariantState(ID, Hold)
