"""The early Quick Start kit, as an edition. Whatever it leaves out follows the published game."""

from moondice.rules.engine.variant import Variant
from moondice.rules.variants.quick_start import (
    faction_play,
    hold,
    missions,
    reference,
    rising,
    scoundrels,
)
from moondice.rules.variants.quick_start.state import ID, NAME

_PARTS = (scoundrels, hold, rising, missions, faction_play, reference)

VARIANT = Variant(
    id=ID,
    name=NAME,
    summary="The game before it was published: eight stress, a Vice rating, and hold as a number.",
    group="Edition",
    rules=tuple(part.RULES for part in _PARTS),
    edition=True,
)
