"""Reading files as people save them, and writing files whole or not at all."""

import codecs
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from moondice.campaign.errors import CampaignError

MOST_BYTES = 50 * 1024 * 1024

# UTF-32 comes first, as its mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def read_text(path: Path) -> str:
    """A file to import, whatever its encoding, with every line end as a newline."""
    try:
        if path.exists() and not path.is_file():
            raise CampaignError(f"{path} is not a file.")
        if path.stat().st_size > MOST_BYTES:
            raise CampaignError(f"{path.name} is past the limit for an import, which is 50 MB.")
        data = path.read_bytes()
    except OSError as error:
        raise CampaignError(f"{path} cannot be read: {error.strerror}.") from error
    for encoding in _encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise CampaignError(f"{path.name} is not plain text. Save it again as UTF-8.")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return (encoding,)
    if data.count(0) > len(data) // 10:
        return ("utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le",)
    return ("utf-8", "cp1252")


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
        with suppress(OSError):
            shutil.copymode(path, draft)
        if last_check:
            last_check()
        draft.replace(path)
    except OSError as error:
        raise _unwritten(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows has no way to, and no need."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _write(path: Path, data: bytes) -> None:
    new = path.open("xb")
    try:
        with new:
            new.write(data)
            new.flush()
            os.fsync(new.fileno())
    except BaseException:
        path.unlink()
        raise


def _unwritten(path: Path, error: OSError) -> CampaignError:
    if isinstance(error, FileNotFoundError):
        return CampaignError(f"There is no folder {path.parent}. Make it first.")
    return CampaignError(f"{path} cannot be written: {error.strerror}.")


def free_name(path: Path) -> Path:
    """This path, or the first like “crew 2.moondice” that is not taken."""
    free, number = path, 1
    while os.path.lexists(free):
        number += 1
        free = path.with_stem(f"{path.stem} {number}")
    return free
