"""Bringing a campaign of an older format up to this one.

To change the format, raise `schema.FORMAT` and add a `Migration` from the old number. It works on
plain data, never on today's models, so that it stays right when those change again.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from moondice.campaign import schema
from moondice.campaign.file import CampaignFile
from moondice.rules.frozen import Id

Data = dict[str, Any]


@dataclass(frozen=True)
class Migration:
    entity: Callable[[Id, Data], Data] = lambda id, data: data
    receipt: Callable[[Data], Data] = lambda data: data
    sql: tuple[str, ...] = ()


# By the format that each one starts from.
MIGRATIONS: dict[int, Migration] = {}


def migrations_from(format: int) -> list[Migration]:
    return [MIGRATIONS[number] for number in range(format, schema.FORMAT)]


def migrate(file: CampaignFile) -> None:
    """In one transaction, convert the sheets, the states kept for undo, and the journal."""
    if file.format == schema.FORMAT:
        return
    with file.transaction():
        for migration in migrations_from(file.format):
            for statement in migration.sql:
                file.write(statement)
            _convert(file, migration)
        file.write(f"PRAGMA user_version = {schema.FORMAT}")


def _convert(file: CampaignFile, migration: Migration) -> None:
    def rewrite(table: str, key: str, column: str, convert: Callable[[Any, Data], Data]) -> None:
        rows = file.rows(f"SELECT rowid, {key}, {column} FROM {table} WHERE {column} NOTNULL")
        for row, id, old in rows:
            new = json.dumps(convert(id, json.loads(old)), ensure_ascii=False)
            file.write(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", new, row)

    rewrite("entities", "id", "json", migration.entity)
    rewrite("changes", "entity", "before", migration.entity)
    rewrite("changes", "entity", "after", migration.entity)
    rewrite("journal", "id", "receipt", lambda _, data: migration.receipt(data))
