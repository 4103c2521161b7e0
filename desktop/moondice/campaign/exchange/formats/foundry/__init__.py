"""Foundry's Blades in the Dark system: one exported record, or a `.db` file of many."""

from collections import Counter
from typing import Any

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.formats.foundry import character, crew
from moondice.campaign.exchange.formats.foundry.city import City, add_clock
from moondice.campaign.exchange.formats.foundry.records import ACTORS, ALTERNATE_SHEETS, Record
from moondice.campaign.exchange.found import Found
from moondice.campaign.exchange.loose import Subject
from moondice.campaign.exchange.names import some_of
from moondice.campaign.exchange.source import JsonFile
from moondice.rules.engine.game import Game
from moondice.rules.words import count

_DELETED = "$$deleted"
# The Compendium Folders module keeps each folder as a record of this name.
_FOLDER = "#[CF_tempEntity]"
_NOUNS = {"npc": "NPC", "factions": "faction tracker"}
_OWNS = {"character": character.OWNS, "crew": crew.OWNS, "factions": ("faction",)}
_OWN_FLAGS = ("core", "exportSource", "babele", "cf", "blades-in-the-dark", ALTERNATE_SHEETS)
_STOCK_PICTURES = ("icons/", "systems/")


def recognises(source: JsonFile) -> bool:
    return any(map(_is_record, source.records))


def _is_record(data: dict[str, Any]) -> bool:
    has_body = isinstance(data.get("system", data.get("data")), dict)
    if has_body and "name" in data and isinstance(data.get("type"), str):
        return True
    stamped = "_id" in data or "name" in data
    return stamped and bool(data.keys() & {_DELETED, "_stats", "flags"})


def read(source: JsonFile, game: Game) -> Found:
    found = Found()
    records = [
        Subject(found, str(data.get("name") or "A record")).parse(Record, data)
        for data in _current(source.records, found)
    ]
    ours = [one for one in records if one.is_blades]
    rest = [one for one in records if not one.is_blades]
    foreign = [one for one in rest if one.names_another_system or one.kind in ACTORS]
    # Other games store clocks in the same way, so clocks alone do not show that a file is Blades.
    if not ours or (foreign and all(one.kind == "clock" for one in ours)):
        raise CampaignError(f"{source.name} {_looks_like(foreign, rest)}.")
    if foreign:
        names = some_of([one.name for one in foreign])
        found.left_out(f"{names}: not of Foundry’s Blades in the Dark system.")
    if loose := [one for one in rest if not (one.names_another_system or one.kind in ACTORS)]:
        found.left_out(f"Records that are not an actor or a faction: {_kinds(loose)}.")
    ours = _with_one_crew(ours, found)
    _add_all(ours, found, game)
    _report_what_stays(ours, found)
    return found


def _current(lines: list[dict[str, Any]], found: Found) -> list[dict[str, Any]]:
    """A `.db` file is a log: a record's last line is its current state, or deletes it."""
    latest: dict[object, dict[str, Any]] = {}
    superseded = 0
    for place, line in enumerate(lines):
        if line.keys() & {"$$indexCreated", "$$indexRemoved"} or line.get("name") == _FOLDER:
            continue
        id = str(line["_id"]) if line.get("_id") else place
        if line.get(_DELETED):
            line = {"name": latest.get(id, {}).get("name"), _DELETED: True}
        else:
            superseded += id in latest
        latest[id] = line
    if deleted := [
        str(one["name"]) for one in latest.values() if one.get(_DELETED) and one["name"]
    ]:
        found.left_out(f"{some_of(deleted)}: deleted in Foundry.")
    if superseded:
        found.left_out(f"{count(superseded, 'earlier version')} of records that were saved again.")
    return [one for one in latest.values() if not one.get(_DELETED)]


def _kinds(records: list[Record]) -> str:
    kinds = Counter(one.kind for one in records)
    return some_of(
        [f"{n} of the type “{kind}”" if kind else f"{n} with no type" for kind, n in kinds.items()]
    )


def _looks_like(foreign: list[Record], rest: list[Record]) -> str:
    if not rest:
        return "looks like a Foundry file whose records have all been deleted"
    if systems := [f"“{one.made_in}”" for one in foreign if one.names_another_system]:
        return (
            f"looks like a Foundry file from the system {some_of(systems)}, and not from "
            "“blades-in-the-dark”"
        )
    if foreign:
        return f"looks like a Foundry file from another game (its records: {_kinds(rest)})"
    return (
        "looks like a Foundry file with no Blades in the Dark character, crew, NPC, faction or "
        f"clock in it (its records: {_kinds(rest)})"
    )


def _with_one_crew(records: list[Record], found: Found) -> list[Record]:
    """Of several crews, keep the one that most characters belong to, or else the fullest."""
    crews = [one for one in records if one.kind == "crew"]
    if len(crews) < 2:
        return records
    characters = (one for one in records if one.kind == "character")
    members = Counter(name for one in characters for name in character.crews_named_by(one))
    kept = max(crews, key=lambda one: (members[one.name], len(one.items)))
    found.left_out(
        f"{some_of([one.name for one in crews if one is not kept])}: a campaign has one crew, and "
        f"{kept.name} is taken to be it. For another, export that crew alone and import it."
    )
    return [one for one in records if one.kind != "crew" or one is kept]


def _add_all(records: list[Record], found: Found, game: Game) -> None:
    """Factions come first and then people, so that records which name them can find them."""

    def each(kind: str, among: list[Record]) -> list[tuple[Subject, Record]]:
        noun = _NOUNS.get(kind, kind)
        return [
            (Subject(found, one.name or f"Unnamed {noun}"), one)
            for one in among
            if one.kind == kind
        ]

    city = City(found)
    for subject, record in each("faction", records):
        city.add_faction(subject, record, tracked=False)
    for holder, tracker in each("factions", records):
        if not tracker.owned("faction"):
            holder.left_out("this tracker has no factions")
        for subject, record in each("faction", list(tracker.items)):
            city.add_faction(subject, record, tracked=True)
    for subject, record in each("npc", records):
        city.add_person(subject, record)
    for subject, record in each("crew", records):
        crew.add_crew(subject, record, city, game)
    for subject, record in each("character", records):
        character.add_character(subject, record, city, game)
    for subject, record in each("clock", records):
        add_clock(subject, record)


def _report_what_stays(records: list[Record], found: Found) -> None:
    for record in records:
        subject = Subject(found, record.name)
        if stray := [
            one.label for one in record.items if one.kind not in _OWNS.get(record.kind, ())
        ]:
            subject.left_out(f"the sheet has no place for {some_of(stray)}")
        by_hand = (one for one in record.effects if one.changes and not one.came_with_an_item)
        if effects := [one.name or "one with no name" for one in by_hand]:
            subject.left_out(f"Foundry’s active effects do not work here: {some_of(effects)}")
    pictured = [one for one in records if one.img and not one.img.startswith(_STOCK_PICTURES)]
    if pictured:
        names = some_of([one.name for one in pictured])
        found.left_out(f"The pictures of {names}: the file has only their paths.")
    if modules := [
        key for one in records for key in one.flags if one.flags[key] and key not in _OWN_FLAGS
    ]:
        found.left_out(f"What other Foundry modules keep in the file: {some_of(modules)}.")
