"""The clock that runs while the city is afraid (BEAST-10)."""

from moondice.rules.core.aftermath.score_heat import Parts, added_heat
from moondice.rules.core.clocks.progress import add_clock, clock_filled, live_clocks, resize_clock
from moondice.rules.core.downtime.vice import stress_cleared
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.clock import MOST_SEGMENTS, Clock
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.beast.state import FEAR, Beast, Fear

RULES = Rules()

FEAR_WEDGES = 4


def running_fear(game: Game) -> Clock | None:
    return next((one for one in live_clocks(game) if FEAR.get(one) and not one.full), None)


@move_kind
def spread_fear(draft: Draft, beast: Beast) -> None:
    if clock := running_fear(draft):
        resize_clock(draft, clock.id, min(MOST_SEGMENTS, clock.size + FEAR_WEDGES))
        return
    clock = add_clock(
        draft,
        f"Fear of {beast.names.it} Passes",
        FEAR_WEDGES,
        kind="project",
        visibility="hidden" if beast.secret else "shown",
        owner=CREW,
    )
    draft.put(FEAR.set(clock, Fear()))


@RULES.amend(added_heat)
def _more_heat(parts: Parts, game: Game, prompt: Prompt) -> Parts:
    return [*parts, ("fear", 1)] if running_fear(game) else parts


@RULES.amend(stress_cleared)
def _less_relief(cleared: int, game: Game, character: Character, amount: int) -> int:
    return max(0, cleared - 1) if running_fear(game) else cleared


@RULES.after(clock_filled)
def _archive_when_full(draft: Draft, id: Id) -> None:
    if FEAR.get(clock := draft.find(id, Clock)):
        draft.put(clock.but(archived=True))
        draft.say("The fear has passed", clock, silver=True)
