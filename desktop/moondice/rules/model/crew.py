"""The crew, with its upgrades and claims."""

from typing import Annotated, Literal, Self

from pydantic import Field

from moondice.rules.frozen import Entity, Id, Natural, Positive, Whole, whole
from moondice.rules.model.character import Tie
from moondice.rules.model.perk import Perk

Hold = Literal["weak", "strong"]

CREW = "crew"
HEAT_BOXES = 9
MOST_WANTED = 4
MOST_TIER = 6
MAP_COLUMNS = 5


def are_neighbours(one: int, other: int) -> bool:
    """Whether two squares of the claims map share a side."""
    (row, column), (row2, column2) = divmod(one - 1, MAP_COLUMNS), divmod(other - 1, MAP_COLUMNS)
    return abs(row - row2) + abs(column - column2) == 1


class Upgrade(Perk):
    """A crew upgrade. Each level takes `boxes` marks, and there are at most `times` levels."""

    boxes: Annotated[int, whole(1, 12)] = 1
    marked: Natural = 0

    @property
    def level(self) -> int:
        return min(self.marked // self.boxes, self.times)


class Claim(Perk):
    """A holding on the crew's claims map, or one won off the map or in prison."""

    square: Positive | None = None  # numbered by rows; None if off the map
    held: bool = False
    owner: Id | None = None  # the faction that has it while the crew does not
    lair: bool = False
    prison: bool = False


class Crew(Entity):
    """The crew's sheet. A campaign has exactly one."""

    id: Id = CREW
    name: str = "The crew"
    type: str = ""
    reputation: str = ""
    lair: str = ""
    hunting_grounds: str = ""
    preferred_operation: str = ""
    # Extra lines that this crew type's sheet has, by caption.
    lines: dict[str, str] = Field(default_factory=dict)
    notes: str = ""

    tier: Annotated[int, whole(0, 6)] = 0
    hold: Hold = "strong"
    rep: Natural = 0
    heat: Annotated[int, whole(0, HEAT_BOXES - 1)] = 0
    wanted: Annotated[int, whole(0, MOST_WANTED)] = 0
    coin: Natural = 0
    xp: Natural = 0
    xp_trigger: str = ""
    abilities: tuple[Perk, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()
    claims: tuple[Claim, ...] = ()
    no_path: tuple[tuple[Whole, Whole], ...] = ()  # neighbouring squares that do not connect
    ties: tuple[Tie, ...] = ()

    @property
    def lair_lost(self) -> bool:
        return any(claim.lair and not claim.held for claim in self.claims)

    @property
    def working_claims(self) -> tuple[Claim, ...]:
        """A lost lair suspends every claim (CORE-CREW-6)."""
        return () if self.lair_lost else tuple(claim for claim in self.claims if claim.held)

    @property
    def perks(self) -> tuple[Perk, ...]:
        """Everything of the crew's that gives a bonus just now."""
        upgrades = (upgrade for upgrade in self.upgrades for _ in range(upgrade.level))
        return (*self.abilities, *upgrades, *self.working_claims)

    def without(self, gone: Id) -> Self:
        ties = tuple(tie for tie in self.ties if tie.npc != gone)
        claims = tuple(one.but(owner=None) if one.owner == gone else one for one in self.claims)
        same = ties == self.ties and claims == self.claims
        return self if same else self.but(ties=ties, claims=claims)
