"""Keeping every version of a campaign when there are several, and telling the GM where they are."""

import io
import logging
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage import schema
from moondice.campaign.storage.backups import Backup, backup_folder, newest_made_at, save_backup
from moondice.campaign.storage.causes import cause_of
from moondice.campaign.storage.disk import free_name, write_new, write_over
from moondice.campaign.storage.file import CampaignFile, uses_wal, without_wal_flag
from moondice.campaign.storage.found import FoundFile
from moondice.campaign.storage.watch import FileWatch

_log = logging.getLogger(__name__)

NOT_IN_THE_FILE = "not in the file"  # the occasion of a backup that holds what its file lacks


def beside(campaign: Path, label: str) -> Path:
    """A free name such as “crew (label).moondice”."""
    return free_name(campaign.with_stem(f"{campaign.stem[:100]} ({label})"))


class OurVersion:
    """This table's version of a campaign whose file another program has replaced."""

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._watch: FileWatch | None = None
        self._revision = ""
        self.path: Path | None = None  # None if it could not be written beside the file

    @property
    def whereabouts(self) -> str:
        if self._revision != self._file.revision:
            return "This table’s version could not be kept anywhere yet. Save a copy."
        where = f"beside it, as {self.path.name}" if self.path else "among the backups"
        return f"This table’s version, with every move, is kept {where}."

    def keep(self) -> None:
        """Write our version beside the campaign's file or, failing that, among the backups."""
        file = self._file
        if self._revision == file.revision:
            return
        try:
            if self.path and self._watch and not self._watch.disturbed:
                write_over(self.path, file.image())
            else:
                write_new(path := beside(file.path, "this table's version"), file.image())
                self.path = path
            self._watch = FileWatch(self.path)
        except CampaignError:
            self.path = None
            try:
                save_backup(file.path, file.records(), NOT_IN_THE_FILE, file.picture_source)
            except CampaignError as error:
                _log.warning("This table's version could not be kept. %s", error)
                return
        self._revision = file.revision


def left_behind(file: CampaignFile) -> Backup | None:
    """The last backup made at this path, if it holds play that the file lacks.

    That happens if the file was replaced while Moondice was closed. The backup is never thinned.
    """
    backup = newest_made_at(file.path)
    if backup is None or backup.revision == file.revision:
        return None
    if backup.occasion == NOT_IN_THE_FILE:
        return backup
    if backup.path.parent.name == file.id and not backup.occasion:
        with suppress(CampaignError, OSError), closing(backup.read()) as copy:
            entry = "SELECT time, words FROM journal WHERE id = ?"
            last = copy.value("SELECT max(id) FROM journal")
            if copy.format == file.format and copy.rows(entry, last) != file.rows(entry, last):
                return backup.kept_for(NOT_IN_THE_FILE)
    return None


def keep_old_format(campaign: Path, data: bytes) -> None:
    """Copy a file of an older format before it is converted: to the backups, or else beside it."""
    with closing(CampaignFile.in_memory(campaign, data)) as copy:
        if copy.format < schema.FORMAT:
            occasion = f"before format {schema.FORMAT}"
            try:
                save_backup(campaign, copy.image(), occasion)
            except CampaignError:
                write_new(beside(campaign, occasion), copy.image())


def remark_on(campaign: Path, found: FoundFile) -> str:
    """A warning about what a crash left beside this file; empty if there is none."""
    logs = " and ".join(log.name for log in found.logs)
    if found.stray:
        return f"{logs} was left by a crash, and was not used: it may belong to another version."
    if found.recovered:
        return (
            f"Part of {campaign.name} is in {logs}, which a crash left beside it. "
            "Open it once in the app, in a folder that can be written to, before you copy it."
        )
    if uses_wal(found.original) and not found.logs:
        return (
            f"{campaign.name} was copied or renamed while an earlier Moondice had it open, "
            "so it may lack the last few moves."
        )
    return ""


def clear_logs(campaign: Path, found: FoundFile, rewrite: Callable[[bytes], None]) -> str:
    """Apply or discard a crash's logs, and delete them. Gives what to tell the GM.

    Logs that would change the file are first zipped with it, as they were found.
    """
    remark = ""
    if found.recovered or found.stray:
        kept = _keep_as_found(campaign, found)
        if found.recovered:
            rewrite(without_wal_flag(found.recovered))
        else:
            remark = _keep_both(campaign, found, kept)
    try:
        for log in found.logs:
            log.unlink(missing_ok=True)
            if log.name.endswith("-wal"):
                Path(f"{str(log).removesuffix('-wal')}-shm").unlink(missing_ok=True)
    except OSError as error:
        raise CampaignError(f"{error.filename} cannot be removed: {cause_of(error)}.") from error
    return remark


def _keep_both(campaign: Path, found: FoundFile, kept: Path) -> str:
    remark = (
        f"A crash left a log beside {campaign.name} that may belong to another version of it, "
        "so the file was opened as it is."
    )
    if not found.other_version:
        return f"{remark} The log is kept in {kept}."
    write_new(other := beside(campaign, "from a crash"), without_wal_flag(found.other_version))
    return f"{remark} The version that the log gives is kept beside it, as {other.name}."


def _keep_as_found(campaign: Path, found: FoundFile) -> Path:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, data in {campaign: found.original, **found.logs}.items():
            archive.writestr(path.name.encode(errors="replace").decode(), data)
    folder = backup_folder(campaign) / "as found"
    with suppress(OSError, CampaignError):
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}.zip"
        write_new(path, packed.getvalue())
        return path
    write_new(path := beside(campaign.with_suffix(".zip"), "as found"), packed.getvalue())
    return path
