"""What the rows of a spreadsheet mean: factions, people, or nothing that can be imported."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from moondice.campaign.errors import CampaignError, Unrecognised
from moondice.campaign.exchange import limits
from moondice.campaign.exchange.found import Found
from moondice.campaign.exchange.names import loose_key, quoted, some_of, strict_key
from moondice.campaign.exchange.spreadsheets.grids import Grid, GridRow, as_typed
from moondice.campaign.exchange.spreadsheets.tables import (
    NAMING,
    GridTable,
    find_tables,
    given_twice,
)
from moondice.campaign.exchange.spreadsheets.values import HOLDS, choices, says_nothing, value_of
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.model.faction import Faction, Npc

Kind = Literal["faction", "npc"]

NO_HEADER = "no header row with a “name” column. Start it with: name,tier,hold,status,notes"
_TEXTS = ("name", "notes", "known", "secrets")
_FIELDS = {"faction": (*_TEXTS, "tier", "hold", "status"), "npc": (*_TEXTS, "quality", "faction")}
_PLURAL = {"faction": "factions", "npc": "people"}
_TOTAL = re.compile(r"((grand |sub-? ?)?totals?|sum|average|count)( factions)?:?( \(?\d+\)?)?")
_SECTION = re.compile(r"underworld|institutions|labou?r (and|&) trade|fringe|citizenry|(#|//) .*")
_RULE = re.compile(r"[-=:_+ ]{3,}")
_MOST_STRANGE_COLUMNS = 2


@dataclass(frozen=True)
class _Entry:
    """One row that gives a faction or a person."""

    kind: Kind
    where: str
    fields: dict[str, Any]
    details: dict[str, str]  # further lines for the notes, by heading


def read_spreadsheet(name: str, grids: list[Grid], game: Game) -> Found:
    reader = _Reader(name, game)
    sheets = [(grid, *find_tables(grid)) for grid in grids if grid.rows]
    plain = any(_plain_kind(table, grid.title) for grid, _, tables in sheets for table in tables)
    for grid, above, tables in sheets:
        reader.read(grid, above, tables, guess=not plain or len(sheets) == 1)
    if not reader.tables_read:
        headers = [table.header for _, _, tables in sheets for table in tables]
        if not headers:
            raise Unrecognised(f"{name} has {NO_HEADER}.")
        headings = some_of(map(quoted, filter(None, headers[0].cells)))
        raise Unrecognised(f"{name} looks like a table of something else. It has {headings}.")
    return reader.finish()


def _plain_kind(table: GridTable, title: str) -> Kind | None:
    """What a table lists, if its columns or its title say."""
    naming = [one for one in table.columns if one in NAMING]
    has = set(table.columns)
    if "hold" in has or ("tier" in has and naming[0] == "faction"):
        return "faction"
    if naming[0] == "person" or ("faction" in has and len(naming) > 1):
        # “Faction, NPCs, Status” lists factions, and “Faction, Name, Role” lists people.
        return "faction" if naming[0] == "faction" and "name" not in has else "npc"
    if re.search(r"npc|people|contacts", title.casefold()) and "faction" not in title.casefold():
        return "npc"
    if not has & {"tier", "faction"} and has & {"role", "quality"}:
        return None if {"playbook", "stress"} & set(map(strict_key, table.header.cells)) else "npc"
    return "faction" if has & {"tier", "faction"} or "faction" in title.casefold() else None


class _Reader:
    """Gathers the entries of one file's tables, and says what it passes over."""

    def __init__(self, name: str, game: Game) -> None:
        self._name, self._choices = name, choices(game)
        self._found = Found()
        self._entries: list[_Entry] = []
        self._known: dict[tuple[str, str], list[Faction | Npc]] = defaultdict(list)
        for one in game.campaign.factions.values():
            self._known["faction", loose_key(one.name)].append(one)
        for npc in game.campaign.npcs.values():
            self._known["npc", loose_key(npc.name)].append(npc)
        self._sheet = ""
        self._empty: list[str] = []
        self.tables_read = 0

    def read(self, grid: Grid, above: list[GridRow], tables: list[GridTable], guess: bool) -> None:
        """With `guess`, a table is read even if nothing says plainly what it lists."""
        self._sheet = f"sheet {quoted(grid.title)}, " if grid.title else ""
        if sum(len(table.rows) for table in tables) > limits.MOST_ROWS:
            raise limits.too_long(self._name)
        kinds = [
            _plain_kind(table, grid.title) or (self._likely_kind(table) if guess else None)
            for table in tables
        ]
        if not any(kinds):
            self._found.left_out(
                f"The sheet {quoted(grid.title)} has no header of factions or people."
            )
            return
        self._leave_out(above, "above the header")
        for table, kind in zip(tables, kinds, strict=True):
            if kind:
                self._read_table(table, kind, grid.delimiter)
            else:
                self._leave_out([table.header, *table.rows], "in a table of something else")

    def finish(self) -> Found:
        if self._empty:
            marks = some_of(map(quoted, self._empty))
            self._found.guessed(f"A cell of only {marks} is taken as empty, and changes nothing.")
        entries = self._without_repeats()
        factions: dict[str, Id] = {}
        for entry in sorted(entries, key=lambda one: one.kind):
            self._add(entry, factions)
        return self._found

    def _likely_kind(self, table: GridTable) -> Kind | None:
        strange = [c for c, one in zip(table.header.cells, table.columns, strict=True) if not one]
        if kind := _plain_kind(table, self._name):
            return kind
        if "status" not in table.columns and len([*filter(None, strange)]) > _MOST_STRANGE_COLUMNS:
            return None
        at = table.columns.index("name")
        names = [loose_key(cell) for row in table.rows for cell in row.cells[at : at + 1]]
        known = Counter(kind for name in names for kind in _PLURAL if self._known.get((kind, name)))
        kind = "npc" if known["npc"] > known["faction"] else "faction"
        if not known and "status" not in table.columns:
            cure = "If they are people, head the names “Person”."
            self._found.guessed(f"The rows are taken to be factions. {cure}")
        return kind

    def _read_table(self, table: GridTable, kind: Kind, delimiter: str) -> None:
        self.tables_read += 1
        if twice := given_twice(table):
            raise self._mistake(table.header, f"two columns give the {twice}. Remove one")
        columns = self._columns(table, kind)
        rows = self._rows_of_values(table, columns.index("name"))
        for row in rows:
            self._check_quotes(row, len(columns), delimiter)
            self._entries.append(self._entry(table.header, columns, row, kind))
        used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
        unread = [table.header.cells[at] for at in sorted(used) if not columns[at]]
        if any(unread):
            headings = some_of(map(quoted, filter(None, unread)))
            self._found.left_out(f"{headings}, as {_PLURAL[kind]} have no such column.")
        if not all(unread):
            blank = [at for at, cell in enumerate(table.header.cells) if not cell + columns[at]]
            cells = (cell for row in rows for at in blank for cell in row.cells[at : at + 1])
            self._found.left_out(f"{some_of(map(quoted, filter(None, cells)))}, under no heading.")
        bare = [row for row in rows if sum(map(bool, row.cells)) == 1]
        if kind == "faction" and 0 < len(bare) < len(rows):
            where = self._rows(bare)
            self._found.guessed(f"A name stands alone in {where}. It counts as a faction.")

    def _columns(self, table: GridTable, kind: Kind) -> list[str]:
        """What each column gives to this kind: one of its fields, a detail, or nothing."""
        order = (
            ("faction", "name", "person") if kind == "faction" else ("name", "person", "faction")
        )
        naming = table.columns.index(next(one for one in order if one in table.columns))
        fields = [one for one in _FIELDS[kind] if one != "name"]
        columns = [one if one in fields or not one else "detail" for one in table.columns]
        return [*columns[:naming], "name", *columns[naming + 1 :]]

    def _rows_of_values(self, table: GridTable, naming: int) -> list[GridRow]:
        """The table's rows, without any totals, ruled lines and section headings."""
        rows: dict[str, list[GridRow]] = defaultdict(list)
        for row in table.rows:
            name = loose_key("".join(row.cells[naming : naming + 1]))
            filled = [strict_key(cell) for cell in row.cells if cell]
            given = [cell for cell, one in zip(row.cells, table.columns, strict=False) if one]
            if self._known.get(("faction", name)) or any(cell in HOLDS for cell in filled):
                why = ""
            elif all(_RULE.fullmatch(cell) or says_nothing(cell) for cell in filled):
                why = "a ruled line"
            elif _TOTAL.fullmatch(name or filled[0]):
                why = "a total"
            elif len(filled) == 1 and _SECTION.fullmatch(loose_key(filled[0])):
                why = "a heading"
            else:
                why = "" if any(given) else "with nothing in the columns that are read"
            rows[why].append(row)
        for why in filter(None, rows):
            self._leave_out(rows[why], why)
        return rows[""]

    def _check_quotes(self, row: GridRow, width: int, delimiter: str) -> None:
        if row.unclosed:
            raise self._mistake(row, "a quotation mark is never closed")
        if any(row.cells[width:]):
            cure = f"Put quotation marks round text that holds “{delimiter}”"
            raise self._mistake(row, f"it has more cells than the header. {cure}")
        later = [line for cell in row.cells for line in cell.split("\n")[1:]]
        if delimiter and later and all(line.count(delimiter) == width - 1 > 0 for line in later):
            self._found.guessed(
                f"Quotation marks in {self._rows([row])} make one cell of lines that look like "
                f"rows, from {quoted(later[0])}. If they are rows, take the marks out."
            )

    def _entry(self, header: GridRow, columns: list[str], row: GridRow, kind: Kind) -> _Entry:
        fields: dict[str, Any] = {}
        details = {}
        for heading, column, cell in zip(header.cells, columns, row.cells, strict=False):
            if not (column and cell):
                continue
            if column != "name" and says_nothing(cell):
                self._empty.append(cell)
            elif column == "detail":
                details[" ".join(heading.strip("#:* ").split())] = " ".join(as_typed(cell).split())
            elif column in self._choices:
                values, allowed = self._choices[column]
                fields[column] = value_of(column, as_typed(cell), values)
                if fields[column] is None:
                    cause = f"the {column} is {quoted(cell)}, and should be {allowed}"
                    raise self._mistake(row, cause)
            else:
                fields[column] = as_typed(cell)
        if "name" not in fields:
            raise self._mistake(row, "it has no name")
        if "\n" in fields["name"] and not self._sheet:
            raise self._mistake(row, "the name runs over lines. Check its quotation marks")
        fields["name"] = fields["name"].replace("\n", " ")
        return _Entry(kind, self._rows([row]), fields, details)

    def _without_repeats(self) -> list[_Entry]:
        """Merge rows of one name, which must agree, unless the campaign has as many namesakes."""
        groups: dict[tuple[Kind, str], list[_Entry]] = defaultdict(list)
        for entry in self._entries:
            groups[entry.kind, strict_key(entry.fields["name"])].append(entry)
        kept = []
        for (kind, name), entries in groups.items():
            known = [
                one for one in self._known[kind, loose_key(name)] if strict_key(one.name) == name
            ]
            first, called = entries[0], quoted(entries[0].fields["name"])
            if len(entries) == len(known):
                kept += entries
                continue
            if len(known) > 1:
                cause = f"the campaign has {len(known)} {_PLURAL[kind]} called {called}"
                raise CampaignError(f"{self._name}, {first.where}: {cause}. Rename them apart.")
            fields, details = dict(first.fields), dict(first.details)
            for entry in entries[1:]:
                given = {**entry.fields, "name": fields["name"]}
                if given | fields != fields | given or (
                    entry.details | details != details | entry.details
                ):
                    cause = f"{called} is also in {first.where}, with other values. Keep one"
                    raise CampaignError(f"{self._name}, {entry.where}: {cause}.")
                fields, details = fields | given, details | entry.details
            kept.append(_Entry(kind, first.where, fields, details))
        return kept

    def _add(self, entry: _Entry, factions: dict[str, Id]) -> None:
        found, fields = self._found, dict(entry.fields)
        name = loose_key(fields["name"])
        if entry.details:
            old = next((one.notes for one in self._known[entry.kind, name]), "")
            fields["notes"] = _with_details(fields.get("notes", old), entry.details)
        if entry.kind == "faction":
            hold = fields.pop("hold") if isinstance(fields.get("hold"), int) else None
            faction = Faction(id=found.new_id("faction"), **fields)
            factions[name] = found.add(faction, place=entry.where, counted_hold=hold).id
            return
        if called := fields.get("faction"):
            if loose_key(called) not in factions:
                mentioned = Faction(id=found.new_id("faction"), name=" ".join(called.split()))
                factions[loose_key(called)] = found.add(mentioned).id
            fields["faction"] = factions[loose_key(called)]
        found.add(Npc(id=found.new_id("npc"), **fields), place=entry.where)

    def _leave_out(self, rows: list[GridRow], why: str) -> None:
        if rows:
            firsts = some_of(quoted(next(filter(None, row.cells))) for row in rows)
            self._found.left_out(f"{firsts}, in {self._rows(rows)}: {why}.")

    def _rows(self, rows: list[GridRow]) -> str:
        return f"{self._sheet}{'rows' if rows[1:] else 'row'} {some_of(one.number for one in rows)}"

    def _mistake(self, row: GridRow, cause: str) -> CampaignError:
        return CampaignError(f"{self._name}, {self._rows([row])}: {cause}.")


def _with_details(notes: str, details: dict[str, str]) -> str:
    """The notes with a line such as “Turf: the docks” for each detail, replacing any older one."""
    starts = tuple(f"{heading}: " for heading in details)
    lines = notes.splitlines()
    for start, detail in zip(starts, details.values(), strict=True):
        at = next((at for at, line in enumerate(lines) if line.startswith(start)), len(lines))
        lines[at : at + 1] = [start + detail]
    return "\n".join(lines)
