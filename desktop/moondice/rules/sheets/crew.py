"""The crew's sheet."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from moondice.rules.frozen import Entity, Id
from moondice.rules.sheets.perk import Perk

Hold = Literal["weak", "strong"]

CREW = "crew"
HEAT_BOXES = 9
MOST_WANTED = 4


class Crew(Entity):
    id: Id = CREW
    name: str = "The crew"
    type: str = ""
    reputation: str = ""
    lair: str = ""
    hunting_grounds: str = ""
    notes: str = ""

    tier: int = Field(default=0, ge=0, le=6)
    hold: Hold = "strong"
    rep: NonNegativeInt = 0
    heat: int = Field(default=0, ge=0, lt=HEAT_BOXES)
    wanted: int = Field(default=0, ge=0, le=MOST_WANTED)
    coin: NonNegativeInt = 0
    xp: NonNegativeInt = 0
    xp_trigger: str = ""
    abilities: tuple[Perk, ...] = ()

    @property
    def perks(self) -> tuple[Perk, ...]:
        """Everything of the crew's that gives a bonus just now."""
        return self.abilities
