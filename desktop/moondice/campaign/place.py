"""Where a campaign's file lies, and whether it is still as Moondice left it."""

import os
import sqlite3
from pathlib import Path

GONE = "the file was moved, or its drive was removed"
CHANGED = "another program has changed the file"
_READ_ONLY = "the file or its folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_BUSY: "another program is holding the file",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged",
}


def code_of(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class Place:
    """With a write-ahead log, SQLite would write on to a file that had been deleted or replaced."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self.remember()

    def remember(self) -> None:
        self._seen = self._look()

    @property
    def disturbed(self) -> bool:
        return self._look() != self._seen

    @property
    def is_local(self) -> bool:
        """A write-ahead log is unsafe on a share, a drive that can be pulled, or by two names."""
        try:
            file = self._path.stat()
            return file.st_dev == Path.home().stat().st_dev and file.st_nlink == 1
        except (OSError, RuntimeError):
            return False

    def obstacle(self) -> str:
        """Why nothing may be written here; empty if it may."""
        if self._look() is None:
            return GONE
        effective = os.access in os.supports_effective_ids
        both = (self._path, self._path.parent)
        if not all(os.access(one, os.W_OK, effective_ids=effective) for one in both):
            return _READ_ONLY
        return CHANGED if self.disturbed else ""

    def cause(self, error: BaseException) -> str:
        if self._look() is None:
            return GONE
        return _CAUSES.get(code_of(error), "the drive is full, failing or removed")

    def _look(self) -> tuple[int, ...] | None:
        try:
            file = self._path.stat()
        except OSError:
            return None
        return file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns
