"""What every Foundry record has, and how to tell the Blades system's from another game's."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, AliasPath, Field

from moondice.campaign.exchange.loose import Html, Line, Loose, Number, Plain, Several, Tick
from moondice.rules.model.actions import ACTIONS

ALTERNATE_SHEETS = "bitd-alternate-sheets"
_SYSTEMS = ("blades-in-the-dark", "bitd")
# An old record names no system. Other games use these types too, but not with these fields.
_TELLTALES = {
    "crew": {"lair", "hold", "heat", "wanted"},
    "npc": {"description_short", "associated_class"},
    "faction": {"goal_1", "hold"},
    "clock": {"type", "value"},
}
ACTORS = ("character", "crew", "npc", "factions", "clock")


def readable(name: str) -> str:
    """“(C) Mule” is Mule, and the localisation key “BITD.TraumaCold” is Cold."""
    if key := re.fullmatch(r"(?i)BITD\.(?:Trauma|GangType|Edges|Flaws|Harm)?(\w+)", name):
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key[1])
    return re.sub(r"^\(\w{1,3}\) ?(?=\S)", "", name)


Label = Annotated[Line, AfterValidator(readable)]


def at(*paths: str) -> AliasChoices:
    """For a field that is kept under the first of these dotted paths that the record has."""
    return AliasChoices(*(AliasPath(*path.split(".")) for path in paths))


class Change(Loose):
    """One field that an active effect alters."""

    key: Plain = ""
    value: Any = None


class Effect(Loose):
    """An active effect. The record stores the fields that it alters without the effect applied."""

    name: Line = Field(default="", validation_alias=at("name", "label"))
    origin: Plain = ""  # the item that brought it, if any
    disabled: Tick = False
    changes: Several[Change] = Field(default=(), validation_alias=at("changes", "system.changes"))

    @property
    def came_with_an_item(self) -> bool:
        return "Item." in self.origin or self.origin.startswith("Compendium.")


class Record(Loose):
    """An actor or an item. Its `body` is read by the model for its kind."""

    id: Plain = Field(default="", validation_alias=at("_id", "_stats.exportSource.uuid"))
    name: Line = ""
    type: Plain = ""
    img: Plain = ""
    body: dict[str, Any] = Field(default={}, validation_alias=at("system", "data"))
    items: Several["Record"] = ()
    effects: Several[Effect] = ()
    flags: dict[str, Any] = Field(default={})
    alternate: dict[str, Any] = Field(default={}, validation_alias=at(f"flags.{ALTERNATE_SHEETS}"))
    english: Line = Field(default="", validation_alias=at("flags.babele.originalName"))
    copy_of: Plain = Field(
        default="", validation_alias=at("flags.core.sourceId", "_stats.compendiumSource")
    )
    made_in: Plain = Field(
        default="",
        validation_alias=at(
            "flags.exportSource.system", "_stats.exportSource.systemId", "_stats.systemId"
        ),
    )

    @property
    def kind(self) -> str:
        """The type in lower case, without the emoji that Foundry puts before “clock”."""
        kind = self.type.casefold()
        return "clock" if kind.endswith(" clock") else kind

    @property
    def key(self) -> str:
        return key_of(self.id)

    @property
    def label(self) -> str:
        """An item's name as the packs would have it."""
        return readable(self.english or self.name) or f"Unnamed {self.kind.replace('_', ' ')}"

    def owned(self, kind: str) -> list["Record"]:
        return [one for one in self.items if one.kind == kind]

    def label_of(self, kind: str) -> str:
        return ", ".join(one.label for one in self.owned(kind))

    def changes(self) -> Iterator[Change]:
        for holder in (self, *self.items):
            for effect in holder.effects:
                yield from () if effect.disabled else effect.changes

    @property
    def names_another_system(self) -> bool:
        return bool(self.made_in) and not self.made_in.startswith(_SYSTEMS)

    @property
    def is_blades(self) -> bool:
        if self.names_another_system:
            return False
        if self.kind == "character":
            return self._skills() >= set(ACTIONS) or bool(self.made_in and self._skills())
        if self.kind == "factions":
            return all(one.is_blades for one in self.owned("faction"))
        telltales = _TELLTALES.get(self.kind, set())
        needed = 1 if self.kind in ("npc", "faction") else 2  # old records lack some fields
        return bool(telltales and self.made_in) or len(telltales & self.body.keys()) >= needed

    def _skills(self) -> set[str]:
        attributes = self.body.get("attributes")
        groups = attributes.values() if isinstance(attributes, dict) else ()
        skills = (one.get("skills") for one in groups if isinstance(one, dict))
        return {name for group in skills if isinstance(group, dict) for name in group}


def key_of(id: str) -> str:
    """An id may be given in full, as in “Actor.01tuhe2nn2BoeZbV”."""
    return f"foundry:{id.rpartition('.')[2]}" if id else ""


class ItemBody(Loose):
    """The body of an ability, an item or an upgrade."""

    description: Html = ""
    load: Number = None
    price: Number = None  # an upgrade's boxes


class Acquaintance(Loose):
    """Someone on a character's or the crew's list of people."""

    id: Plain = Field(default="", validation_alias=at("id", "_id"))
    name: Line = ""
    description_short: Html = ""
    standing: Plain = ""


class XpClock(Loose):
    """Xp under the Deep Cuts rules: some full clocks, and part of another."""

    value: Number = None
    number: Number = None
    size: Number = None

    @property
    def total(self) -> int:
        return (self.value or 0) + (self.number or 0) * (self.size or 6)
