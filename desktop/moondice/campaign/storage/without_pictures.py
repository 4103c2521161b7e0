"""Reading a campaign's records and its pictures apart, so that pictures cost nothing until used."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from moondice.campaign.storage import schema
from moondice.campaign.storage.file import picture_key, uses_wal
from moondice.campaign.storage.found import logs_beside, orphaned_logs, read_header
from moondice.campaign.storage.watch import address_of, connect

# Up to this many bytes of pictures are simply read with the rest, and held in memory.
FEW_PICTURES = 2_000_000

# "Immutable" stops SQLite from locking the file, and from replaying any log beside it.
_IMMUTABLE = "mode=ro&immutable=1"
_LAYOUT = """SELECT name, (SELECT group_concat(name) FROM pragma_table_info(one.name, '{0}'))
FROM {0}.sqlite_master AS one ORDER BY name"""


def read_records(path: Path) -> bytes | None:
    """The bytes of a file like this one, but with each picture's data left empty.

    None if it has few pictures, or anything about it is unusual. It must then be read whole, which
    is how an old format, a crash or damage is dealt with.
    """
    with suppress(OSError, sqlite3.Error, UnicodeDecodeError):
        size, header = path.stat().st_size, read_header(path)
        if size <= FEW_PICTURES or uses_wal(header) or logs_beside(path):
            return None
        with closing(sqlite3.connect(":memory:", uri=True, isolation_level=None)) as db:
            db.execute("ATTACH ? AS disk", [address_of(path, _IMMUTABLE)])
            if _has_many_pictures(db) and not orphaned_logs(path.parent) and _copy(db, size):
                # A move that was saved meanwhile has changed the header, or left its log.
                at_one_instant = not logs_beside(path) and read_header(path) == header
                return db.serialize() if at_one_instant else None
    return None


def read_picture(path: Path, key: str) -> bytes | None:
    """One picture from a file. It is checked against its key, so even a changed file will do."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect(path, _IMMUTABLE)) as db:
        for (data,) in db.execute("SELECT CAST(data AS BLOB) FROM pictures WHERE key = ?", [key]):
            if data and picture_key(data) == key:
                return bytes(data)
    return None


def _value(db: sqlite3.Connection, sql: str) -> object:
    return db.execute(sql).fetchone()[0]


def _has_many_pictures(db: sqlite3.Connection) -> bool:
    # The length of a blob is known without reading it.
    return bool(_value(db, f"SELECT total(length(data)) > {FEW_PICTURES} FROM disk.pictures"))


def _copy(db: sqlite3.Connection, size: int) -> bool:
    """Copy all but the pictures' data. False if the file is damaged or of another format."""
    schema.create_tables(db)
    for mark in ("application_id", "user_version"):
        if _value(db, f"PRAGMA disk.{mark}") != _value(db, f"PRAGMA main.{mark}"):
            return False
    ours, theirs = (db.execute(_LAYOUT.format(one)).fetchall() for one in ("main", "disk"))
    if ours != theirs or size % db.execute("PRAGMA disk.page_size").fetchone()[0]:
        return False
    # SQLite's own table of counters comes last, since filling the others writes to it.
    tables = "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name != 'pictures'"
    for (table,) in db.execute(f"{tables} ORDER BY name = 'sqlite_sequence'").fetchall():
        if _value(db, f"PRAGMA disk.quick_check('{table}')") != "ok":
            return False
        db.execute(f"DELETE FROM main.{table}")
        db.execute(f"INSERT INTO main.{table} SELECT * FROM disk.{table}")
    db.execute("INSERT INTO main.pictures SELECT key, x'' FROM disk.pictures ORDER BY rowid")
    return True
