"""Reading a campaign's file as it lies, with any log that a crash left beside it.

SQLite replays a `-journal` or `-wal` over whatever file has its name, even for a reader. So the
file is read as plain bytes, and nothing here writes to it or beside it.
"""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from moondice.campaign.errors import CampaignError, Damaged
from moondice.campaign.storage.causes import cause_of
from moondice.campaign.storage.file import HEADER_BYTES

LOG_SUFFIXES = ("-journal", "-wal")
_PATIENCE_SECONDS = 2


@dataclass(frozen=True)
class FoundFile:
    """A campaign's file and its logs as they were found, and what is to be made of them."""

    original: bytes
    logs: dict[Path, bytes]
    recovered: bytes | None = None  # the campaign, if a log that belongs to the file changes it
    stray: bool = False  # a log holds something, and could not be shown to belong to the file
    other_version: bytes | None = None  # what that log makes of the file, if that is whole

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
    return [log for suffix in LOG_SUFFIXES if os.path.lexists(log := Path(f"{path}{suffix}"))]


def read_at_one_instant(path: Path) -> tuple[bytes, dict[Path, bytes]]:
    """Read again if a move was saved meanwhile: it changes the header, or else the log."""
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
        with suppress(FileNotFoundError):  # a journal goes as its move is saved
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
