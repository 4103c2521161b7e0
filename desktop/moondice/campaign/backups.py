"""Automatic backups: zipped copies in the user's data folder, thinned by age."""

import hashlib
import io
import logging
import os
import re
import zipfile
import zlib
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from platformdirs import user_data_path

from moondice.campaign.disk import free_name, write_new, write_over
from moondice.campaign.disk_file import DiskFile
from moondice.campaign.errors import CampaignError, Damaged
from moondice.campaign.file import CampaignFile

_log = logging.getLogger(__name__)

EVERY = timedelta(minutes=15)
EVERY_MOVES = 200
ALWAYS_KEPT = 5
# Up to each age, one backup is kept for each such stretch. Beyond the last, one a month.
_THINNING = (
    (timedelta(days=1), "%Y %j %H"),
    (timedelta(days=14), "%Y %j"),
    (timedelta(days=90), "%G %V"),
)
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6}Z)-(\w*)(?: (.+))?")


@dataclass(frozen=True)
class Backup:
    path: Path
    when: datetime
    revision: str
    occasion: str = ""  # one that was made for an occasion is never thinned

    def read(self) -> CampaignFile:
        """A copy in memory. Raises `Damaged` unless it is sound."""
        try:
            with zipfile.ZipFile(self.path) as archive:
                data = archive.read(archive.namelist()[0])
        except (OSError, EOFError, IndexError, zipfile.BadZipFile, zlib.error) as error:
            raise Damaged(f"The backup {self.path.name} cannot be read.", self.path) from error
        return CampaignFile.in_memory(self.path, data)

    def restore(self, to: Path) -> None:
        """As a new file, so that restoring can lose nothing."""
        with closing(self.read()) as copy:
            write_new(to, copy.db.serialize())

    def restored_path(self, campaign: Path) -> Path:
        day = self.when.astimezone().strftime("%Y-%m-%d")
        return free_name(campaign.with_stem(f"{campaign.stem} (backup of {day})"))


def backup_folder(campaign: Path) -> Path:
    """It goes by the campaign's place, since a damaged file can tell nothing of itself."""
    real = campaign.resolve()
    place = hashlib.sha256(os.fsencode(real)).hexdigest()[:8]
    return user_data_path("moondice", appauthor=False) / "backups" / f"{real.stem[:40]}-{place}"


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in sorted(backup_folder(campaign).glob("*.zip"), reverse=True):
            if name := _NAME.fullmatch(path.stem):
                when = datetime.fromisoformat(name[1])
                found.append(Backup(path, when, name[2], name[3] or ""))
    return found


def newest_good_backup(campaign: Path) -> Backup | None:
    from moondice.campaign.migrations import migrate  # which launching can do without
    from moondice.campaign.reading import check_records

    for backup in backups_of(campaign):
        with suppress(CampaignError), closing(backup.read()) as copy:
            migrate(copy)
            check_records(copy)
            return backup
    return None


def thinned_out(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Those that can go, from a list that is newest first."""
    spare, stretches = [], set()
    for place, backup in enumerate(backups):
        pattern = next((one for age, one in _THINNING if now - backup.when < age), "%Y-%m")
        stretch = (pattern, backup.when.strftime(pattern))
        if stretch in stretches and place >= ALWAYS_KEPT and not backup.occasion:
            spare.append(backup)
        stretches.add(stretch)
    return spare


def save_backup(campaign: Path, data: bytes, occasion: str = "") -> Backup:
    """A damaged copy is refused, so that it never takes the place of a good one."""
    with closing(CampaignFile.in_memory(campaign, data)) as copy:
        revision = copy.revision
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(os.fsencode(campaign.name).decode(errors="replace"), data)
    now, folder = datetime.now(UTC), backup_folder(campaign)
    name = f"{now.strftime(_STAMP)}-{revision} {occasion}".strip()
    backup = Backup(folder / f"{name}.zip", now, revision, occasion)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    write_over(backup.path, packed.getvalue())
    for spare in thinned_out(backups_of(campaign), now):
        if spare != backup:
            with suppress(OSError):
                spare.path.unlink()
    return backup


class Keeper:
    """Backs an open campaign up as it is played, without holding play up."""

    def __init__(self, file: DiskFile) -> None:
        self._file = file
        self._worker = ThreadPoolExecutor(1, "backups")
        self._making: Future[Backup] | None = None
        self._newest = next(iter(backups_of(file.path)), None)
        self._tried, self._moves = datetime.now(UTC), 0
        self.trouble = ""  # why the last backup failed

    def moved(self) -> None:
        self._moves += 1
        if self._making and self._making.done():
            self._collect()
        due = self._moves >= EVERY_MOVES or datetime.now(UTC) - self._tried >= EVERY
        if due and not self._making:
            self.start()

    def start(self) -> None:
        """Begin a backup, unless the newest is of the campaign as it stands."""
        self._collect()
        self._tried, self._moves = datetime.now(UTC), 0
        if self._newest and self._newest.revision == self._file.revision:
            return
        try:
            self._making = self._worker.submit(save_backup, self._file.path, self._file.image())
        except CampaignError as error:
            self._failed(error)

    def finish(self) -> None:
        self.start()
        self._collect()

    def close(self) -> None:
        self.finish()
        self._worker.shutdown()

    def rebuilt(self) -> CampaignFile | None:
        """The campaign as it stands, without its file: a backup, and every write since."""
        self._collect()
        for backup in backups_of(self._file.path):
            if (writes := self._file.writes_since(backup.revision)) is not None:
                with suppress(CampaignError):
                    copy = backup.read()
                    with copy.transaction():
                        for sql, values in writes:
                            copy.write(sql, *values)
                    return copy
        return None

    def _collect(self) -> None:
        making, self._making = self._making, None
        if making:
            try:
                self._newest, self.trouble = making.result(), ""
                self._file.forget_writes_up_to(self._newest.revision)
            except CampaignError as error:
                self._failed(error)

    def _failed(self, error: CampaignError) -> None:
        self.trouble = str(error)
        _log.info("No backup was made. %s", error)
