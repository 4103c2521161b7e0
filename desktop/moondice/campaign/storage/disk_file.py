"""An open campaign's file. It is read once, and each transaction is saved as it is made."""

import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from moondice.campaign.errors import CampaignError, Damaged, NotSaved, TooNew
from moondice.campaign.storage import schema
from moondice.campaign.storage.disk import write_over
from moondice.campaign.storage.file import CampaignFile, Statement, uses_wal
from moondice.campaign.storage.found import FoundFile, logs_beside, require_file
from moondice.campaign.storage.lock import Lock
from moondice.campaign.storage.picture_store import PictureStore
from moondice.campaign.storage.recovery import read_as_found
from moondice.campaign.storage.seals import Seals, read_seals, renewed, write_seals
from moondice.campaign.storage.versions import OurVersion, clear_logs, keep_old_format, remark_on
from moondice.campaign.storage.watch import CHANGED, GONE, READ_ONLY, FileWatch, Signature, connect
from moondice.campaign.storage.without_pictures import FEW_PICTURES, read_picture, read_records

_log = logging.getLogger(__name__)

_UNREADABLE = "the file cannot be read"
# Another program can change records without touching the revision or the seals, and a commit could
# hide that. So the whole file is read back after this long without a move, and on closing.
PAUSE_SECONDS = 10
_COLLIDED = "The other version arrived while a move was being saved, and may be damaged."
_RETRY_SECONDS = 5  # after a write has failed, as on a full disk
# EXTRA also syncs the journal's removal, or a power cut could undo a move. With cache_spill off,
# the file is not touched before the commit.
_PRAGMAS = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cache_spill = OFF"


class DiskFile(CampaignFile):
    """The campaign in memory, and the file that is kept the same as it.

    The file is open only while a move is saved, and is written only if no other program has changed
    it. This table's version must survive the loss of the file, so a picture is set aside from
    memory only once the `PictureStore` holds it too.
    """

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        super().__init__(path, db)
        self._real = path.resolve()
        self._watch = FileWatch(self._real)
        self._release = ExitStack()
        self.picture_source = self._find_picture
        self._saved_revision = ""  # the revision that the file on disk should have
        self._outdated = False  # the file must be written whole before it can take a move
        self._pending: FoundFile | None = None  # logs to clear, or an old format to back up
        # A cache for `_inspect`: the file's (signature, revision, logs), and the trouble found.
        self._verdict: tuple[object, str] = (None, "")
        self._next_try = 0.0
        self._next_reading: float | None = None
        self._collided = False  # another version arrived during a commit
        self._may_wait = False
        self._refusal: NotSaved | None = None  # why this transaction must be saved later
        self.our_version = OurVersion(self)
        self.trouble = ""  # why the file is out of reach; empty if it is not
        self.unsaved = ""  # why typed text is not in the file yet; empty if all is saved
        self.remark = ""  # a warning for the GM about what a crash left beside the file

    @classmethod
    def open(cls, path: Path) -> Self:
        """Nothing is written yet, so a campaign that proves unplayable is left as it is."""
        require_file(path)
        with ExitStack() as on_failure:
            on_failure.callback(Lock(path).release)
            real = path.resolve()
            watch, logs = FileWatch(real), logs_beside(real)
            revision, records = watch.revision(), read_records(real)
            found = FoundFile(records, {}) if records else read_as_found(path)
            file = cls.in_memory(path, found.data)
            on_failure.callback(file.db.close)
            file._watch = watch
            file._accept(found, file)
            # Cache the verdict, so that the first `look` does not replay the logs again.
            if logs:
                file._verdict = ((watch.remembered, revision, logs), "")
            if file.format < schema.FORMAT:
                from moondice.campaign.storage.migrations import migrate

                with closing(CampaignFile.in_memory(path, found.data)) as copy:
                    migrate(copy)
                    file.load(copy.image())
            if records:
                file._secure_pictures()
            elif any(map(file.picture, file.pictures_set_aside())):
                # The file is a backup that was unzipped by hand, so it lacks its pictures.
                file._outdated = True
            file._release = on_failure.pop_all()
        return file

    def finish(self) -> None:
        """Before closing: check the file once more, and try to write whatever it lacks."""
        self.look(thoroughly=self._next_reading is not None)
        with suppress(NotSaved):
            self.catch_up()

    def close(self) -> None:
        self._release.close()

    def look(self, thoroughly: bool = False) -> None:
        """Check the file and set `trouble`. If another program changed it, keep our version too."""
        if thoroughly:
            self._next_reading = None
        self.trouble = self._inspect(thoroughly)
        if self.trouble == CHANGED:
            self.our_version.keep()

    def poll(self) -> None:
        """For idle moments: look, and write whatever the file lacks if it can now be written."""
        due = self._next_reading is not None and time.monotonic() >= self._next_reading
        self.look(thoroughly=due)
        lacking = self._outdated or self._pending
        if lacking and not self.obstacle() and time.monotonic() >= self._next_try:
            try:
                self.catch_up()
            except NotSaved:
                self._next_try = time.monotonic() + _RETRY_SECONDS

    @property
    def warning(self) -> str:
        """What the GM should know of the file's present state; empty if all is well."""
        name = self.path.name
        if self.trouble == CHANGED:
            stopped = f"Another program has changed {name}, so Moondice has stopped writing to it."
            damage = f" {_COLLIDED}" if self._collided else ""
            return f"{stopped}{damage} {self.our_version.whereabouts}"
        if self.unsaved:
            return (
                f"What you typed is not in {name} yet: {self.trouble or self.unsaved}. "
                "It will be saved as soon as it can be."
            )
        return f"{name} is out of reach: {self.trouble}." if self.trouble else ""

    def catch_up(self) -> None:
        """Make the file whole and up to date. Raises `NotSaved` if it cannot be written."""
        self.look()
        if cause := self.obstacle():
            raise self._not_saved(cause)
        try:
            if self._pending:
                self._repair(self._pending)
            if self._outdated:
                self._rewrite(self.image())
                self._saved_revision, self._outdated, self.unsaved = self.revision, False, ""
        except NotSaved:
            raise
        except CampaignError as error:
            raise self._not_saved(str(error).removesuffix(".")) from error

    def obstacle(self) -> str:
        """Why nothing can be written, as of the last look; empty if no reason is known."""
        return self.trouble or ("" if self._watch.writable else READ_ONLY)

    @contextmanager
    def saving_later(self) -> Iterator[None]:
        """A transaction that the file cannot take is kept in memory until it can."""
        self._may_wait = True
        try:
            yield
        finally:
            self._may_wait = False
            if self.unsaved:
                self.look()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with super().transaction():
                yield
        except NotSaved:
            self.look()  # Only after the rollback, so that the version kept lacks the refused move.
            raise

    def put_picture(self, data: bytes) -> str:
        key = super().put_picture(data)
        held = self.value("SELECT total(length(data)) FROM pictures")
        if held > FEW_PICTURES and PictureStore(self.id).keep(key, self.picture):
            self.set_picture_aside(key)
        return key

    def _find_picture(self, key: str) -> bytes | None:
        return PictureStore(self.id).get(key) or read_picture(self._real, key)

    def _secure_pictures(self) -> None:
        """Copy to the store the pictures that it lacks, or failing that hold them in memory."""
        store = PictureStore(self.id)
        for key in set(self.pictures_set_aside()) - store.keys():
            if not store.keep(key, self.picture):
                self.hold_picture(key)

    def _prepare(self) -> None:
        self._refusal = None
        lacking = self._outdated or self._pending
        if not (lacking or self.obstacle() or self._watch.disturbed or logs_beside(self._real)):
            return  # The commit, under SQLite's lock, catches any overwrite that these checks miss.
        try:
            self.catch_up()
        except NotSaved as refusal:
            if not self._may_wait:
                raise
            self._refusal = refusal

    def _save(self, revision: str, writes: Sequence[Statement]) -> None:
        try:
            if self._refusal:
                raise self._refusal
            self._write(revision, writes)
        except NotSaved as refusal:
            if not self._may_wait:
                raise
            self._outdated, self.unsaved = True, refusal.cause

    def _write(self, revision: str, writes: Sequence[Statement]) -> None:
        try:
            with closing(connect(self._real, "mode=rw")) as db:
                db.executescript(_PRAGMAS)
                if self._begin(db) != revision:
                    # Commit the upcoming revision first, so that a rollback journal left by a
                    # crash can be matched to this file.
                    self._commit(db, revision, [("UPDATE file SET upcoming = ?", (revision,))])
                    self._begin(db)
                seals = self._commit(db, revision, writes)
        except sqlite3.Error as error:
            raise self._not_saved(self._watch.cause(error)) from error
        write_seals(self.db, seals)
        self._saved_revision = revision
        self._next_reading = time.monotonic() + PAUSE_SECONDS

    def _begin(self, db: sqlite3.Connection) -> str:
        """Lock the file, if it is still ours. Gives the revision that it names as upcoming."""
        db.execute("BEGIN EXCLUSIVE")
        stamps = db.execute("SELECT revision, upcoming FROM file").fetchall()
        if [revision for revision, _ in stamps] != [self._saved_revision]:
            raise self._not_saved(CHANGED)
        return str(stamps[0][1])

    def _commit(self, db: sqlite3.Connection, revision: str, writes: Sequence[Statement]) -> Seals:
        for sql, values in writes:
            db.execute(sql, values)
        seals = renewed(read_seals(db), self._saved_revision, revision)
        write_seals(db, seals)
        self._refuse_if_disturbed()
        db.execute("COMMIT")
        # The signature is taken first, so that an overwrite after this check shows in it.
        self._watch.remembered = self._watch.signature()
        if self._watch.lacks(seals):
            self._watch.remembered, self._verdict, self._collided = None, (None, ""), True
            raise NotSaved(
                f"That move was not saved to {self.path.name}: {CHANGED}. {_COLLIDED}", CHANGED
            )
        return seals

    def _rewrite(self, data: bytes) -> None:
        write_over(self._real, data, last_check=self._refuse_if_disturbed)
        self._watch.remembered = self._watch.signature()

    def _refuse_if_disturbed(self) -> None:
        if self._watch.disturbed:
            raise self._not_saved(CHANGED if self._watch.signature() else GONE)

    def _inspect(self, thoroughly: bool) -> str:
        signature = self._watch.signature()
        if signature is None:
            return GONE
        revision, logs = self._watch.revision(), logs_beside(self._real)
        as_left = signature == self._watch.remembered and revision == self._saved_revision
        if as_left and not logs and not thoroughly:
            return ""
        if thoroughly or self._verdict[0] != (signature, revision, logs):
            if (verdict := self._compare(signature)) in (GONE, _UNREADABLE):
                return verdict
            self._verdict = ((signature, revision, logs), verdict)
        return self._verdict[1]

    def _compare(self, signature: Signature) -> str:
        """Read the file and give its trouble. A file that was only touched or put back has none."""
        try:
            records = read_records(self._real)
            found = FoundFile(records, {}) if records else read_as_found(self.path)
            with closing(CampaignFile.in_memory(self.path, found.data)) as copy:
                same = copy.revision == self._saved_revision
                # An outdated file is known to lack records, so only its revision can be compared.
                by_revision = self._outdated and not self._collided
                if same and records and signature != self._watch.remembered:
                    same = self._has_sound_pictures(copy.picture_keys())
                if same and (by_revision or copy.has_same_records(self)):
                    self._watch.remembered, self._collided = signature, False
                    self._accept(found, copy)
                    return ""
        except (Damaged, TooNew):
            if self._watch.signature() is None:
                return GONE
        except CampaignError as error:
            _log.info("%s", error)
            return _UNREADABLE
        return CHANGED

    def _has_sound_pictures(self, keys: Sequence[str]) -> bool:
        """Whether the file on disk has an intact copy of each of these pictures that we have."""
        return all(read_picture(self._real, key) or not self.picture(key) for key in keys)

    def _accept(self, found: FoundFile, campaign: CampaignFile) -> None:
        """Accept the file as ours, and note any repair that it needs before the next move."""
        old = campaign.format < schema.FORMAT
        self._saved_revision = campaign.revision
        self._outdated |= old or uses_wal(found.data)
        self._pending = found if old or found.logs else None
        self.remark = remark_on(self.path, found) or self.remark

    def _repair(self, found: FoundFile) -> None:
        self._verdict = (None, "")
        if found.logs:
            self.remark = clear_logs(self.path, found, self._rewrite)
            self._pending = FoundFile(found.data, {})
        keep_old_format(self.path, found.data)
        self._pending = None

    def _not_saved(self, cause: str) -> NotSaved:
        return NotSaved(
            f"Nothing was changed, because {self.path.name} cannot be saved: {cause}.", cause
        )
