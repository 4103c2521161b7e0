"""Factions and the people of the city."""

from typing import Annotated, Self

from moondice.rules.frozen import Entity, Id, whole
from moondice.rules.model.crew import Hold

WAR = -3


class Faction(Entity):
    """A power in the city, and its status with the crew."""

    name: str
    tier: Annotated[int, whole(0, 6)] = 0
    hold: Hold = "strong"
    status: Annotated[int, whole(WAR, 3)] = 0
    known: str = ""  # what players may know; the notes and the secrets are the GM's
    notes: str = ""
    secrets: str = ""
    hidden: bool = False  # from the players, until the crew meets the faction

    @property
    def is_secret(self) -> bool:
        return self.hidden


class Npc(Entity):
    """A person of the city, played by the GM."""

    name: str
    faction: Id | None = None
    quality: Annotated[int, whole(0, 6)] | None = None
    known: str = ""  # what players may know; the notes and the secrets are the GM's
    notes: str = ""
    secrets: str = ""
    hidden: bool = False  # from the players, until the crew meets this person
    portrait: str = ""  # the key of a picture kept in the campaign file

    @property
    def is_secret(self) -> bool:
        return self.hidden

    def without(self, gone: Id) -> Self:
        return self.but(faction=None) if self.faction == gone else self
