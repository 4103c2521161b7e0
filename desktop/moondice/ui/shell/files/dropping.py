"""What is dropped on the window: a campaign, a picture, or something to import."""

import re
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QMimeData

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage.disk import read_bytes
from moondice.host.campaigns import SUFFIX
from moondice.ui.desk import Desk
from moondice.ui.roll_panel.photos import PICTURE_SUFFIXES, read_dropped

_PICTURE = re.compile(rb"\xff\xd8|\x89PNG|GIF8|RIFF|II\*\0|MM\0\*|BM....\0|....ftyp", re.DOTALL)


def may_drop(data: QMimeData) -> bool:
    return data.hasUrls() or data.hasImage() or "\t" in data.text()


def take_dropped(desk: Desk, data: QMimeData) -> None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if len(paths) == 1 and _is_campaign(paths[0]):
        desk.open(paths[0])
    elif not paths and "\t" in data.text():
        desk.host.importing.offer_text(data.text())
    elif desk.file and all(map(_is_picture, paths)):
        read_dropped(desk, data)
    elif paths:
        desk.host.importing.offer(paths)


def _is_campaign(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or _start(path).startswith(b"SQLite format 3")


def _is_picture(path: Path) -> bool:
    # A damaged file has only its suffix to say what it was meant to be.
    return bool(_PICTURE.match(_start(path))) or path.suffix.lower() in PICTURE_SUFFIXES


def _start(path: Path) -> bytes:
    with suppress(CampaignError):
        return read_bytes(path, 16)
    return b""
