"""The early Quick Start kit, as an edition. Whatever it leaves out follows the published game."""

from moondice.rules.engine.rulebook import Variant
from moondice.rules.hacks.quick_start import faction_play, hold, reference, rising, scoundrels
from moondice.rules.hacks.quick_start.state import ID, NAME

VARIANT = Variant(
    id=ID,
    name=NAME,
    summary="The game before it was published: eight stress, a Vice rating, and hold as a number.",
    group="Edition",
    rules=(scoundrels.RULES, hold.RULES, rising.RULES, faction_play.RULES, reference.RULES),
    edition=True,
)
