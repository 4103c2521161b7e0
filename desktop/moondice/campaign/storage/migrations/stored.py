"""A whole campaign as plain data, which is what a conversion works on."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from moondice.campaign.storage.changes import add_change, read_changes
from moondice.campaign.storage.file import CampaignFile
from moondice.rules.frozen import Id

Data = dict[str, Any]

# The columns that hold JSON, by table.
_JSON = {"entities": ("json",), "journal": ("receipt",)}


@dataclass
class StoredCampaign:
    """What a campaign's file or an export holds, in some older format. Conversions change it.

    The lists hold the rows of the tables of those names, oldest first, with their JSON parsed.
    An export has no `steps` or `changes`, and may leave out any field that has a default.
    """

    entities: dict[Id, Data]
    journal: list[Data] = field(default_factory=list)
    steps: list[Data] = field(default_factory=list)
    changes: list[Data] = field(default_factory=list)
    whole: bool = True  # False for the export of one character

    def states(self) -> Iterator[tuple[Id, Data]]:
        """Each entity as it is now, and each state of one that is kept for undo and redo."""
        yield from list(self.entities.items())
        for change in self.changes:
            for side in ("before", "after"):
                if change[side] is not None:
                    yield change["entity"], change[side]

    def receipts(self) -> Iterator[Data]:
        return (entry["receipt"] for entry in self.journal)


def read_stored(file: CampaignFile) -> StoredCampaign:
    entities = {row["id"]: row["json"] for row in _read(file, "entities")}
    changes = [
        {"step": step, "entity": id, "before": _parsed(before), "after": _parsed(after)}
        for step, id, before, after in read_changes(file)
    ]
    return StoredCampaign(entities, _read(file, "journal"), _read(file, "steps"), changes)


def write_stored(file: CampaignFile, stored: StoredCampaign) -> None:
    """Must be called inside a transaction."""
    _write(file, "entities", [{"id": id, "json": data} for id, data in stored.entities.items()])
    _write(file, "journal", stored.journal)
    _write(file, "steps", stored.steps)
    file.write("DELETE FROM changes")
    for one in stored.changes:
        add_change(file, one["step"], one["entity"], _text(one["before"]), _text(one["after"]))


def _parsed(text: str | None) -> Any:
    return None if text is None else json.loads(text)


def _text(data: Data | None) -> str | None:
    return None if data is None else json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _read(file: CampaignFile, table: str) -> list[Data]:
    cursor = file.db.execute(f"SELECT * FROM {table} ORDER BY rowid")
    columns = [column[0] for column in cursor.description]
    rows = [dict(zip(columns, values, strict=True)) for values in cursor]
    for row in rows:
        for column in _JSON.get(table, ()):
            row[column] = _parsed(row[column])
    return rows


def _write(file: CampaignFile, table: str, rows: list[Data]) -> None:
    file.write(f"DELETE FROM {table}")
    for row in rows:
        values = dict(row)
        for column in _JSON.get(table, ()):
            values[column] = _text(row[column])
        marks = ", ".join("?" * len(values))
        file.write(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", *values.values())
