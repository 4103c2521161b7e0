"""Foundry's factions, people and clocks."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from moondice.campaign.exchange.formats.foundry.records import Acquaintance, Record, key_of
from moondice.campaign.exchange.found import Found
from moondice.campaign.exchange.html_text import captioned, paragraphs
from moondice.campaign.exchange.loose import Html, Line, Loose, Number, Plain, Subject
from moondice.rules.frozen import Id
from moondice.rules.model.character import Role, Tie
from moondice.rules.model.clock import MOST_SEGMENTS, Clock
from moondice.rules.model.crew import MOST_TIER
from moondice.rules.model.faction import Faction, Npc
from moondice.rules.words import NUMERALS, capital

_NEUTRAL = 4  # status is stored as 1 to 7
_USUAL_SIZE = 4
_HOLDS = {"1": "weak", "2": "strong", "weak": "weak", "strong": "strong"}
_SECRETS = ("situation", "turf", "assets", "quirks", "notables", "allies", "enemies", "notes")


class FactionBody(Loose):
    """An item of the type `faction`, in a tracker or a compendium."""

    derived: ClassVar = ("compendium_id", "logic", "goal_clock")

    description: Html = ""
    type: Line = ""
    tier: Number = None
    hold: Plain = ""
    status: Number = None
    goal_1: Line = ""
    goal_1_clock_max: Number = None
    goal_1_clock_value: Number = None
    goal_2: Line = ""
    goal_2_clock_max: Number = None
    goal_2_clock_value: Number = None
    situation: Html = ""
    turf: Html = ""
    assets: Html = ""
    quirks: Html = ""
    notables: Html = ""
    allies: Html = ""
    enemies: Html = ""
    notes: Html = ""


class NpcBody(Loose):
    """An actor of the type `npc`."""

    derived: ClassVar = ("name", "associated_class_id", "associated_crew_type_id")

    description_short: Html = ""
    description: Html = ""
    notes: Html = ""
    associated_class: Line = ""
    associated_crew_type: Line = ""
    associated_faction: Line = ""


class ClockBody(Loose):
    """An actor of the type `🕛 clock`."""

    derived: ClassVar = ("name", "color", "theme")

    type: Number = None  # the number of segments
    value: Number = None


def given(**fields: object) -> dict[str, Any]:
    """A field that the file leaves empty must not wipe what the campaign has."""
    return {name: value for name, value in fields.items() if value not in ("", None)}


class City:
    """The factions and people of one file, so that each is added once however often it is named."""

    def __init__(self, found: Found) -> None:
        self._found = found
        self._factions: dict[str, Id] = {}  # by key, and by name in lower case
        self._people: dict[str, Id] = {}

    def add_faction(self, subject: Subject, record: Record, tracked: bool) -> None:
        data = dict(record.body)
        if (numeral := str(data.get("tier")).strip().upper()) in NUMERALS:
            data["tier"] = NUMERALS.index(numeral)
        body = subject.parse_sheet(FactionBody, data)
        hold = _HOLDS.get(body.hold.casefold())
        if body.hold and not hold:
            subject.left_out(f"hold “{body.hold}” is neither weak nor strong")
        status = None
        if body.status == 0:
            subject.noted("Status", "marked with a skull")
        # Outside a tracker, neutral is only the template's default, and says nothing of this crew.
        elif body.status is not None and (tracked or body.status != _NEUTRAL):
            status = subject.within("status", body.status - _NEUTRAL, 3, -3)
        fields = given(
            tier=None if body.tier is None else subject.within("Tier", body.tier, MOST_TIER),
            hold=hold,
            status=status,
            notes=paragraphs(body.description, captioned("Type", body.type), *subject.notes),
            secrets=paragraphs(*(captioned(capital(one), getattr(body, one)) for one in _SECRETS)),
        )
        id = self._found.new_id("faction")
        self._found.add(Faction(id=id, name=subject.name, **fields), record.key)
        self._factions |= {record.key: id, subject.name.casefold(): id}
        goals = (
            (body.goal_1, body.goal_1_clock_max, body.goal_1_clock_value),
            (body.goal_2, body.goal_2_clock_max, body.goal_2_clock_value),
        )
        for number, (goal, size, filled) in enumerate(goals, 1):
            if goal or filled:
                _add_clock(
                    subject, goal or f"Goal {number}", size, filled, kind="faction", owner=id
                )

    def add_person(self, subject: Subject, record: Record) -> None:
        body = subject.parse_sheet(NpcBody, record.body)
        known_to = ", ".join(filter(None, (body.associated_class, body.associated_crew_type)))
        fields = given(
            faction=body.associated_faction and self._faction_named(body.associated_faction),
            notes=paragraphs(
                body.description_short, body.description, captioned("Known to", known_to)
            ),
            secrets=body.notes,
        )
        id = self._found.new_id("npc")
        self._found.add(Npc(id=id, name=subject.name, **fields), record.key)
        self._people |= {record.key: id, subject.name.casefold(): id}

    def _faction_named(self, name: str) -> Id:
        id = self._factions.get(key_of(name)) or self._factions.get(name.casefold())
        if id is None:
            id = self._factions[name.casefold()] = self._found.new_id("faction")
            self._found.add(Faction(id=id, name=name))
        return id

    def ties(
        self, people: Iterable[Acquaintance], role_of: Callable[[str], Role]
    ) -> tuple[Tie, ...]:
        roles = {self._person(one): role_of(one.standing.casefold()) for one in people if one.name}
        return tuple(Tie(npc=id, role=role) for id, role in roles.items())

    def _person(self, one: Acquaintance) -> Id:
        key, name = key_of(one.id), one.name.casefold()
        id = self._people.get(key or name) or self._people.get(name)
        if id is None:
            id = self._people[key or name] = self._found.new_id("npc")
            # Empty `gives`, so that this one line never replaces the campaign's notes on them.
            self._found.add(Npc(id=id, name=one.name, notes=one.description_short), key, gives=())
        return id


def add_clock(subject: Subject, record: Record) -> None:
    body = subject.parse_sheet(ClockBody, record.body)
    _add_clock(subject, subject.name, body.type, body.value or 0, record.key)


def _add_clock(
    subject: Subject, name: str, size: int | None, filled: int | None, key: str = "", **more: Any
) -> None:
    if not size:
        subject.guessed(f"the clock “{name}” has no size, and is given {_USUAL_SIZE} segments")
    size = subject.within("a clock of", size or _USUAL_SIZE, MOST_SEGMENTS, 1)
    if filled is not None:
        more["filled"] = subject.within(f"“{name}” at", filled, size)
    id = subject.found.new_id("clock")
    clock = Clock(id=id, name=name, size=size, visibility="hidden", **more)
    subject.found.add(clock, key, gives=("size", "filled") if "filled" in more else ("size",))
