"""The heat track (CORE-HEAT-2)."""

from moondice.rules.engine.game import Draft
from moondice.rules.engine.moves import move_kind
from moondice.rules.model.crew import HEAT_BOXES, MOST_WANTED


@move_kind
def add_heat(draft: Draft, amount: int) -> None:
    """A negative amount cools. At wanted 4, heat still rolls over."""
    crew = draft.crew
    levels, heat = divmod(max(0, crew.heat + amount), HEAT_BOXES)
    wanted = min(MOST_WANTED, crew.wanted + levels)
    draft.put(crew.but(heat=heat, wanted=wanted))
    if levels:
        draft.say(f"Heat {crew.heat} + {amount} rolls over to {heat}")
    elif heat != crew.heat:
        draft.say(f"Heat {crew.heat} → {heat}")
    if wanted != crew.wanted:
        draft.say(f"Wanted {crew.wanted} → {wanted}")
