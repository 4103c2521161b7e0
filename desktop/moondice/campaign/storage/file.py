"""A campaign's SQLite database: its records and transactions, held in memory."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from moondice.campaign.errors import Damaged, TooNew
from moondice.campaign.storage import schema
from moondice.campaign.storage.seals import write_seals
from moondice.rules.faults import UNKNOWN, faults_of
from moondice.rules.frozen import Entity, Id
from moondice.rules.model.campaign import Campaign, type_of

Statement = tuple[str, tuple[object, ...]]
# Gives the picture for a key, or None. Any thread may call it.
PictureSource = Callable[[str], bytes | None]

HEADER_BYTES = 100

PUT_PICTURE = (
    "INSERT INTO pictures VALUES (?, ?) "
    "ON CONFLICT (key) DO UPDATE SET data = excluded.data WHERE data != excluded.data"
)

_CACHED_PAGES = 50  # Every page is in memory already, so SQLite's cache only holds it twice.
_GARBLED = "parts of it are missing or garbled"


def dump(entity: Entity | None) -> str | None:
    return None if entity is None else entity.to_json()


def load(id: Id, json: str | None) -> Entity | None:
    return None if json is None else type_of(id).from_json(json)


def picture_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def is_picture_key(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{32}", value) is not None


def is_token(value: object) -> bool:
    """Whether a value has the form of a revision or a campaign's id. Both go into backup paths."""
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{16}", value) is not None


def _new_token() -> str:
    return os.urandom(8).hex()


def uses_wal(data: bytes) -> bool:
    """Whether a file's header asks for a write-ahead log, as format 1 did while it was open."""
    return data[18:20] == b"\2\2"


def without_wal_flag(data: bytes) -> bytes:
    return b"".join([data[:18], b"\1\1", data[20:]]) if uses_wal(data) else data


def read_stamp(data: bytes) -> dict[str, object]:
    """The `file` table's row, even from a damaged database. Empty if the row cannot be read."""
    # Zero the header's page count, so that SQLite goes by the data's real length.
    data = b"".join([without_wal_flag(data[:28]), bytes(4), data[32:]])
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(data)
        db.row_factory = sqlite3.Row
        return dict(db.execute("SELECT * FROM file").fetchone() or {})
    return {}


class CampaignFile:
    """The contents of a campaign's file. `DiskFile` also saves them to disk.

    A picture may be set aside: its row then has no data, and `picture_source` gives it.
    """

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path, self.db = path, db
        self.id = ""  # the same in every version and copy of a campaign; empty in format 1
        self.revision = ""
        self.picture_source: PictureSource = lambda key: None
        self._upcoming = _new_token()
        self._writes: list[Statement] = []

    @classmethod
    def holding(cls, path: Path, campaign: Campaign) -> Self:
        """A new database in memory, meant for `path`, with this campaign and no history."""
        file = cls(path, sqlite3.connect(":memory:", isolation_level=None))
        schema.create_tables(file.db)
        file.id = _new_token()
        file.db.execute("INSERT INTO file VALUES ('', '', ?)", [file.id])
        with file.transaction():
            file.put({entity.id: dump(entity) for entity in campaign.entities()})
        return file

    @classmethod
    def in_memory(cls, path: Path, data: bytes) -> Self:
        """A verified copy, made from the bytes of a file of this format or an older one."""
        file = cls(path, sqlite3.connect(":memory:", isolation_level=None))
        with ExitStack() as on_failure:
            on_failure.callback(file.db.close)
            file.load(data)
            on_failure.pop_all()
        return file

    def load(self, data: bytes) -> None:
        self.db.deserialize(without_wal_flag(data) or b"empty")
        if self.value("PRAGMA application_id") != schema.APPLICATION_ID:
            raise self._foreign()
        if self.format < 1:
            raise self.damaged("it has no format number")
        if self.format > schema.FORMAT:
            raise TooNew(
                f"{self.path.name} was saved by a newer Moondice (format {self.format}; "
                f"this one reads up to {schema.FORMAT}). Update Moondice to open it."
            )
        # SQLite would not notice a last page that is cut short: it pads it with zeros.
        if len(data) % self.value("PRAGMA page_size"):
            raise self.damaged("its end is missing")
        self.rows(f"PRAGMA cache_size = {_CACHED_PAGES}")
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise self.damaged(_GARBLED)
        self.revision = self.value("SELECT revision FROM file")
        self.id = self.value("SELECT campaign FROM file") if self.format > 1 else ""
        if not is_token(self.revision) or not (self.format == 1 or is_token(self.id)):
            raise self.damaged(_GARBLED)
        if self.format > 1:
            for table in schema.SEAL_TABLES:
                if self.value(f"SELECT count(token) FROM {table}") != 1:
                    raise self.damaged(_GARBLED)

    def verify_indexes(self) -> None:
        if self.value("PRAGMA integrity_check(1)") != "ok":
            raise self.damaged("an index does not match its table")

    def image(self) -> bytes:
        """The bytes of the whole file, including the pictures that are set aside."""
        if not self.pictures_set_aside():
            return self.records()
        with closing(self.copy()) as whole:
            for key in self.pictures_set_aside():
                whole.hold_picture(key)
            return whole.records()

    def records(self) -> bytes:
        """The bytes of the file, without the pictures that are set aside."""
        return self.db.serialize()

    def copy(self) -> "CampaignFile":
        copy = CampaignFile.in_memory(self.path, self.records())
        copy.picture_source = self.picture_source
        return copy

    def has_same_records(self, other: "CampaignFile") -> bool:
        # The header counts commits, so it may differ where every page that follows is the same.
        if self.value("PRAGMA page_count") == other.value("PRAGMA page_count"):
            ours = self.records()
            if ours.endswith(memoryview(other.records())[HEADER_BYTES:]):
                return True
        return all(self._same_rows(other, table) for table in schema.RECORD_TABLES)

    def _same_rows(self, other: "CampaignFile", table: str) -> bool:
        """A picture that either file has set aside is compared by its key alone."""
        sql = f"SELECT * FROM {table} ORDER BY rowid"
        for ours, theirs in zip_longest(self._each_row(sql), other._each_row(sql), fillvalue=()):
            by_key = table == "pictures" and b"" in (*ours, *theirs)
            if ours[:1] != theirs[:1] if by_key else ours != theirs:
                return False
        return True

    @property
    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def rows(self, sql: str, *values: object) -> list[Any]:
        return list(self._each_row(sql, *values))

    def _each_row(self, sql: str, *values: object) -> Iterator[Any]:
        try:
            for row in self.db.execute(sql, values):  # noqa: UP028 (`yield from` closes the cursor)
                yield row
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._unreadable(error) from error

    def value(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def write(self, sql: str, *values: object) -> int:
        """Run a statement, which must be inside a transaction. Gives the id of any inserted row.

        The statement is run again on the disk, so it must not depend on chance or the time.
        """
        self._writes.append((sql, values))
        return self.db.execute(sql, values).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Every write in the block is saved when it ends, or none is."""
        self._prepare()
        revision, upcoming = self._upcoming, _new_token()
        try:
            self.db.execute("BEGIN")
            yield
            self.write("UPDATE file SET revision = ?, upcoming = ?", revision, upcoming)
            write_seals(self.db, (revision, revision))
            self._save(revision, self._writes)
            self.db.execute("COMMIT")
        except BaseException as error:
            self.db.rollback()
            if isinstance(error, sqlite3.Error) and not isinstance(error, sqlite3.ProgrammingError):
                raise self._unreadable(error) from error
            raise
        finally:
            self._writes = []
        self.revision, self._upcoming = revision, upcoming

    def _prepare(self) -> None:
        """A hook for subclasses, called before each transaction."""

    def _save(self, revision: str, writes: Sequence[Statement]) -> None:
        """A hook called as each transaction ends. If it raises, the transaction is rolled back."""

    def damaged(self, detail: str) -> Damaged:
        return Damaged(f"{self.path.name} is damaged: {detail}.", self.path)

    def bad_record(self, record: str, error: Exception) -> Damaged:
        """The error for an unreadable record. Unknown fields may come from a newer Moondice."""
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

    def _unreadable(self, error: BaseException) -> Damaged:
        foreign = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB
        return self._foreign() if foreign else self.damaged(_GARBLED)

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
        self.write(PUT_PICTURE, key, data)
        return key

    def picture(self, key: str) -> bytes | None:
        sql = "SELECT CAST(data AS BLOB) FROM pictures WHERE key = ?"
        data: bytes | None = self.value(sql, key)
        return self.picture_source(key) if data == b"" else data

    def picture_keys(self) -> list[str]:
        return [key for (key,) in self.rows("SELECT key FROM pictures")]

    def pictures_set_aside(self) -> list[str]:
        return [key for (key,) in self.rows("SELECT key FROM pictures WHERE length(data) = 0")]

    def set_picture_aside(self, key: str) -> None:
        """Drop a picture's data, in memory only. The space is zeroed, so it compresses well."""
        self.db.execute("PRAGMA secure_delete = ON")
        self.db.execute("UPDATE pictures SET data = x'' WHERE key = ?", [key])

    def hold_picture(self, key: str) -> None:
        """Put back the data of a picture that was set aside, if it can be found. In memory only."""
        self.db.execute(PUT_PICTURE, (key, self.picture(key) or b""))

    def close(self) -> None:
        self.db.close()
