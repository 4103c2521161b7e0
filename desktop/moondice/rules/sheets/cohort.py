"""Gangs and experts who work for the crew."""

from typing import Annotated, Literal

from msgspec import Meta

from moondice.rules.frozen import Entity, Natural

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
    harm: Annotated[int, Meta(ge=0, le=DEAD)] = 0
    armor_used: Natural = 0
    notes: str = ""
