"""The published rules in brief. An entry is the unit that a variant can replace."""

from moondice.rules.core.handbook.reference import RuleEntry, reference
from moondice.rules.engine.game import Game
from moondice.rules.engine.points import Rules

RULES = Rules()


@RULES.replace(reference)
def _published(game: Game) -> list[RuleEntry]:
    from moondice.rules.core.handbook import aftermath, crews, downtime, rituals, scores

    return [
        *scores.entries(game),
        *aftermath.entries(),
        *downtime.entries(),
        *rituals.entries(),
        *crews.entries(game),
    ]
