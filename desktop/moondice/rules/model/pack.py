"""Content packs: playbooks, crew types, abilities, items, tables and starting situations."""

from typing import Annotated

from pydantic import ConfigDict, Field

from moondice.rules.frozen import Entity, Frozen, NotEmpty, Scalar, Whole, whole
from moondice.rules.model.character import Blanks, Dots, Item
from moondice.rules.model.clock import MOST_SEGMENTS
from moondice.rules.model.crew import Hold, Upgrade
from moondice.rules.model.perk import Perk


class Ability(Perk):
    """A special ability of a character or a crew, as a pack defines it."""

    # The playbooks or crew types that offer it, beside those that list it themselves.
    of: tuple[str, ...] = ()


class ClaimType(Perk):
    """A claim as a pack defines it. The crew's sheet holds a `Claim` made from it."""

    prison: bool = False
    borrows: bool = False  # it stands for a claim from another crew type's map


class Companion(Frozen):
    """An expert cohort that comes with a playbook."""

    name: NotEmpty
    type: NotEmpty


class Playbook(Frozen):
    """A type of character: its starting dots, abilities and items."""

    name: NotEmpty
    summary: str = ""
    actions: dict[str, Dots] = Field(default_factory=dict)
    xp_trigger: str = ""
    abilities: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    companion: Companion | None = None
    veteran: bool = True  # its characters may take abilities from other playbooks
    # The rest is for the spirits' playbooks: ghost, hull and vampire.
    starts_with: tuple[str, ...] = ()
    stress_name: str = "stress"
    trauma_name: str = "trauma"
    conditions: tuple[str, ...] = ()
    traumas: Annotated[int, whole(0, 8)] = 0
    vice: str = ""
    blanks: Blanks | None = None


class CrewType(Frozen):
    """A type of crew: its abilities, upgrades and claims map."""

    name: NotEmpty
    summary: str = ""
    like: str = ""  # another crew type, which supplies whatever this one leaves out
    xp_trigger: str = ""
    abilities: tuple[str, ...] = ()
    upgrades: tuple[str, ...] = ()
    starts_with: tuple[str, ...] = ()
    gangs: tuple[str, ...] = ()
    lines: tuple[NotEmpty, ...] = ()  # captions of lines that its sheet alone has
    map: tuple[tuple[str, ...], ...] = ()
    no_path: tuple[tuple[Whole, Whole], ...] = ()


class UpgradeType(Upgrade):
    """An upgrade as a pack defines it. The crew's sheet holds an `Upgrade` made from it."""

    general: bool = False  # every crew type offers it


class Row(Frozen):
    """One line of a table: the results that it covers, and what they give."""

    model_config = ConfigDict(coerce_numbers_to_str=True)  # a pack may say `roll = 4`

    roll: str  # "4", "1-3" or "critical"
    result: NotEmpty


class ResultTable(Frozen):
    """A table to roll on."""

    name: NotEmpty
    dice: Annotated[int, whole(0, 20)] = 1
    rows: tuple[Row, ...]


class Person(Frozen):
    """Someone whom a starting situation adds to the city."""

    name: NotEmpty
    known: str = ""
    notes: str = ""
    secrets: str = ""


class StartingProject(Frozen):
    """A clock that a starting faction is working on."""

    name: NotEmpty
    size: Annotated[int, whole(1, MOST_SEGMENTS)] = 8


class StartingFaction(Person):
    """A faction, as a starting situation has it."""

    tier: Annotated[int, whole(0, 6)] = 0
    hold: Hold = "strong"
    status: Annotated[int, whole(-3, 3)] = 0
    people: tuple[Person, ...] = ()
    clocks: tuple[StartingProject, ...] = ()
    hacks: dict[str, dict[str, Scalar]] = Field(default_factory=dict)


class Situation(Frozen):
    """An opening for a campaign: some factions, and what they are up to."""

    name: NotEmpty
    summary: str = ""
    question: str = ""
    factions: tuple[StartingFaction, ...] = ()


class Pack(Entity):
    """A file of game content. It ships with the app, or is imported into one campaign."""

    id: str = "pack-0"
    name: NotEmpty
    credit: str = ""
    variant: str = ""  # if set, the pack is in use only while this variant is on
    # New names for the abilities, upgrades and claims of earlier packs.
    renames: dict[str, str] = Field(default_factory=dict)
    playbooks: tuple[Playbook, ...] = ()
    abilities: tuple[Ability, ...] = ()
    items: tuple[Item, ...] = ()
    crews: tuple[CrewType, ...] = ()
    crew_abilities: tuple[Ability, ...] = ()
    upgrades: tuple[UpgradeType, ...] = ()
    claims: tuple[ClaimType, ...] = ()
    tables: tuple[ResultTable, ...] = ()
    situations: tuple[Situation, ...] = ()
    # Suggestions, by what they are for: "vices", "heritages", "given_names"...
    lists: dict[str, tuple[str, ...]] = Field(default_factory=dict)
