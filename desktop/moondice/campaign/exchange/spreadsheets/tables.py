"""Finding the tables in a grid: one below another, or side by side, each under its header."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from moondice.campaign.exchange.names import strict_key
from moondice.campaign.exchange.spreadsheets.grids import DELIMITERS, Grid, GridRow, text_rows

# The headings that each column may have. A “detail” becomes a line of the notes.
_HEADINGS = {
    "name": "name, names, full name",
    "faction": "faction, factions, faction name, gang, organization, organisation, affiliation",
    "person": "person, people, npc, npcs, npc name, contact, contacts",
    "tier": "tier, faction tier",
    "hold": "hold",
    "status": "status, crew status, faction status, status with crew, standing",
    "quality": "quality",
    "notes": "notes, note, gm notes",
    "known": "known, players know",
    "secrets": "secrets, secret",
    "role": "role, occupation, job, profession",
    "detail": (
        "description, summary, comments, details, category, type, district, location, turf, "
        "leader, notables, assets, notable assets, quirks, allies, enemies, situation, goal, "
        "goals, traits, look, appearance, alias, pronouns"
    ),
}
_COLUMN_OF = {word: column for column, words in _HEADINGS.items() for word in words.split(", ")}
NAMING = ("name", "faction", "person")
FACTIONS_OWN = ("tier", "hold", "status")
_ONCE = ("name", "faction", *FACTIONS_OWN, "quality", "notes", "known", "secrets")

_MOST_TITLE_ROWS, _MOST_TITLE_TEXT = 50, 200_000


@dataclass
class GridTable:
    """A header and the rows below it."""

    header: GridRow
    columns: list[str]  # what each heading stands for; empty for one that is not known
    rows: list[GridRow] = field(default_factory=list)


def column_of(heading: str) -> str:
    """What a heading stands for, ignoring case and a hint in brackets: “Status (−3 to +3)”."""
    if len(heading) > 60:
        return ""
    return _COLUMN_OF.get(
        strict_key(re.sub(r"\(.*\)", "", heading.replace("_", " "))).strip("#:* "), ""
    )


def find_delimiter(name: str, text: str) -> str | None:
    """The delimiter that gives an early row the most known headings; None if no row is a header."""
    headers = [
        (sum(map(bool, columns)), -row.number, len(columns), -order, delimiter)
        for order, delimiter in enumerate(DELIMITERS)
        for row in islice(text_rows(name, text[:_MOST_TITLE_TEXT], delimiter), _MOST_TITLE_ROWS)
        if (columns := _header(row))
    ]
    return max(headers)[-1] if headers else None


def find_tables(grid: Grid) -> tuple[list[GridRow], list[GridTable]]:
    """The rows that lie above any header, and the tables."""
    rows = [row for row in grid.rows if not re.fullmatch(r"```\w*|sep=.?", "".join(row.cells))]
    headers = [(index, columns) for index, row in enumerate(rows) if (columns := _header(row))]
    full = [index for index, columns in headers if sum(map(bool, columns)) > 1]
    # A lone “Name” is a header too. A lone “Factions” above a fuller header is only a title.
    lone = [index for index, columns in headers if "name" in columns or not full]
    first = min([*full[:1], *lone[:1]], default=len(rows))
    return rows[:first], _tables(rows[first:])


def _tables(rows: list[GridRow]) -> list[GridTable]:
    """The first of the rows is a header."""
    tables: list[GridTable] = []
    for index, row in enumerate(rows):
        columns = _header(row)
        if not columns or (tables and not _begins_anew(row, columns, rows[index - 1], tables[-1])):
            tables[-1].rows.append(row)
        elif len(starts := _starts(row, columns)) == 1:
            tables.append(GridTable(row, _with_name(row, columns)))
        else:
            for start, end in pairwise([*starts, None]):
                band = [replace(one, cells=one.cells[start:end]) for one in rows[index:]]
                tables += _tables([one for one in band if any(one.cells)])
            break
    return tables


def _begins_anew(row: GridRow, columns: list[str], above: GridRow, table: GridTable) -> bool:
    """Whether a row in a table is a new header, and not values such as “Bazso, NPC, Leader”."""
    filled = [column for column, cell in zip(columns, row.cells, strict=True) if cell]
    if (
        list(map(strict_key, row.cells)) == list(map(strict_key, table.header.cells))
        or "tier" in filled
    ):
        return True
    set_apart = row.number > above.number + 1 and filled[0] in NAMING
    plain = all(filled) or bool({"name", *FACTIONS_OWN} & {*filled})
    return sum(map(bool, filled)) > 1 and (set_apart or plain)


def _header(row: GridRow) -> list[str] | None:
    """What each cell stands for, if the row is a header."""
    columns = list(map(column_of, row.cells))
    own = [column for column in columns if column in FACTIONS_OWN]
    named = any(column in NAMING for column in columns)
    if not (named or own):
        return None
    if any(re.fullmatch(r"[-+−]?\d+", cell) for cell in row.cells):
        # A row of values may hold a word such as “Gang”, but a header may number some columns.
        return columns if named and own else None
    if named:
        return columns
    # A section's title may stand where “Name” would, as in “Underworld, Tier, Hold”.
    return columns if columns[0] not in own and (own == ["tier"] or own[1:]) else None


def _starts(row: GridRow, columns: list[str]) -> list[int]:
    """The first column of each side-by-side table. A repeated heading shows a further table."""
    starts, last = [0], 0
    for index, column in enumerate(columns):
        if column in _ONCE and column in columns[starts[-1] : index]:
            titles = [at for at in range(last + 1, index + 1) if row.cells[at]]
            titles = [at for at in titles if not columns[at] or columns[at] in NAMING]
            if titles and _header(replace(row, cells=row.cells[starts[-1] : titles[-1]])):
                following = replace(row, cells=row.cells[titles[-1] :])
                starts += [titles[-1]] if _header(following) else []
        if column in _ONCE and column not in NAMING:
            last = index
    return starts


def _with_name(row: GridRow, columns: list[str]) -> list[str]:
    """If no heading marks the names, take the column under a section's title to hold them."""
    first = next((at for at, column in enumerate(columns) if column in FACTIONS_OWN), 0)
    if not first or {"name", "faction"} & {*columns} or "person" in columns[:first]:
        return columns
    titled = (at for at in range(first) if row.cells[at].strip("#") and not columns[at])
    at = next(titled, first - 1)
    return [*columns[:at], "faction", *columns[at + 1 :]]


def given_twice(table: GridTable) -> str:
    return next((one for one in _ONCE if table.columns.count(one) > 1), "")
