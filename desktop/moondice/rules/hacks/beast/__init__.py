"""Moon dice and the Beast, after the hack “Bites in the Dark”."""

from moondice.rules.engine.rulebook import Variant
from moondice.rules.hacks.beast import curse, moon_dice, wedges
from moondice.rules.hacks.beast.state import ID

VARIANT = Variant(
    id=ID,
    name="Moon dice and the Beast",
    summary="A werewolf adds moon dice to every roll. Each one used brings the change nearer.",
    group="Moon dice",
    rules=(curse.RULES, moon_dice.RULES, wedges.RULES),
    by_default=True,
)
