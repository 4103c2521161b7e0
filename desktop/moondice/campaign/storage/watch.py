"""Noticing what happens to a campaign's file, without changing it."""

import os
import re
import sqlite3
import sys
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

from moondice.campaign.storage.causes import IN_USE
from moondice.campaign.storage.seals import Seals, read_seals

GONE = "the file was moved, or its drive was removed"
CHANGED = "another program has changed the file"
READ_ONLY = "the file or its folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_BUSY: "another program is holding the file",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged",
}

Signature = tuple[int, ...]


@lru_cache
def address_of(path: Path, options: str) -> str:
    # SQLite accepts no host in a URI, so a Windows share's host becomes part of the path.
    address = re.sub("^file://(?!/)", "file:////", path.as_uri())
    return f"{address}?{options}"


def connect(path: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(address_of(path, options), uri=True, isolation_level=None, timeout=2)


class FileWatch:
    """Tells whether a file is still as it was when it was last remembered."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.remembered = self.signature()

    def signature(self) -> Signature | None:
        """The file's identity, size and modification time, or None if it is gone."""
        try:
            file = self._path.stat()
        except OSError:
            return None
        return file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns

    def revision(self) -> str | None:
        """The file's revision, which shows an overwrite too quick to have changed its time."""
        # "Immutable" stops SQLite from locking the file, and from replaying any log beside it.
        with (
            suppress(sqlite3.Error, UnicodeDecodeError),
            closing(connect(self._path, "mode=ro&immutable=1")) as db,
        ):
            for (revision,) in db.execute("SELECT revision FROM file"):
                return str(revision)
        return None

    def lacks(self, seals: Seals) -> bool:
        """Whether the file's seals differ or are unreadable. False if the file cannot be opened."""
        try:
            with closing(connect(self._path, "mode=ro&immutable=1")) as db:
                return read_seals(db) != seals
        except (sqlite3.Error, UnicodeDecodeError) as error:
            return getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_CANTOPEN

    @property
    def disturbed(self) -> bool:
        return self.signature() != self.remembered

    @property
    def writable(self) -> bool:
        effective = os.access in os.supports_effective_ids
        both = (self._path, self._path.parent)
        return all(os.access(one, os.W_OK, effective_ids=effective) for one in both)

    def cause(self, error: sqlite3.Error) -> str:
        """Why a write failed, in words for the user."""
        if self.signature() is None:
            return GONE
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        cause = _CAUSES.get(code, "the drive is full, failing or removed")
        # Windows lets a file that another program holds be opened only for reading, if at all.
        held = sys.platform == "win32" and cause == READ_ONLY and self.writable
        return IN_USE if held else cause
