"""The parts of the published game, in the order in which they add to a point."""

from moondice.rules.core import action, effort, fortune, harm, perks, resistance, scenes, stress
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
    # These two tidy up after all the others, so they stay last.
    prompts.RULES,
    rolling.RULES,
)
