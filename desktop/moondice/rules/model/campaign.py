"""The whole state of play, as one frozen value."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import Field

from moondice.rules.frozen import Entity, Frozen, Id
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.crew import CREW, Crew
from moondice.rules.model.faction import Faction, Npc
from moondice.rules.model.handout import Handout
from moondice.rules.model.ids import IDS, Ids
from moondice.rules.model.origins import ORIGINS, Origins
from moondice.rules.model.pack import Pack
from moondice.rules.model.page import Page
from moondice.rules.model.pending import LAST_ROLL, OPEN_ROLL, WAITING_ROLL, Pending, Prompt, Roll
from moondice.rules.model.recipe import Recipe
from moondice.rules.model.table import TABLE, Table

# An entity's id is its key in SINGLES, or its key in MANY and a number: "clock-3".
SINGLES: dict[str, type[Entity]] = {
    TABLE: Table,
    CREW: Crew,
    OPEN_ROLL: Roll,
    LAST_ROLL: Roll,
    IDS: Ids,
    ORIGINS: Origins,
}
MANY: dict[str, type[Entity]] = {
    "character": Character,
    "clock": Clock,
    "cohort": Cohort,
    "faction": Faction,
    "handout": Handout,
    "npc": Npc,
    "pack": Pack,
    "page": Page,
    "prompt": Prompt,
    "recipe": Recipe,
    WAITING_ROLL: Roll,
}


def kind_of(id: Id) -> str:
    return id.partition("-")[0]


def number_of(id: Id) -> int:
    return int(id.partition("-")[2] or 0)


def is_roll(id: Id) -> bool:
    return id == LAST_ROLL or kind_of(id) == WAITING_ROLL


def type_of(id: Id) -> type[Entity]:
    return SINGLES.get(id) or MANY[kind_of(id)]


class Campaign(Frozen):
    """Every sheet, clock, roll and prompt of one campaign at one moment."""

    table: Table = Field(default_factory=Table)
    crew: Crew = Field(default_factory=Crew)
    roll: Roll | None = None
    last: Roll | None = None
    origins: Origins | None = None
    characters: dict[Id, Character] = Field(default_factory=dict)
    clocks: dict[Id, Clock] = Field(default_factory=dict)
    cohorts: dict[Id, Cohort] = Field(default_factory=dict)
    factions: dict[Id, Faction] = Field(default_factory=dict)
    handouts: dict[Id, Handout] = Field(default_factory=dict)
    npcs: dict[Id, Npc] = Field(default_factory=dict)
    packs: dict[Id, Pack] = Field(default_factory=dict)
    pages: dict[Id, Page] = Field(default_factory=dict)
    prompts: dict[Id, Prompt] = Field(default_factory=dict)
    recipes: dict[Id, Recipe] = Field(default_factory=dict)
    # Rolls that wait for dice or a choice, and earlier results that still have offers.
    rolls: dict[Id, Roll] = Field(default_factory=dict)
    ids: Ids = Field(default_factory=Ids)

    def __eq__(self, other: object) -> bool:
        """Equal if every entity is, apart from the count of ids given, which undo leaves alone."""
        return isinstance(other, Campaign) and vars(self) == vars(other) | {IDS: self.ids}

    @classmethod
    def of(cls, entities: Iterable[Entity]) -> "Campaign":
        # Skip validation, as `replacing` does: building this model's validator would slow launch.
        return cls.model_construct().replacing({entity.id: entity for entity in entities})

    @property
    def waiting_rolls(self) -> list[Roll]:
        """The open rolls that were set aside, oldest first."""
        return [one for one in self.rolls.values() if one.result is None]

    @property
    def open_rolls(self) -> list[Roll]:
        """The roll being made, and then those that were set aside."""
        return [self.roll, *self.waiting_rolls] if self.roll else self.waiting_rolls

    @property
    def results(self) -> list[Roll]:
        """The earlier results that still have offers, and then the newest result."""
        return [one for one in (*self.rolls.values(), self.last) if one and one.result]

    def of_kind(self, kind: str) -> Mapping[Id, Entity]:
        entities: Mapping[Id, Entity] = getattr(self, kind + "s")
        return entities

    def get(self, id: Id) -> Entity | None:
        if id in SINGLES:
            single: Entity | None = getattr(self, id)
            return single
        return self.of_kind(kind_of(id)).get(id) if kind_of(id) in MANY else None

    def entities(self) -> Iterator[Entity]:
        yield from filter(None, map(self.get, SINGLES))
        for kind in MANY:
            yield from self.of_kind(kind).values()

    def pending(self) -> tuple[Pending, ...]:
        """Every roll, open or resolved, and every prompt."""
        return (*self.open_rolls, *self.results, *self.prompts.values())

    def replacing(self, changes: Mapping[Id, Entity | None]) -> "Campaign":
        """A copy with these entities put in, or taken out where the value is None."""
        update: dict[str, Any] = {id: changes[id] for id in changes if id in SINGLES}
        numbered = [id for id in changes if id not in SINGLES]
        for kind in set(map(kind_of, numbered)):
            old = self.of_kind(kind)
            entities = {**old, **{id: changes[id] for id in numbered if kind_of(id) == kind}}
            # Always in order of creation, so that undoing a deletion puts a sheet back in place.
            ids = entities if len(entities) == len(old) else sorted(entities, key=number_of)
            update[kind + "s"] = {id: entities[id] for id in ids if entities[id] is not None}
        # Unchecked, since each entity is valid already.
        return self.model_copy(update=update).having_given(changes)

    def having_given(self, ids: Iterable[Id]) -> "Campaign":
        """A copy that counts these ids as used, so that no new entity gets one of them."""
        highest = dict(self.ids.highest)
        for id in ids:
            if number_of(id) > highest.get(kind_of(id), 0):
                highest[kind_of(id)] = number_of(id)
        if highest == self.ids.highest:
            return self
        return self.model_copy(update={IDS: Ids(highest=highest)})
