"""The parts of the published game, in the order in which they add to a point."""

from moondice.rules.core import (
    abilities,
    action,
    advancement,
    claims,
    cohort_action,
    cohorts,
    coin,
    effort,
    factions,
    fortune,
    harm,
    homebrew,
    load,
    perks,
    powers,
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
    claims.RULES,
    powers.RULES,
    cohort_action.RULES,
    homebrew.RULES,
    # These two tidy up after all the others, so they stay last.
    prompts.RULES,
    rolling.RULES,
)
