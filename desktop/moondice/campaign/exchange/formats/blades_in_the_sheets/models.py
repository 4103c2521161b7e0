"""The shape of a blades-in-the-sheets character. Version 1 has numbers where others have names."""

from typing import Any

from pydantic import AliasChoices, AliasPath, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_pascal

from moondice.campaign.exchange.loose import Loose, Number, Plain, Several


class Part(Loose):
    """Any part of the file. Its keys are in PascalCase."""

    model_config = ConfigDict(alias_generator=to_pascal)


class Choice(Part):
    """A heritage, background or vice, with the player's own words about it."""

    name: Plain = Field(
        default="", validation_alias=AliasChoices("Name", "Heritage", "Background", "Vice")
    )
    description: Plain = ""


class Dossier(Part):
    """Who the character is."""

    name: Plain = ""
    alias: Plain = ""
    look: Plain = ""
    notes: Plain = ""
    heritage: Choice = Field(default_factory=Choice)
    background: Choice = Field(default_factory=Choice)
    vice: Choice = Field(default_factory=Choice)


class Harms(Part):
    """Each level of harm, and the healing clock."""

    lesser: Several[Plain] = Field(
        default=(), validation_alias=AliasPath("BoundedLesserHarms", "Items")
    )
    moderate: Several[Plain] = Field(
        default=(), validation_alias=AliasPath("BoundedModerateHarms", "Items")
    )
    severe: Several[Plain] = Field(
        default=(), validation_alias=AliasPath("BoundedSevereHarms", "Items")
    )
    fatal: Several[Plain] = Field(
        default=(), validation_alias=AliasPath("BoundedFatalHarms", "Items")
    )
    healing: Number = Field(default=None, validation_alias=AliasPath("HealingClock", "Time"))
    rollover: Number = Field(default=None, validation_alias=AliasPath("HealingClock", "Rollover"))


class Monitor(Part):
    """Stress, trauma and harm."""

    stress: Number = Field(default=None, validation_alias=AliasPath("Stress", "CurrentStress"))
    traumas: tuple[Plain, ...] = Field(
        default=(), validation_alias=AliasPath("Trauma", "TraumaSet")
    )
    harm: Harms = Field(default_factory=Harms)


class Action(Part):
    """One action's dots."""

    rating: Number = None


class Attribute(Part):
    """An attribute's actions and xp."""

    actions_by_name: dict[str, Action] = Field(default={})
    xp: Number = Field(default=None, validation_alias=AliasPath("Experience", "Points"))

    @model_validator(mode="before")
    @classmethod
    def _gather_actions(cls, data: Any) -> Any:
        """Version 1 has no `ActionsByName`. A file upgraded from it has the xp inside that key."""
        if not isinstance(data, dict):
            return data
        inner = data.get("ActionsByName")
        actions = dict(inner if isinstance(inner, dict) else data)
        return {"Experience": actions.pop("Experience", None), **data, "ActionsByName": actions}


class Ability(Part):
    """A special ability that has been taken."""

    name: Plain = ""
    description: Plain = ""
    times_taken: Number = None


class Playbook(Part):
    """The playbook, its abilities and its xp."""

    name: Plain = Field(default="", validation_alias=AliasChoices("Name", "Option"))
    abilities_by_name: dict[str, Ability] = Field(default={})
    xp: Number = Field(default=None, validation_alias=AliasPath("Experience", "Points"))


class GearItem(Part):
    """An item and its load."""

    name: Plain = ""
    bulk: Number = None


class Loadout(Part):
    """The items on the sheet, those that are carried, and the load that was chosen."""

    available_gear_by_name: dict[str, GearItem] = Field(default={})
    loadout_by_name: dict[str, GearItem] = Field(default={})
    commitment: Plain = Field(default="", validation_alias=AliasPath("Commitment", "Commitment"))


class Friend(Part):
    """A line such as “Pell, a toll clerk”. Closeness is 0 if listed, 1 a rival, 2 a friend."""

    entry: Plain = ""
    closeness: Number = None


class Sheet(Part):
    """The whole file."""

    id: Plain = ""
    game_name: Plain = ""
    version: Number = None
    language: Plain = ""
    notebook: Plain = ""
    dossier: Dossier = Field(default_factory=Dossier)
    monitor: Monitor = Field(default_factory=Monitor)
    attributes: dict[str, Attribute] = Field(
        default={}, validation_alias=AliasChoices(AliasPath("Talent", "AttributesByName"), "Talent")
    )
    playbook: Playbook = Field(default_factory=Playbook)
    gear: Loadout = Field(default_factory=Loadout)
    coin: Number = Field(default=None, validation_alias=AliasPath("Fund", "Satchel", "Coins"))
    stash: Number = Field(default=None, validation_alias=AliasPath("Fund", "Stash", "Stash"))
    friends: Several[Friend] = Field(default=(), validation_alias=AliasPath("Rolodex", "Friends"))
    session: dict[str, Number] = Field(default={})  # xp triggers met, and not yet marked on a track
