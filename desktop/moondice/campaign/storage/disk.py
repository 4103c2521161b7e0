"""Reading files, with text in any common encoding, and writing files whole or not at all."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage.causes import cause_of

# If Greek or Cyrillic encodings are allowed too, chardet misreads short text like “Café Noir”.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# On Windows a virus scanner, the indexer or OneDrive holds each new file for a moment, and a file
# that is held cannot be renamed or replaced. These are the seconds to wait before each further try.
_WAITS = (0.01, 0.03, 0.1, 0.2, 0.4) if sys.platform == "win32" else ()


class Text(NamedTuple):
    """A file's text, with every line end as a newline."""

    text: str
    assumed: str = ""  # the encoding used, if that is only a guess


class NotText(CampaignError):
    """The file is a picture, a program or the like."""

    def __init__(self, name: str, mime_type: str) -> None:
        super().__init__(f"{name} is not plain text.")
        self.mime_type = mime_type


def read_bytes(path: Path, first: int = -1) -> bytes:
    """The whole of a file, or its `first` bytes."""
    try:
        if path.exists() and not path.is_file():
            raise CampaignError(f"{path} is not a file.")
        with path.open("rb") as file:
            return file.read(first)
    except OSError as error:
        raise CampaignError(f"{path} cannot be read: {cause_of(error)}.") from error


def decode(name: str, data: bytes, encoding: str = "") -> Text:
    """In the encoding given, or else in the likeliest. A byte that does not fit becomes “�”."""
    import chardet

    guess = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS, compat_names=False
    )
    used = encoding or guess["encoding"] or "utf-8"
    try:
        text = data.decode(used, "replace").lstrip("\ufeff").rstrip("\x1a")
    except (LookupError, UnicodeError):
        raise CampaignError(f"“{used}” is no encoding. Try one like utf-8 or cp1250.") from None
    if "\0" in text:
        raise NotText(name, guess["mime_type"] or "")
    sure = encoding or text.isascii() or (used.startswith("utf") and "\ufffd" not in text)
    return Text(text.replace("\r\n", "\n").replace("\r", "\n"), "" if sure else used)


def write_new(path: Path, data: bytes, advice: str = "Choose another name.") -> None:
    """Make a file that was not there."""
    try:
        # What a crash left of an earlier campaign of this name is no part of the new one.
        for log in (Path(f"{path}-wal"), Path(f"{path}-journal")):
            if os.path.lexists(log) and not path.exists():
                log.replace(free_name(Path(f"{log}.old")))
        _write(path, data)
    except FileExistsError:
        raise CampaignError(f"{path} already exists. {advice}") from None
    except OSError as error:
        raise _unwritten(path, error) from error
    _sync_folder(path.parent)


def write_over(path: Path, data: bytes, last_check: Callable[[], None] | None = None) -> None:
    """Make or replace a file. If that fails, or `last_check` raises, the old one is as it was."""
    draft = path.with_name(f".moondice-{os.urandom(4).hex()}.part")
    try:
        _write(draft, data)
        # On Windows this could only copy the read-only flag, which would block deleting the draft.
        if sys.platform != "win32":
            with suppress(OSError):
                shutil.copymode(path, draft)
        _replace(path, draft, last_check)
    except OSError as error:
        raise _unwritten(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _replace(path: Path, draft: Path, last_check: Callable[[], None] | None) -> None:
    for wait in (*_WAITS, None):
        if last_check:
            last_check()
        try:
            draft.replace(path)
            return
        except PermissionError:
            if wait is None:
                raise
            time.sleep(wait)


def _sync_folder(folder: Path) -> None:
    """Make a file's new name survive a power cut. Windows neither allows this nor needs it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _write(path: Path, data: bytes) -> None:
    # On Windows, “a:b” would make a hidden stream inside the file “a”.
    if sys.platform == "win32" and ":" in path.name:
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
    new = path.open("xb")
    try:
        with new:
            new.write(data)
            new.flush()
            _sync(new.fileno())
    except BaseException:
        path.unlink()
        raise


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # where `fsync` leaves the bytes in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive may not support F_FULLFSYNC
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _unwritten(path: Path, error: OSError) -> CampaignError:
    if isinstance(error, FileNotFoundError) and not path.parent.is_dir():
        return CampaignError(f"There is no folder {path.parent}. Make it first.")
    return CampaignError(f"{path} cannot be written: {cause_of(error)}.")


def free_name(path: Path) -> Path:
    """This path, or the first like “crew 2.moondice” that is not taken."""
    free, number = path, 1
    while os.path.lexists(free):
        number += 1
        free = path.with_stem(f"{path.stem} {number}")
    return free
