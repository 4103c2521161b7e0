"""One writer at a time. The system drops the lock when a process dies, so none is ever stale."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from moondice.campaign.errors import AlreadyOpen


class Lock:
    """A lock on an empty database beside the campaign. SQLite's locks work on every system."""

    def __init__(self, campaign: Path) -> None:
        real = campaign.resolve()
        self._path = real.with_name(f".{real.name}.lock")
        self._db: sqlite3.Connection | None = None
        try:
            self._db = sqlite3.connect(self._path, timeout=0, isolation_level=None)
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if self._db:
                self._db.close()
            # Where no lock can be made, no move can be saved either, so open without a lock.
            self._db = None
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise AlreadyOpen(
                    f"{campaign.name} is open in another Moondice window. "
                    "Use that one, or close it first."
                ) from None

    def release(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
            with suppress(OSError):
                self._path.unlink()
