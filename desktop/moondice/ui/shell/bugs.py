"""Logs an uncaught exception and tells the GM, so that the app can go on."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from moondice.ui.desk import Desk

_LONGEST_LOG = 500_000  # bytes


def survive_bugs(desk: Desk, log_file: Path) -> None:
    log, where = logging.getLogger("moondice"), f"in {log_file}"
    try:
        log_file.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(log_file, maxBytes=_LONGEST_LOG, backupCount=1, encoding="utf-8")
    except OSError:
        where = "on standard error"
    else:
        file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        log.addHandler(file)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        log.error("A bug", exc_info=(kind, error, trace))
        desk.tell(f"Moondice hit a bug. Your campaign is safe. The details are {where}.", bad=True)

    sys.excepthook = report
