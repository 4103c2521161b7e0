"""Reading a campaign's file as it is on disk, with any log that a crash left beside it.

SQLite replays a `-journal` or `-wal` over whatever file has its name, even when only reading. So
the file is read as plain bytes, and nothing here writes to it or beside it.
"""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from moondice.campaign.errors import CampaignError, Damaged
from moondice.campaign.storage.causes import cause_of
from moondice.campaign.storage.file import HEADER_BYTES

LOG_SUFFIXES = ("-journal", "-wal")
_PATIENCE_SECONDS = 2


class FoundFile(NamedTuple):
    """A campaign's file and its logs as they were found, and the result of replaying the logs."""

    original: bytes
    logs: dict[Path, bytes]
    recovered: bytes | None = None  # the file after replaying its own log, if that changed it
    stray: bool = False  # a log holds something, and could not be shown to belong to the file
    other_version: bytes | None = None  # the file after replaying the stray log, if it is whole

    @property
    def data(self) -> bytes:
        """The campaign that is to be used."""
        return self.recovered or self.original


def require_file(path: Path) -> None:
    try:
        if not path.is_file():
            raise Damaged(f"There is no campaign at {path}. Check its name and folder.", path)
    except OSError as error:
        raise Damaged(f"{path} cannot be read: {cause_of(error)}.", path) from error


def logs_beside(path: Path) -> list[Path]:
    return [Path(log) for suffix in LOG_SUFFIXES if os.path.lexists(log := f"{path}{suffix}")]


def read_at_one_instant(path: Path) -> tuple[bytes, dict[Path, bytes]]:
    """The file and its logs. Reads again if a save changed the header or a log meanwhile."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        header, logs = read_header(path), read_each(logs_beside(path))
        data = path.read_bytes()
        if read_each(logs_beside(path)) == logs and read_header(path) == header:
            return data, logs
        if time.monotonic() > deadline:
            raise CampaignError(f"{path.name} is being written by another program. Try again.")


def read_header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def read_each(logs: list[Path]) -> dict[Path, bytes]:
    read = {}
    for log in logs:
        # SQLite deletes a journal when its commit ends
        with suppress(FileNotFoundError):
            read[log] = log.read_bytes()
    return read


def orphaned_logs(folder: Path) -> list[Path]:
    """Logs whose campaigns are gone, as when a file is renamed after a crash."""
    return [
        log
        for suffix in LOG_SUFFIXES
        for log in folder.glob(f"*.moondice{suffix}")
        if not os.path.lexists(str(log).removesuffix(suffix)) and os.access(log, os.R_OK)
    ]
