"""A bug is logged and owned up to, and the app goes on."""

import logging
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from moondice.ui.desk import Desk

_LONGEST_LOG = 500_000  # bytes


def survive_bugs(desk: Desk, log_file: Path) -> None:
    log, where = logging.getLogger("moondice"), f"in {log_file}"
    try:
        log.addHandler(_LogFile(log_file))
    except OSError:
        where = "on standard error"

    def own_up(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        log.error("A bug", exc_info=(kind, error, trace))
        desk.tell(f"Moondice hit a bug. Your campaign is safe. The details are {where}.", bad=True)

    sys.excepthook = own_up


class _LogFile(logging.FileHandler):
    """Starts afresh when it is long, and keeps the one before.

    Not `RotatingFileHandler`, whose module would add sockets and pickles to every launch.
    """

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        super().__init__(path, encoding="utf-8")
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            if self.stream and self.stream.tell() > _LONGEST_LOG:
                shutil.copyfile(self.baseFilename, f"{self.baseFilename}.1")
                self.stream.seek(0)
                self.stream.truncate()
        super().emit(record)
