"""The parts of the published game, in the order in which they add to a point."""

from moondice.rules.core import clock_kinds, evenings, handbook, homebrew, perks, scenes
from moondice.rules.core.aftermath import entanglements, exposure, payoff, prison, troubles
from moondice.rules.core.character import abilities, advancement, coin, harm, load, powers, stress
from moondice.rules.core.crew import claims, cohort_action, cohorts, factions, prison_claims, rep
from moondice.rules.core.downtime import (
    course,
    crafting,
    drawbacks,
    faction_clocks,
    healing,
    recipes,
    rituals,
    upkeep,
    vice,
    work,
)
from moondice.rules.core.rolls import action, effort, fortune, information, resistance
from moondice.rules.core.score import armor, consequences, fallout, group, plan, teamwork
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
    prison_claims.RULES,
    powers.RULES,
    cohort_action.RULES,
    homebrew.RULES,
    consequences.RULES,
    fallout.RULES,
    armor.RULES,
    group.RULES,
    teamwork.RULES,
    information.RULES,
    plan.RULES,
    payoff.RULES,
    exposure.RULES,
    entanglements.RULES,
    troubles.RULES,
    prison.RULES,
    vice.RULES,
    healing.RULES,
    work.RULES,
    crafting.RULES,
    drawbacks.RULES,
    recipes.RULES,
    rituals.RULES,
    upkeep.RULES,
    course.RULES,
    faction_clocks.RULES,
    clock_kinds.RULES,
    evenings.RULES,
    handbook.RULES,
    prompts.RULES,
    rolling.RULES,
)
