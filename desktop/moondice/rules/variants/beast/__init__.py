"""Moon dice and the Beast, after “Bites in the Dark”."""

from moondice.rules.engine.variant import Variant
from moondice.rules.variants.beast import (
    amok,
    curse,
    fear,
    heat,
    moon_dice,
    on_screen,
    options,
    perils,
    reference,
    transformation,
    wedges,
)
from moondice.rules.variants.beast.state import ID, NAME

_PARTS = (
    curse,
    options,
    moon_dice,
    wedges,
    transformation,
    heat,
    amok,
    fear,
    on_screen,
    perils,
    reference,
)

VARIANT = Variant(
    id=ID,
    name=NAME,
    summary="A werewolf adds moon dice to every roll. Each one used brings the change nearer.",
    group="Moon dice",
    rules=tuple(part.RULES for part in _PARTS),
    by_default=True,
    switched_on=curse.switched_on,
    switching_off=curse.switching_off,
)
