"""The parts of the published game, in the order in which they add to a point."""

from moondice.rules.core import (
    abilities,
    action,
    advancement,
    cohorts,
    coin,
    effort,
    factions,
    fortune,
    harm,
    load,
    perks,
    rep,
    resistance,
    scenes,
    stress,
)
from moondice.rules.engine import prompts, rolling

CORE = (
    action.RULES,
    resistance.RULES,
    fortune.RULES,
    effort.RULES,
    perks.RULES,
    stress.RULES,
    harm.RULES,
    scenes.RULES,
    coin.RULES,
    factions.RULES,
    rep.RULES,
    load.RULES,
    cohorts.RULES,
    abilities.RULES,
    advancement.RULES,
    # These two tidy up after all the others, so they stay last.
    prompts.RULES,
    rolling.RULES,
)
