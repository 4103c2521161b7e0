"""What a variant declares: its rules, its conversions and its state on the sheets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from moondice.rules.engine.game import Draft
from moondice.rules.engine.rulebook import VariantInfo
from moondice.rules.frozen import Entity, Frozen

State = TypeVar("State", bound=Frozen)
E = TypeVar("E", bound=Entity)


@dataclass(frozen=True)
class Variant(VariantInfo):
    """A change to the published rules, with any moves that convert the sheets to it and back.

    Each conversion runs while the variant is in force.
    """

    switched_on: Callable[[Draft], object] | None = None
    switching_off: Callable[[Draft], object] | None = None


def convert_sheets(draft: Draft, variant: VariantInfo, on: bool) -> None:
    """Run the variant's conversion for being switched on or off, if it has one."""
    if isinstance(variant, Variant):
        conversion = variant.switched_on if on else variant.switching_off
        if conversion:
            conversion(draft)


@dataclass(frozen=True)
class VariantState(Generic[State]):
    """Reads and writes a variant's own state on any entity, where it is stored under `hacks`."""

    id: str
    model: type[State]

    def get(self, entity: Entity) -> State | None:
        data = entity.hacks.get(self.id)
        return None if data is None else self.model.from_data(data)

    def of(self, entity: Entity) -> State:
        """The state, or its defaults if the entity has none yet."""
        return self.get(entity) or self.model()

    def set(self, entity: E, state: State | None) -> E:
        states = {id: data for id, data in entity.hacks.items() if id != self.id}
        if state is not None:
            states[self.id] = state.to_data()
        return entity.but(hacks=states)
