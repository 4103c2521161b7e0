"""Factions and the people of the city."""

from typing import Self

from pydantic import Field

from moondice.rules.frozen import Entity, Id
from moondice.rules.sheets.crew import Hold

WAR = -3


class Faction(Entity):
    name: str
    tier: int = Field(default=0, ge=0, le=6)
    hold: Hold = "strong"
    status: int = Field(default=0, ge=WAR, le=3)
    notes: str = ""
    secrets: str = ""


class Npc(Entity):
    name: str
    faction: Id | None = None
    quality: int | None = Field(default=None, ge=0, le=6)
    notes: str = ""
    secrets: str = ""

    def without(self, gone: Id) -> Self:
        return self.but(faction=None) if self.faction == gone else self
