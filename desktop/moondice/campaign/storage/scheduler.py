"""When backups are made."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage.backups import Backup, backups_of, newest_made_at, save_backup
from moondice.campaign.storage.file import CampaignFile

_log = logging.getLogger(__name__)

EVERY = timedelta(minutes=15)
EVERY_MOVES = 200


class BackupScheduler:
    """Backs an open campaign up as it is played, without holding play up."""

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._worker = ThreadPoolExecutor(1, "backups")
        self._making: Future[Backup] | None = None
        self._tried, self._moves = datetime.now(UTC), 0
        self.newest = newest_made_at(file.path)
        self.trouble = ""  # why the last backup failed

    def all(self) -> list[Backup]:
        """This campaign's backups, newest first."""
        return backups_of(self._file.path, self._file.id)

    def moved(self) -> None:
        self._moves += 1
        if self._making and self._making.done():
            self._collect()
        due = self._moves >= EVERY_MOVES or datetime.now(UTC) - self._tried >= EVERY
        if due and not self._making:
            self.start()

    def start(self, occasion: str = "") -> None:
        """Begin a backup, unless the newest is of the campaign as it stands."""
        self._collect()
        self._tried, self._moves = datetime.now(UTC), 0
        file, newest = self._file, self.newest
        if not (newest and newest.revision == file.revision and occasion in ("", newest.occasion)):
            self._making = self._worker.submit(
                save_backup, file.path, file.records(), occasion, file.picture_source
            )

    def finish(self, occasion: str = "") -> None:
        self.start(occasion)
        self._collect()

    def close(self, occasion: str = "") -> None:
        self.finish(occasion)
        self._worker.shutdown()

    def _collect(self) -> None:
        making, self._making = self._making, None
        if making:
            try:
                self.newest, self.trouble = making.result(), ""
            except CampaignError as error:
                self.trouble = str(error)
                _log.info("No backup was made. %s", error)
