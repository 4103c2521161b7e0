"""The heat of a transformation during a score (BEAST-7)."""

from moondice.rules.core.aftermath.payoff import Payoff
from moondice.rules.core.aftermath.score_heat import Heat, Parts, added_heat, take_heat
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.table.scenes import begin_downtime, begin_score
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.beast.state import TRAIL, Rampage, Trail, tell, the_beast

RULES = Rules()


def draw_heat(draft: Draft, who: Id) -> None:
    """It waits for the score's own heat, unless that has been taken already."""
    beast = the_beast(draft, who)
    tell(draft, who, f"This score draws {beast.pool} more heat")
    if draft.table.done("score", Heat.id):
        add_heat(draft, beast.pool)
    else:
        rampages = (*TRAIL.of(draft.crew).rampages, Rampage(name=beast.names.it, heat=beast.pool))
        draft.put(TRAIL.set(draft.crew, Trail(rampages=rampages)))
        if draft.table.in_downtime:
            _not_forgotten(draft)


@RULES.amend(added_heat)
def _added(parts: Parts, game: Game, prompt: Prompt) -> Parts:
    return [*parts, *((one.name, one.heat) for one in TRAIL.of(game.crew).rampages)]


@RULES.after(take_heat)
def _taken(draft: Draft, prompt: Prompt) -> None:
    draft.put(TRAIL.set(draft.crew, None))


@RULES.after(begin_score)
@RULES.after(begin_downtime)
def _not_forgotten(draft: Draft) -> None:
    """A table that skips the aftermath still takes this heat, and not on its next score."""
    asked = {prompt.kind for prompt in draft.campaign.prompts.values()}
    if (trail := TRAIL.get(draft.crew)) and not asked & {Payoff.id, Heat.id}:
        draft.put(TRAIL.set(draft.crew, None))
        for one in trail.rampages:
            draft.say(f"{one.heat} heat is still owed for {one.name}", secret=True, moon=True)
            add_heat(draft, one.heat)
