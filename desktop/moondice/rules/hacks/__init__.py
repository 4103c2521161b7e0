"""Every variant, in the order in which they apply."""

from moondice.rules.engine.rulebook import Variant
from moondice.rules.hacks import beast, quick_start

VARIANTS: tuple[Variant, ...] = (quick_start.VARIANT, beast.VARIANT)
