"""A campaign's SQLite database: its records and transactions, in memory or on a disk."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from moondice.campaign import schema
from moondice.campaign.errors import CampaignError, Damaged, NotSaved, TooNew
from moondice.campaign.place import CHANGED, Place, code_of
from moondice.rules.faults import UNKNOWN, faults_of
from moondice.rules.frozen import Entity, Id
from moondice.rules.sheets.campaign import Campaign, type_of

Statement = tuple[str, tuple[object, ...]]

_GARBLED = "parts of it are missing or garbled"


def dump(entity: Entity | None) -> str | None:
    return None if entity is None else entity.to_json()


def load(id: Id, json: str | None) -> Entity | None:
    return None if json is None else type_of(id).from_json(json)


def picture_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class CampaignFile:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path, self.db, self.place = path, db, Place(path)
        self.revision = ""
        self.failed = False
        self._writes: list[Statement] = []

    @classmethod
    def holding(cls, path: Path, campaign: Campaign) -> Self:
        """A file in memory, bound for `path`, that holds this campaign and no past."""
        file = cls(path, sqlite3.connect(":memory:", isolation_level=None))
        schema.create_tables(file.db)
        file.db.execute("INSERT INTO file VALUES ('', '', ?)", [os.urandom(8).hex()])
        with file.transaction():
            file.put({entity.id: dump(entity) for entity in campaign.entities()})
        return file

    @classmethod
    def in_memory(cls, path: Path, data: bytes) -> Self:
        """A verified copy, made from the bytes of a file."""
        file = cls(path, sqlite3.connect(":memory:", isolation_level=None))
        with ExitStack() as on_failure:
            on_failure.callback(file.close)
            file.db.deserialize(data or b"empty")
            file._recognise()
            file.verify()
            on_failure.pop_all()
        return file

    def _recognise(self) -> None:
        if self.value("PRAGMA application_id") != schema.APPLICATION_ID:
            raise self._foreign()
        if self.format < 1:
            raise self.damaged("it has no format number")
        if self.format > schema.FORMAT:
            raise TooNew(
                f"{self.path.name} was saved by a newer Moondice (format {self.format}; "
                f"this one reads up to {schema.FORMAT}). Update Moondice to open it."
            )
        self.revision = self.value("SELECT revision FROM file")

    def verify(self) -> None:
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise self.damaged(_GARBLED)

    @property
    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.db.execute(sql, values).fetchall()
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if self.db.in_transaction:
                raise
            raise self._unreadable(error) from error

    def value(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def write(self, sql: str, *values: object) -> int:
        """Inside a transaction. Gives the id of the row that it inserted."""
        self._writes.append((sql, values))
        return self.db.execute(sql, values).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is saved when the block ends, or none of it is."""
        revision, self._writes = os.urandom(8).hex(), []
        try:
            self._prepare()
            self.db.execute("BEGIN IMMEDIATE")
            self._check_revision()
            yield
            self.write("UPDATE file SET revision = ?", revision)
            self.db.execute("COMMIT")
        except BaseException as error:
            with suppress(sqlite3.Error):
                self.db.rollback()
            if isinstance(error, sqlite3.Error) and not isinstance(error, sqlite3.ProgrammingError):
                raise self._not_saved(self.place.cause(error)) from error
            raise
        self._saved(revision)

    def _prepare(self) -> None:
        """Before each transaction."""

    def _saved(self, revision: str) -> None:
        self.revision = revision

    def _check_revision(self) -> None:
        # The lock cannot see a writer on another computer, or a file swapped by a sync tool.
        if self.db.execute("SELECT revision FROM file").fetchall() != [(self.revision,)]:
            raise self._not_saved(CHANGED)

    def damaged(self, detail: str) -> Damaged:
        return Damaged(f"{self.path.name} is damaged: {detail}.", self.path)

    def bad_record(self, record: str, error: Exception) -> Damaged:
        """A later Moondice may add fields without raising the format."""
        faults = faults_of(error) if isinstance(error, ValidationError) else []
        if {one.reason for one in faults} == {UNKNOWN}:
            return Damaged(
                f"{self.path.name} was saved by a newer Moondice, or is damaged: {record} holds "
                "something that this one does not know. Try updating Moondice.",
                self.path,
            )
        return self.damaged(f"{record} cannot be read")

    def _foreign(self) -> Damaged:
        return Damaged(f"{self.path.name} is not a Moondice campaign, or is damaged.", self.path)

    def _unreadable(self, error: BaseException) -> CampaignError:
        self.failed = True
        if code_of(error) == sqlite3.SQLITE_NOTADB:
            return self._foreign()
        if code_of(error) in (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT):
            return self.damaged(_GARBLED)
        return NotSaved(f"{self.path.name} cannot be read: {self.place.cause(error)}.")

    def _not_saved(self, cause: str) -> NotSaved:
        self.failed = True
        return NotSaved(f"Nothing was changed, because {self.path.name} cannot be saved: {cause}.")

    def campaign(self) -> Campaign:
        rows = self.rows("SELECT id, json FROM entities")
        return Campaign.of(filter(None, self.entities(dict(rows)).values()))

    def entities(self, states: Mapping[Id, str | None]) -> dict[Id, Entity | None]:
        entities = {}
        for id, json in states.items():
            try:
                entity = entities[id] = load(id, json)
                if entity and entity.id != id:
                    raise LookupError(entity.id)
            except (ValueError, LookupError, AttributeError, TypeError) as error:
                raise self.bad_record(f"the record “{id}”", error) from error
        return entities

    def put(self, states: Mapping[Id, str | None]) -> None:
        for id, json in states.items():
            if json is None:
                self.write("DELETE FROM entities WHERE id = ?", id)
            else:
                self.write("REPLACE INTO entities VALUES (?, ?)", id, json)

    def put_picture(self, data: bytes) -> str:
        key = picture_key(data)
        self.write("INSERT OR IGNORE INTO pictures VALUES (?, ?)", key, data)
        return key

    def picture(self, key: str) -> bytes | None:
        data: bytes | None = self.value("SELECT data FROM pictures WHERE key = ?", key)
        return data

    def close(self) -> None:
        self.db.close()
