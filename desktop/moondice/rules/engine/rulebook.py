"""The core and every known variant, merged in their declared order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from moondice.rules.engine.points import Rules
from moondice.rules.model.pack import Pack


@dataclass(frozen=True)
class VariantInfo:
    """A variant as the rulebook lists it. `Variant` adds the conversions, which need a game."""

    id: str
    name: str
    summary: str
    group: str  # the heading that it is under in the settings
    rules: tuple[Rules, ...]
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    by_default: bool = False
    edition: bool = False  # chosen when a campaign is made, and never switched


class Rulebook:
    """All the rules that the app knows, whichever of them a campaign has switched on."""

    def __init__(
        self,
        core: Sequence[Rules],
        variants: Sequence[VariantInfo] = (),
        packs: Callable[[], Sequence[Pack]] = tuple,
    ) -> None:
        self.packs = packs  # the packs that ship with the app, read on first use
        self._core = core
        self.variants = {variant.id: variant for variant in variants}
        self._merged: dict[tuple[str, ...], Rules] = {}

    def in_force(self, switched_on: tuple[str, ...]) -> Rules:
        """The core merged with these variants, given by their ids."""
        if switched_on not in self._merged:
            merged = self._merged[switched_on] = Rules()
            active = [self.variants[id] for id in self.variants if id in switched_on]
            for rules in (*self._core, *(part for variant in active for part in variant.rules)):
                merged.include(rules)
        return self._merged[switched_on]
