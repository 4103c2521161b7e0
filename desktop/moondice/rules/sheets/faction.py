"""Factions and the people of the city."""

from typing import Annotated, Self

from msgspec import Meta

from moondice.rules.frozen import Entity, Id
from moondice.rules.sheets.crew import Hold

WAR = -3


class Faction(Entity):
    name: str
    tier: Annotated[int, Meta(ge=0, le=6)] = 0
    hold: Hold = "strong"
    status: Annotated[int, Meta(ge=WAR, le=3)] = 0
    notes: str = ""
    secrets: str = ""


class Npc(Entity):
    name: str
    faction: Id | None = None
    quality: Annotated[int, Meta(ge=0, le=6)] | None = None
    notes: str = ""
    secrets: str = ""

    def without(self, gone: Id) -> Self:
        return self.but(faction=None) if self.faction == gone else self
