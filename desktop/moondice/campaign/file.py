"""A campaign's SQLite file: durable transactions, and its failures in plain words."""

import hashlib
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import dropwhile
from pathlib import Path
from typing import Any, Self

from moondice.campaign import schema
from moondice.campaign.errors import CampaignError, Damaged, NotSaved, TooNew
from moondice.rules.frozen import Entity, Id
from moondice.rules.sheets.campaign import Campaign, type_of

Statement = tuple[str, tuple[object, ...]]

_GARBLED = "parts of it are missing or garbled"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only",
    sqlite3.SQLITE_BUSY: "another program is holding the file",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged",
}


def dump(entity: Entity | None) -> str | None:
    return None if entity is None else entity.model_dump_json()


def load(id: Id, json: str | None) -> Entity | None:
    return None if json is None else type_of(id).model_validate_json(json)


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class CampaignFile:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path = path
        self.db = db
        self.revision = ""
        self._writes: list[Statement] = []
        # Each transaction since the last backup, by the revision that it started from.
        self._recent: dict[str, list[Statement]] = {}
        self._failed = False

    @classmethod
    def blank(cls, path: Path) -> Self:
        """An empty campaign in memory, bound for `path`."""
        file = cls(path, sqlite3.connect(":memory:", isolation_level=None))
        schema.create_tables(file.db)
        file.db.execute("INSERT INTO file VALUES ('')")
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

    @classmethod
    def connect(cls, path: Path) -> Self:
        """Open a campaign of this format or an older one. Anything else is left as it is."""
        if not path.is_file():
            raise Damaged(f"There is no campaign at {path}.", path)
        try:
            db = sqlite3.connect(
                f"{path.absolute().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=2
            )
        except sqlite3.Error as error:
            raise CampaignError(f"{path.name} cannot be read. Check its permissions.") from error
        file = cls(path, db)
        try:
            file._recognise()
            # SQLite takes the missing end of a last page for zeros.
            size = file.value("PRAGMA page_count") * file.value("PRAGMA page_size")
            if path.stat().st_size < size:
                raise file.damaged("its end is missing")
        except BaseException:
            db.close()
            raise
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
        # A rollback journal keeps every finished move in the one file, even after a crash.
        # EXTRA also syncs that journal's removal, without which a power cut could undo a move.
        self.db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        self.revision = self.value("SELECT revision FROM file")

    def verify(self) -> None:
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise self.damaged(_GARBLED)

    def image(self) -> bytes:
        """The whole file, at one instant."""
        try:
            with closing(sqlite3.connect(":memory:")) as copy:
                self.db.execute("BEGIN")
                self.db.execute("SELECT * FROM file").fetchall()
                self.db.backup(copy)
                return copy.serialize()
        except sqlite3.Error as error:
            raise self._unreadable(error) from error
        finally:
            with suppress(sqlite3.Error):
                self.db.rollback()

    @property
    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def damaged(self, detail: str) -> Damaged:
        return Damaged(f"{self.path.name} is damaged: {detail}.", self.path)

    def rows(self, sql: str, *values: object) -> list[Any]:
        try:
            return self.db.execute(sql, values).fetchall()
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if self.db.in_transaction:
                raise
            raise self._unreadable(error) from error

    def _unreadable(self, error: BaseException) -> CampaignError:
        self._failed = True
        if _code(error) == sqlite3.SQLITE_NOTADB:
            return self._foreign()
        if _code(error) in (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT):
            return self.damaged(_GARBLED)
        return NotSaved(f"{self.path.name} cannot be read: {self._cause(error)}.")

    def _foreign(self) -> Damaged:
        return Damaged(f"{self.path.name} is not a Moondice campaign, or is damaged.", self.path)

    def value(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def write(self, sql: str, *values: object) -> int:
        """Inside a transaction. Gives the id of the row that it inserted."""
        self._writes.append((sql, values))
        return self.db.execute(sql, values).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on the disk when the block ends, or none of it is."""
        revision, self._writes = secrets.token_hex(8), []
        self.reconnect()
        try:
            self.db.execute("BEGIN IMMEDIATE")
            # The lock cannot see a writer on another computer, or a file swapped by a sync tool.
            if self.value("SELECT revision FROM file") != self.revision:
                raise self._not_saved("another program has changed the file")
            yield
            self.write("UPDATE file SET revision = ?", revision)
            self.db.execute("COMMIT")
        except BaseException as error:
            with suppress(sqlite3.Error):
                self.db.rollback()
            if isinstance(error, sqlite3.Error) and not isinstance(error, sqlite3.ProgrammingError):
                raise self._not_saved(self._cause(error)) from error
            raise
        self._recent[self.revision], self.revision = self._writes, revision

    def reconnect(self) -> None:
        """After a failure, look again: the drive may be back, or the folder writable."""
        if self._failed:
            with suppress(CampaignError, OSError):
                fresh = self.connect(self.path)
                self.db.close()
                self.db, self._failed = fresh.db, False

    def writes_since(self, revision: str) -> list[Statement] | None:
        """What would bring a copy of that revision up to date; None if that is not known."""
        revisions = [*self._recent, self.revision]
        if revision not in revisions:
            return None
        later = list(self._recent.values())[revisions.index(revision) :]
        return [statement for writes in later for statement in writes]

    def forget_writes_up_to(self, revision: str) -> None:
        if self.writes_since(revision) is not None:
            self._recent = dict(dropwhile(lambda one: one[0] != revision, self._recent.items()))

    def _cause(self, error: BaseException) -> str:
        moved = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED
        with suppress(OSError):
            if moved or not self.path.exists():
                return "the file was moved, or its drive was removed"
        return _CAUSES.get(_code(error), "the drive is full, failing or removed")

    def _not_saved(self, cause: str) -> NotSaved:
        self._failed = True
        return NotSaved(f"Nothing was changed, because {self.path.name} cannot be saved: {cause}.")

    def campaign(self) -> Campaign:
        rows = self.rows("SELECT id, json FROM entities")
        return Campaign().replacing(self.entities(dict(rows)))

    def entities(self, states: Mapping[Id, str | None]) -> dict[Id, Entity | None]:
        entities = {}
        for id, json in states.items():
            try:
                entity = entities[id] = load(id, json)
                if entity and entity.id != id:
                    raise LookupError(entity.id)
            except (ValueError, LookupError, AttributeError, TypeError) as error:
                raise self.damaged(f"the record “{id}” cannot be read") from error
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


def picture_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
