"""Logs why the window did not open, and says so in a dialog of the system's own, without Qt.

The frozen program runs this file alone if Moondice will not even import, so it imports nothing of
Moondice.
"""

import ctypes
import html
import os
import stat
import sys
import textwrap
import time
import traceback
from contextlib import suppress

from platformdirs import user_log_path

TITLE = "Moondice could not start"
_WINDOWS_ERROR_ICON = 0x10


def explain(error: Exception) -> str:
    """Log an unexpected error, and give a one-line message for the user."""
    where = log("".join(traceback.format_exception(error)))
    if isinstance(error, ImportError):
        return f"A part of Moondice does not load ({error}). Install Moondice again. {where}"
    return f"Moondice hit a bug as it started ({type(error).__name__}: {error}). {where}"


def log(details: str) -> str:
    """Returns a sentence that says where the details went."""
    path = user_log_path("moondice") / "moondice.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} ERROR {TITLE}\n{details.strip()}\n")
    except OSError as error:
        return f"The details could not be written to {path} ({error.strerror})."
    return f"The details are in {path}."


def needs_dialog() -> bool:
    """Whether a desktop started us. A terminal or a script reads our output, and must not wait."""
    if os.environ.get("QT_QPA_PLATFORM", "").startswith(("offscreen", "minimal")):
        return False
    try:
        return not any(
            stream.isatty() or stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
            for stream in (sys.stdout, sys.stderr)
            if stream  # A windowed program on Windows has neither.
        )
    except OSError:  # A calling program has replaced the stream with one that is no real file.
        return False


def show_system_dialog(message: str) -> None:
    import subprocess

    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, TITLE, _WINDOWS_ERROR_ICON)
        return
    # A frozen build points these variables at its own libraries, which breaks system programs.
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
        environment.pop("QT_PLUGIN_PATH", None)
    for command in _dialog_commands(message):
        with suppress(OSError):
            subprocess.run(command, env=environment, capture_output=True)
            return


def _dialog_commands(message: str) -> list[list[str]]:
    """Dialog commands to try in order. Each must treat the message as text, not code or markup."""
    if sys.platform == "darwin":
        alert = "display alert (item 1 of argv) message (item 2 of argv) as critical"
        return [["osascript", "-e", "on run argv", "-e", alert, "-e", "end run", TITLE, message]]
    return [
        ["zenity", "--error", "--no-markup", f"--title={TITLE}", f"--text={message}"],
        ["kdialog", "--title", TITLE, "--error", f"<p>{html.escape(message)}</p>"],
        ["xmessage", "-center", "-title", TITLE, textwrap.fill(message, break_long_words=False)],
        ["notify-send", "--urgency=critical", TITLE, html.escape(message, quote=False)],
    ]
