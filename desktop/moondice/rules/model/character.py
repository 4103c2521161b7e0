"""Player characters, and what their sheets hold."""

from typing import Annotated, Literal, Self

from pydantic import Field

from moondice.rules.frozen import Entity, Frozen, Id, Natural, NotEmpty, whole
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.model.perk import Perk

ArmorBox = Literal["armor", "heavy", "special"]
Load = Literal["light", "normal", "heavy"]
Standing = Literal["active", "away", "prison", "retired", "dead"]

Dots = Annotated[int, whole(0, 5)]
Role = Literal["friend", "rival", "contact", "healer"]

MOST_STASH = 40


class Harm(Frozen):
    """One injury, from level 1 (lesser) to level 4 (fatal)."""

    level: Annotated[int, whole(1, 4)]
    name: str = ""


class Item(Frozen):
    """A piece of gear on a character's sheet, carried or not."""

    name: NotEmpty
    load: Annotated[int, whole(0, 20)] = 1
    special: bool = False
    carried: bool = False
    kind: str = ""  # "weapons", "gear", "tools"...: upgrades apply to items by kind
    fine: bool = False
    armor: ArmorBox | None = None  # the armor box that carrying it gives
    uses: Annotated[int, whole(0, 12)] = 0
    used: Natural = 0
    # Only crafted items have these.
    quality: Natural | None = None
    drawbacks: tuple[str, ...] = ()


class Blanks(Frozen):
    """Lines that one playbook alone has, such as a vampire's strictures."""

    label: str
    count: Natural = 0  # how many there should be; 0 for any number
    options: tuple[str, ...] = ()
    filled: tuple[str, ...] = ()


class Tie(Frozen):
    """A link from a character or the crew to a person of the city."""

    npc: Id
    role: Role


class Character(Entity):
    """A player character's sheet."""

    name: str
    alias: str = ""
    player: str = ""
    playbook: str = ""
    look: str = ""
    heritage: str = ""
    background: str = ""
    notes: str = ""  # only the GM may read these
    player_notes: str = ""  # written by the character's player; the GM may read them too
    portrait: str = ""  # the key of a picture kept in the campaign file

    actions: dict[str, Dots] = Field(default_factory=dict)
    abilities: tuple[Perk, ...] = ()
    xp: dict[str, Natural] = Field(default_factory=dict)
    xp_trigger: str = ""

    stress: Natural = 0
    traumas: tuple[str, ...] = ()
    # A spirit's playbook renames stress and trauma, and has its own trauma conditions.
    stress_name: str = "stress"
    trauma_name: str = "trauma"
    conditions: tuple[str, ...] = ()
    blanks: Blanks | None = None
    harm: tuple[Harm, ...] = ()
    healing: Natural = 0
    armor_used: tuple[ArmorBox, ...] = ()
    vice: str = ""
    purveyor: str = ""
    vice_sated: bool = False

    load: Load | None = None
    items: tuple[Item, ...] = ()
    coin: Natural = 0
    coin_carried: Natural = 0
    stash: Annotated[int, whole(0, MOST_STASH)] = 0
    ties: tuple[Tie, ...] = ()

    standing: Standing = "active"
    present: bool = True
    out_of_scene: bool = False

    @property
    def perks(self) -> tuple[Perk, ...]:
        return self.abilities

    @property
    def lifestyle(self) -> int:
        """One level for each full ten of stash (CORE-COIN-2)."""
        return self.stash // 10

    def rating(self, trait: str) -> int:
        """An action's dots, or how many of an attribute's actions have any (CORE-ATT-2)."""
        if trait in ATTRIBUTES:
            return sum(self.rating(action) > 0 for action in ATTRIBUTES[trait])
        return self.actions.get(trait, 0)

    def without(self, gone: Id) -> Self:
        ties = tuple(tie for tie in self.ties if tie.npc != gone)
        return self if ties == self.ties else self.but(ties=ties)
