"""Gangs and experts who work for the crew."""

from typing import Annotated, Literal, Self

from moondice.rules.frozen import Entity, Id, Natural, whole

CohortKind = Literal["gang", "expert", "vehicle"]

GANG_TYPES = ("Adepts", "Rooks", "Rovers", "Skulks", "Thugs")
EDGES = ("Fearsome", "Independent", "Loyal", "Tenacious")
FLAWS = ("Principled", "Savage", "Unreliable", "Wild")
CONDITIONS = ("unharmed", "weakened", "impaired", "broken", "dead")
WEAKENED, IMPAIRED, BROKEN, DEAD = 1, 2, 3, 4


class Cohort(Entity):
    """A gang, an expert or a vehicle that serves the crew."""

    name: str
    kind: CohortKind = "gang"
    types: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    elite: bool = False  # marked by hand; an upgrade can also make a cohort elite
    harm: Annotated[int, whole(0, DEAD)] = 0
    armor_used: Natural = 0
    notes: str = ""
    owner: Id | None = None  # the character whose playbook comes with this cohort
    # The type chosen instead, when an ability would give the cohort a type that it already has.
    extra_type: str = ""

    def without(self, gone: Id) -> Self:
        return self.but(owner=None) if self.owner == gone else self
