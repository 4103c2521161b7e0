"""The heat of a transformation during a score (BEAST-7)."""

from moondice.rules.core.aftermath.payoff import Payoff
from moondice.rules.core.aftermath.score_heat import Heat, Parts, added_heat, take_heat
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.table.scenes import begin_downtime, begin_score
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.beast.state import HEAT_OWED, HeatOwed, Rampage, tell, the_beast

RULES = Rules()


def draw_heat(draft: Draft, who: Id) -> None:
    """Add 1 heat for each moon die: with the score's heat, or now if that was already taken."""
    beast = the_beast(draft, who)
    tell(draft, who, f"This score draws {beast.pool} more heat")
    if draft.table.done("score", Heat.id):
        add_heat(draft, beast.pool)
    else:
        rampages = (
            *HEAT_OWED.of(draft.crew).rampages,
            Rampage(name=beast.names.it, heat=beast.pool),
        )
        draft.put(HEAT_OWED.set(draft.crew, HeatOwed(rampages=rampages)))
        if draft.table.in_downtime:
            _take_leftover_heat(draft)


@RULES.amend(added_heat)
def _add_to_score_heat(parts: Parts, game: Game, prompt: Prompt) -> Parts:
    return [*parts, *((one.name, one.heat) for one in HEAT_OWED.of(game.crew).rampages)]


@RULES.after(take_heat)
def _clear_once_taken(draft: Draft, prompt: Prompt) -> None:
    draft.put(HEAT_OWED.set(draft.crew, None))


@RULES.after(begin_score)
@RULES.after(begin_downtime)
def _take_leftover_heat(draft: Draft) -> None:
    """If the table skipped the aftermath, add this heat now rather than to the next score's."""
    asked = {prompt.kind for prompt in draft.campaign.prompts.values()}
    if (owed := HEAT_OWED.get(draft.crew)) and not asked & {Payoff.id, Heat.id}:
        draft.put(HEAT_OWED.set(draft.crew, None))
        for one in owed.rampages:
            draft.say(f"{one.heat} heat is still owed for {one.name}", secret=True, silver=True)
            add_heat(draft, one.heat)
