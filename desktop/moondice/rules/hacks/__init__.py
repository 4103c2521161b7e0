"""Every variant, in the order in which they apply."""

from moondice.rules.engine.rulebook import Variant

VARIANTS: tuple[Variant, ...] = ()
