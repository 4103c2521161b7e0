"""The core and every known variant, merged in their declared order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from moondice.rules.engine.points import Rules
from moondice.rules.frozen import Entity, Frozen
from moondice.rules.model.pack import Pack

if TYPE_CHECKING:
    from moondice.rules.engine.game import Draft

State = TypeVar("State", bound=Frozen)
E = TypeVar("E", bound=Entity)


@dataclass(frozen=True)
class Variant:
    id: str
    name: str
    summary: str
    group: str
    rules: tuple[Rules, ...]
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    by_default: bool = False
    edition: bool = False  # chosen when a campaign is made, and never switched
    # Conversions. Each runs while the variant is in force.
    switched_on: Callable[["Draft"], None] | None = None
    switching_off: Callable[["Draft"], None] | None = None


class Rulebook:
    def __init__(
        self,
        core: Sequence[Rules],
        variants: Sequence[Variant] = (),
        packs: Callable[[], Sequence[Pack]] = tuple,
    ) -> None:
        self.packs = packs  # those that ship with the app, read on first use
        self._core = core
        self.variants = {variant.id: variant for variant in variants}
        self._merged: dict[tuple[str, ...], Rules] = {}

    def in_force(self, switched_on: tuple[str, ...]) -> Rules:
        if switched_on not in self._merged:
            merged = self._merged[switched_on] = Rules()
            active = [self.variants[id] for id in self.variants if id in switched_on]
            for rules in (*self._core, *(part for variant in active for part in variant.rules)):
                merged.include(rules)
        return self._merged[switched_on]


@dataclass(frozen=True)
class VariantState(Generic[State]):
    """A variant's typed state on any entity."""

    id: str
    model: type[State]

    def get(self, entity: Entity) -> State | None:
        data = entity.hacks.get(self.id)
        return None if data is None else self.model.from_data(data)

    def of(self, entity: Entity) -> State:
        """The state, or its defaults if the entity has none yet."""
        return self.get(entity) or self.model()

    def set(self, entity: E, state: State | None) -> E:
        hacks = {id: data for id, data in entity.hacks.items() if id != self.id}
        if state is not None:
            hacks[self.id] = state.to_data()
        return entity.but(hacks=hacks)
