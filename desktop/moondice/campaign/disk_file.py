"""A campaign on a disk: durable, quick, and wary of what else may happen to its file."""

import re
import sqlite3
from contextlib import ExitStack, closing, suppress
from itertools import dropwhile
from pathlib import Path
from typing import Self

from moondice.campaign.errors import CampaignError, Damaged
from moondice.campaign.file import CampaignFile, Statement


class DiskFile(CampaignFile):
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        super().__init__(path, db)
        self._writing = False
        # Each transaction since the last backup, by the revision that it started from.
        self._recent: dict[str, list[Statement]] = {}

    @classmethod
    def connect(cls, path: Path) -> Self:
        """Open a campaign of this format or an older one. Anything else is left as it is."""
        try:
            if not path.is_file():
                raise Damaged(f"There is no campaign at {path}. Check its name and folder.", path)
        except OSError as error:
            raise Damaged(f"{path} cannot be read: {error.strerror}.", path) from error
        # SQLite takes no host in an address, so a Windows share goes in as a path.
        address = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri()) + "?mode=rw"
        try:
            file = cls(path, sqlite3.connect(address, uri=True, isolation_level=None, timeout=2))
        except sqlite3.Error as error:
            raise CampaignError(f"{path.name} cannot be read. Check its permissions.") from error
        with ExitStack() as on_failure:
            on_failure.callback(file.db.close)
            file._recognise()
            # SQLite takes the missing end of a last page for zeros.
            part_page = path.stat().st_size % file.value("PRAGMA page_size")
            if part_page and file.value("PRAGMA journal_mode") != "wal":
                raise file.damaged("its end is missing")
            # EXTRA also syncs a rollback journal's removal, or a power cut could undo a move.
            file.db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
            on_failure.pop_all()
        file.place.remember()
        return file

    def image(self) -> bytes:
        """The whole campaign at one instant, as the bytes of a file that stands alone."""
        try:
            with closing(sqlite3.connect(":memory:")) as copy:
                self.db.execute("BEGIN")
                self.db.execute("SELECT * FROM file").fetchall()
                self.db.backup(copy)
                data = memoryview(copy.serialize())
        except sqlite3.Error as error:
            raise self._unreadable(error) from error
        finally:
            with suppress(sqlite3.Error):
                self.db.rollback()
        # These two bytes of the header say that there is no write-ahead log.
        return b"".join([data[:18], b"\1\1", data[20:]])

    def settle(self) -> None:
        """Move the write-ahead log into the file, which is then the whole campaign by itself."""
        if self._writing:
            disturbed = self.place.disturbed
            with suppress(sqlite3.Error):
                self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if not disturbed:
                self.place.remember()

    def reconnect(self) -> None:
        """Look again, since the drive may be back, or the file another one."""
        if self.failed or self.place.disturbed:
            self.settle()
            with suppress(CampaignError, OSError):
                self.connect(self.path).close()
                self.db.close()
                self.db = sqlite3.connect(":memory:")  # in case it goes again just now
                fresh = self.connect(self.path)
                self.db.close()
                self.db, self.place = fresh.db, fresh.place
                self.failed = self._writing = False

    def close(self) -> None:
        self.settle()
        if self._writing and not self.place.disturbed:
            with suppress(sqlite3.Error):
                self.db.execute("PRAGMA journal_mode = DELETE")
        self._writing = False
        super().close()

    def _prepare(self) -> None:
        self.reconnect()
        if obstacle := self.place.obstacle():
            raise self._not_saved(obstacle)
        if not self._writing:
            self._check_revision()
            # A write-ahead log needs one sync for a move, where a rollback journal needs five.
            self.db.execute(f"PRAGMA journal_mode = {'WAL' if self.place.is_local else 'DELETE'}")
            self._writing = True
            self.place.remember()

    def _saved(self, revision: str) -> None:
        self._recent[self.revision] = self._writes
        self.place.remember()
        super()._saved(revision)

    def writes_since(self, revision: str) -> list[Statement] | None:
        """What would bring a copy of that revision up to date; None if that is not known."""
        revisions = [*self._recent, self.revision]
        if revision not in revisions:
            return None
        later = list(self._recent.values())[revisions.index(revision) :]
        return [statement for writes in later for statement in writes]

    def forget_writes_up_to(self, revision: str) -> None:
        if revision == self.revision or revision in self._recent:
            self._recent = dict(dropwhile(lambda one: one[0] != revision, self._recent.items()))
