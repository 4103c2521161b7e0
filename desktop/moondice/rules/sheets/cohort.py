"""Gangs and experts who work for the crew."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from moondice.rules.frozen import Entity

CohortKind = Literal["gang", "expert", "vehicle"]

GANG_TYPES = ("Adepts", "Rooks", "Rovers", "Skulks", "Thugs")
EDGES = ("Fearsome", "Independent", "Loyal", "Tenacious")
FLAWS = ("Principled", "Savage", "Unreliable", "Wild")
CONDITIONS = ("unharmed", "weakened", "impaired", "broken", "dead")
WEAKENED, IMPAIRED, BROKEN, DEAD = 1, 2, 3, 4


class Cohort(Entity):
    name: str
    kind: CohortKind = "gang"
    types: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    elite: bool = False  # in its own right, with no upgrade
    harm: int = Field(default=0, ge=0, le=DEAD)
    armor_used: NonNegativeInt = 0
    notes: str = ""
