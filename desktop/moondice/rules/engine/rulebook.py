"""The core and every known variant, merged in their declared order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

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
    """All the rules that the app knows, whichever of them a campaign has switched on.

    With `catalogue`, which loads every variant, `variants` are only those that most campaigns use.
    The others are then not loaded until they are listed or switched on.
    """

    def __init__(
        self,
        core: Sequence[Rules],
        variants: Sequence[VariantInfo] = (),
        packs: Callable[[], Sequence[Pack]] = tuple,
        catalogue: Callable[[], Sequence[VariantInfo]] | None = None,
    ) -> None:
        self.packs = packs  # the packs that ship with the app, read on first use
        self._core, self._catalogue = core, catalogue
        self._usual = {variant.id: variant for variant in variants}
        self._merged: dict[tuple[str, ...], Rules] = {}

    @cached_property
    def variants(self) -> dict[str, VariantInfo]:
        return {one.id: one for one in self._catalogue()} if self._catalogue else self._usual

    def in_force(self, switched_on: tuple[str, ...]) -> Rules:
        """The core merged with these variants, given by their ids."""
        if switched_on not in self._merged:
            known = self._usual if self._usual.keys() >= set(switched_on) else self.variants
            active = [variant for variant in known.values() if variant.id in switched_on]
            merged = Rules()
            for rules in (*self._core, *(part for variant in active for part in variant.rules)):
                merged.include(rules)
            self._merged[switched_on] = merged
        return self._merged[switched_on]
