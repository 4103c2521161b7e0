"""Every variant, in the order in which they apply."""

from moondice.rules.engine.rulebook import Variant
from moondice.rules.hacks import beast, house, quick_start, stack

VARIANTS: tuple[Variant, ...] = (
    quick_start.VARIANT,
    beast.VARIANT,
    *house.VARIANTS,
    *stack.VARIANTS,
)
