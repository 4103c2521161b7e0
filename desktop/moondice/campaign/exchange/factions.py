"""Factions as CSV, both ways."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count as count_from
from pathlib import Path
from typing import TypeVar

from moondice.campaign.exchange.spreadsheet import (
    Row,
    Spreadsheet,
    read_csv,
    row_mistake,
    write_csv,
)
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.core.crew.factions import hold_kinds, with_counted_hold, written_hold
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.model.campaign import Campaign, number_of
from moondice.rules.model.faction import Faction
from moondice.rules.words import NUMERALS, count, listed, signed

COLUMNS = ("name", "tier", "hold", "status", "notes", "known")
_HEADINGS = {column: column for column in COLUMNS} | {
    "faction": "name",
    "faction name": "name",
    "note": "notes",
    "players know": "known",
}
_TIERS = {word.lower(): tier for tier, one in enumerate(NUMERALS) for word in (one, str(tier))}
_STATUSES = {word: n for n in range(-3, 4) for word in (str(n), f"{n:+}")} | {"-0": 0}
_HOLDS = {"w": "weak", "weak": "weak", "s": "strong", "strong": "strong"}
_Values = dict[str, tuple[Mapping[str, str | int], str]]
_VALUES: _Values = {
    "tier": (_TIERS, "0 to 6, or I to VI"),
    "hold": (_HOLDS, "weak or strong"),
    "status": (_STATUSES, "−3 to +3"),
}
_MOST_HOLD = 999
_COUNTED_HOLDS = {str(n): n for n in range(_MOST_HOLD + 1)}

T = TypeVar("T")
Fields = dict[str, str | int]


def factions_csv(campaign: Campaign) -> bytes:
    game = Game(campaign, RULEBOOK)
    rows = (
        (one.name, one.tier, written_hold(game, one), one.status, one.notes, one.known)
        for one in campaign.factions.values()
    )
    return write_csv([COLUMNS, *rows])


def read_factions(path: Path) -> Spreadsheet:
    return read_csv(path, _HEADINGS, "name")


def doubts(sheet: Spreadsheet) -> str:
    """What is imported as it stands, but may not be what was meant."""
    found = []
    if ignored := [f"“{column[:30]}”" for column in sheet.ignored[:10]]:
        found.append(f"Left out, as factions have no such column: {listed(ignored)}.")
    bare = [str(row.number) for row in sheet.rows if sum(map(bool, row.cells.values())) == 1]
    if 0 < len(bare) < len(sheet.rows):
        rows = f"{'rows' if bare[1:] else 'row'} {listed(bare[:10])}"
        found.append(f"A name stands alone in {rows}. It counts as a faction, not a heading.")
    return " ".join(found)


@move_kind
def import_factions(draft: Draft, path: Path, sheet: Spreadsheet) -> None:
    """Update by name, and add the rest. An empty cell leaves its value as it is."""
    known = _by_name((one.name, one) for one in draft.campaign.factions.values())
    numbers = count_from(number_of(draft.new_id("faction")))
    changed: list[Faction] = []
    added, values = 0, _values(draft)
    for name, rows in _by_name((row.cells.get("name", ""), row) for row in sheet.rows).items():
        for old, fields in _matched(path, known.get(name, []), rows, values):
            hold = fields.pop("hold") if isinstance(fields.get("hold"), int) else None
            new = _updated(old, fields) if old else _new(f"faction-{next(numbers)}", fields)
            if isinstance(hold, int):
                new = with_counted_hold(draft, new, hold) or new
            if new != old:
                changed.append(new)
                added += old is None
                draft.say(_change(draft, old, new), new)
    if changed:
        # All at once: one by one, a long list would take time by the square of its length.
        draft.campaign = draft.campaign.replacing({one.id: one for one in changed})
        draft.touched |= dict.fromkeys(one.id for one in changed)
        counts = f"{count(added, 'new faction')}, {len(changed) - added} updated"
        # The file is the GM's own, and even the count would tell of a change to their notes.
        draft.name(f"From {path.name}: {counts}", secret=True)


def _values(game: Game) -> _Values:
    """What each column may hold in this campaign."""
    if hold_kinds(game):
        return _VALUES
    return {**_VALUES, "hold": ({**_HOLDS, **_COUNTED_HOLDS}, f"a number from 0 to {_MOST_HOLD}")}


def _by_name(named: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for name, one in named:
        groups[_same(name)].append(one)
    return groups


def _same(name: str) -> str:
    """Names match whatever their case, spacing and style of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _matched(
    path: Path, known: list[Faction], rows: list[Row], values: _Values
) -> list[tuple[Faction | None, Fields]]:
    given = [_fields(path, row, values) for row in rows]
    if len(given) == len(known):
        return list(zip(known, given, strict=True))
    name = given[0]["name"]
    if len(known) > 1:
        cause = f"the campaign has {len(known)} factions called “{name}”. Rename them apart"
        raise row_mistake(path, rows[0].number, cause)
    for row, fields in zip(rows, given, strict=True):
        if {**fields, "name": name} != given[0]:
            cause = f"“{name}” is also in row {rows[0].number}, with other values. Keep one"
            raise row_mistake(path, row.number, cause)
    return [(known[0] if known else None, given[0])]


def _fields(path: Path, row: Row, columns: _Values) -> Fields:
    fields: Fields = {column: cell for column, cell in row.cells.items() if cell}
    if "name" not in fields:
        raise row_mistake(path, row.number, "it has no name")
    if "\n" in row.cells["name"]:
        raise row_mistake(path, row.number, "the name runs over lines. Check its quotation marks")
    for column, (values, allowed) in columns.items():
        if cell := row.cells.get(column):
            word = "".join(_same(cell).removeprefix(column).split())
            word = re.sub(r"(?<=.)([.,]0*)?(e\+0+)?$", "", re.sub("[−–—‐‒]", "-", word))
            if word == "-":
                del fields[column]
            elif word in values:
                fields[column] = values[word]
            else:
                cause = f"the {column} is “{cell[:30]}”, and should be {allowed}"
                raise row_mistake(path, row.number, cause)
    return fields


def _new(id: str, fields: Fields) -> Faction:
    return Faction.from_data({"id": id, **fields})


def _updated(old: Faction, fields: Fields) -> Faction:
    """Cells are trimmed on reading, so text that differs only in outer spaces is kept as it is."""
    texts = {"notes": old.notes, "known": old.known}
    same = {key: text for key, text in texts.items() if fields.get(key) == text.strip()}
    return old.but(**{**fields, **same, "name": old.name})


def _change(game: Game, old: Faction | None, new: Faction) -> str:
    def shown(one: Faction) -> dict[str, str]:
        hold = str(written_hold(game, one))
        return {"Tier": NUMERALS[one.tier], "hold": hold, "status": signed(one.status)}

    now = shown(new)
    if old is None:
        return f"New: {new.name} ({', '.join(f'{key} {value}' for key, value in now.items())})"
    changes = [f"{key} {was} → {now[key]}" for key, was in shown(old).items() if was != now[key]]
    if old.notes != new.notes:
        changes.append("new notes")
    if old.known != new.known:
        changes.append("new words for the players")
    # Weak or strong changes nothing where hold is a number.
    return f"{new.name}: {listed(changes or ['hold stays at ' + now['hold']])}"
