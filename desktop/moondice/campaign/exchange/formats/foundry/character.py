"""A Foundry character, from the system's own sheet or from the alternate sheets."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from pydantic import Field

from moondice.campaign.exchange.formats.foundry.city import City
from moondice.campaign.exchange.formats.foundry.records import (
    ALTERNATE_SHEETS,
    Acquaintance,
    ItemBody,
    Label,
    Record,
    XpClock,
    at,
    key_of,
    readable,
)
from moondice.campaign.exchange.html_text import captioned
from moondice.campaign.exchange.loose import (
    Html,
    Line,
    Loose,
    Number,
    Plain,
    Several,
    Subject,
    Tick,
)
from moondice.campaign.exchange.names import some_of
from moondice.campaign.exchange.pack_entries import Taken, name_key
from moondice.campaign.exchange.scoundrel import Gear, Scoundrel, find_playbook, make_character
from moondice.rules.content import content
from moondice.rules.core.character.load import LOADS
from moondice.rules.core.character.stress import TRAUMAS
from moondice.rules.engine.game import Game
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES
from moondice.rules.model.character import ArmorBox, Harm, Load, Role
from moondice.rules.model.pack import Playbook
from moondice.rules.words import capital

OWNS = ("class", "heritage", "background", "vice", "ability", "item")
_HARM_LEVELS = {"light": 1, "medium": 2, "heavy": 3, "deadly": 4}
_ARMOR: tuple[ArmorBox, ...] = ("armor", "heavy", "special")
_TRAUMA_AT = {str(place): name for place, name in enumerate(TRAUMAS)}
_ROLES: dict[str, Role] = {"friend": "friend", "rival": "rival"}
# The alternate sheets count an ability's boxes under its id in the system's compendium.
_COMPENDIUM_IDS = {"Ghost Hunter": "4kNuvKoOQQzM5jLl"}


class Attribute(Loose):
    """An attribute's xp and its four actions."""

    exp: Number = None
    skills: dict[str, Number] = Field(default={})


class CrewLink(Loose):
    """The crew that a character belongs to."""

    name: Line = ""


class CharacterBody(Loose):
    """An actor of the type `character`."""

    derived: ClassVar = (
        *("name", "acquaintances_label", "experience_clues", "experience_max"),
        *("loadout", "load_level", "base_max_load", "max_load"),
    )

    alias: Line = ""
    pronouns: Line = ""
    look: Html = ""
    description: Html = ""
    notes: Html = ""
    # The system's sheet leaves these four empty, and keeps an item for each.
    playbook: Label = ""
    heritage: Label = ""
    background: Label = ""
    vice: Label = ""
    background_details: Line = Field(default="", alias="background-details")
    purveyor: Line = Field(default="", alias="vice-purveyor")
    crew: Several[CrewLink] = ()
    acquaintances: Several[Acquaintance] = ()

    attributes: dict[str, Attribute] = Field(default={})
    experience: Number = None
    exp_clock: XpClock | None = None
    edge: Number = None
    stress: Number = None
    traumas: Any = Field(default=None, validation_alias=at("trauma.list", "traumas"))
    harm: dict[str, dict[str, Line]] = Field(default={})
    healing_clock: Number = None
    old_healing_clock: Number = Field(default=None, alias="healing-clock")
    armor_uses: dict[str, Tick] = Field(default={}, alias="armor-uses")
    coins: Number = None
    coins_stashed: Number = None
    selected_load_level: Label = ""


class Equipped(Loose):
    """An item that is ticked on an alternate sheet. The actor need not own it."""

    id: Plain = ""
    name: Label = ""
    load: Number = None


class CharacterFlags(Loose):
    """What the alternate sheets keep about a character."""

    equipped: Several[Equipped] = Field(default=(), alias="equipped-items")
    times_taken: dict[str, Number] = Field(default={}, alias="multiAbilityProgress")
    vice_purveyor: Line = ""
    background_details: Line = ""
    heritage_details: Line = ""
    pronouns: Line = ""
    notes: Html = ""


def crews_named_by(record: Record) -> list[str]:
    return [one.name for one in CharacterBody.model_validate(record.body).crew if one.name]


def add_character(subject: Subject, record: Record, city: City, game: Game) -> None:
    body = subject.parse_sheet(CharacterBody, record.body)
    flags = subject.parse_sheet(CharacterFlags, record.alternate)
    subject.notes += [body.description, body.notes, flags.notes]
    if body.exp_clock and body.exp_clock.total:
        subject.noted("Xp on the Deep Cuts clocks", body.exp_clock.total)
    if body.edge:
        subject.noted("Edge", body.edge)
    playbook = record.label_of("class") or body.playbook
    abilities = _abilities(subject, record, flags)
    pronouns = captioned("Pronouns", flags.pronouns or body.pronouns)
    tracks = {one: body.attributes[one].exp for one in ATTRIBUTES if one in body.attributes}
    scoundrel = Scoundrel(
        playbook=playbook,
        alias=body.alias,
        look="; ".join(filter(None, (body.look, pronouns))),
        heritage=(_typed_or_owned(record, "heritage", body.heritage), flags.heritage_details),
        background=(
            _typed_or_owned(record, "background", body.background),
            flags.background_details or body.background_details,
        ),
        vice=(_typed_or_owned(record, "vice", body.vice), flags.vice_purveyor or body.purveyor),
        actions=_actions(subject, record, body),
        xp={"playbook": body.experience, **tracks},
        abilities=abilities,
        stress=body.stress,
        traumas=_traumas(subject, body.traumas, find_playbook(content(game), playbook)),
        harm=[
            Harm(level=level, name=name)
            for row, level in _HARM_LEVELS.items()
            for _, name in sorted(body.harm.get(row, {}).items())
            if name
        ],
        healing=_healing(subject, body, abilities),
        armor_used=[box for box in _ARMOR if body.armor_uses.get(box)],
        load=_load(subject, body.selected_load_level),
        gear=_gear(subject, record, flags),
        coin=body.coins,
        stash=body.coins_stashed,
        ties=city.ties(body.acquaintances, lambda standing: _ROLES.get(standing, "contact")),
    )
    subject.found.add(make_character(subject, game, scoundrel), record.key)


def _typed_or_owned(record: Record, kind: str, typed: str) -> str:
    """The typed text, unless it is empty or only the box's caption; else the owned item's name."""
    return typed if typed.casefold() not in ("", kind) else record.label_of(kind)


def _actions(subject: Subject, record: Record, body: CharacterBody) -> dict[str, int | None]:
    dots = {name: one for group in body.attributes.values() for name, one in group.skills.items()}
    # A playbook's active effect can set a minimum rating, which overrides the stored one.
    for change in record.changes():
        least = re.search(r"skills\.(\w+)\.min$", change.key)
        if least and re.fullmatch("[1-4]", str(change.value)):
            dots[least[1]] = max(dots.get(least[1]) or 0, int(change.value))
    for name, rating in dots.items():
        if rating and name not in ACTIONS:
            subject.noted(capital(name), rating)
    return {name: dots.get(name) for name in ACTIONS}


def _abilities(subject: Subject, record: Record, flags: CharacterFlags) -> list[Taken]:
    counts = {key_of(id): times for id, times in flags.times_taken.items() if times}
    taken = []
    for one in record.owned("ability"):
        ids = (one.id, one.copy_of, one.name, one.label, _COMPENDIUM_IDS.get(one.label, ""))
        times = max(counts.pop(key_of(id), 1) for id in ids)
        description = subject.parse(ItemBody, one.body).description
        taken.append(Taken(one.label, description, subject.within(one.label, times, 12, 1)))
    if any(times > 1 for times in counts.values()):
        subject.left_out("an ability is marked more than once, but the file does not say which")
    return taken


def _marked(traumas: object) -> Iterator[str]:
    """The marked traumas, stored as names, as ticks in the sheet's order, or as ticks by name."""
    if isinstance(traumas, str):
        traumas = [traumas]
    if isinstance(traumas, list):
        traumas = {str(place): one for place, one in enumerate(traumas)}
    marks: dict[str, object] = traumas if isinstance(traumas, dict) else {}
    for key, value in marks.items():
        if isinstance(value, dict):  # Foundry splits a key such as “BITD.TraumaCold” at its dot.
            yield from _marked({f"{key}.{inner}": one for inner, one in value.items()})
        elif value and value not in ("0", "false"):
            named = key.isdigit() and isinstance(value, str) and value not in ("1", "true", "on")
            yield capital(readable(str(value) if named else _TRAUMA_AT.get(key, key)))


def _traumas(subject: Subject, stored: object, book: Playbook | None) -> list[str]:
    traumas = list(_marked(stored))
    if book is None or book.trauma_name == "trauma":
        return traumas
    # The system's sheet shows a spirit's conditions, but saves the trauma at the same position.
    own = dict(zip(TRAUMAS, book.conditions, strict=False))
    if swaps := [f"{one} as {own[one]}" for one in traumas if one in own]:
        subject.guessed(f"a {book.name}’s conditions are read by their places: {some_of(swaps)}")
    return [own.get(one, one) for one in traumas]


def _healing(subject: Subject, body: CharacterBody, abilities: list[Taken]) -> int | None:
    new, old = body.healing_clock, body.old_healing_clock
    if new and old and new != old:
        subject.guessed(
            f"the file has healing clocks at {old} and {new}; the newer, {new}, is used"
        )
    filled = new or old
    if filled and any(name_key(one.name) == name_key("Vigorous") for one in abilities):
        subject.guessed(f"healing {filled} is taken to count the segment that Vigorous fills")
        return filled - 1
    return filled


def _load(subject: Subject, name: str) -> Load | None:
    load = next((one for one in LOADS if one == name.casefold()), None)
    if name and not load:
        subject.left_out(f"the load “{name}” is not light, normal or heavy, so none is chosen")
    return load


def _gear(subject: Subject, record: Record, flags: CharacterFlags) -> list[Gear]:
    """On the system's sheet every item is carried; on an alternate sheet, only the ticked ones."""
    # Clearing the load removes `equipped-items`, so look for any flag of the alternate sheets.
    carries_all = ALTERNATE_SHEETS not in record.flags
    if record.owned("item") and not (carries_all or flags.equipped):
        subject.guessed("no item is ticked on the alternate sheet, so none is carried")
    ticked, gear = list(flags.equipped), []
    for one in record.owned("item"):
        entry, names = subject.parse(ItemBody, one.body), (one.label, readable(one.name))
        ticks = [tick for tick in ticked if tick.id and tick.id == one.id]
        ticks = ticks or [tick for tick in ticked if tick.name in names]
        if ticks:
            ticked.remove(ticks[0])
        gear.append(Gear(one.label, entry.load, carries_all or bool(ticks), entry.description))
    return [*gear, *(Gear(one.name or "Unnamed item", one.load, True) for one in ticked)]
