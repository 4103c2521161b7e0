"""Starting, opening and reopening campaigns."""

import os
from functools import partial
from pathlib import Path

from pydantic import Field
from PySide6.QtWidgets import QApplication

from moondice.campaign.storage.disk import free_name
from moondice.rules.engine.rolling import open_roll
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen
from moondice.ui.desk import Desk
from moondice.ui.parts import Command

SUFFIX = ".moondice"
_FILTER = f"Moondice campaigns (*{SUFFIX});;All files (*)"
_MOST_RECENT = 8
_NOT_IN_NAMES = str.maketrans(dict.fromkeys('<>:"/\\|?*\0', " "))


class Recent(Frozen, extra="ignore"):
    paths: list[str] = Field(default_factory=list)


def install(desk: Desk) -> None:
    desk.opened.connect(partial(_remember, desk))
    desk.parts.openers[SUFFIX] = desk.open
    anytime = partial(Command, menu="File", needs_campaign=False)
    desk.parts.commands += [
        anytime("New campaign…", partial(desk.use, None), keys="Ctrl+N"),
        anytime("Open a campaign…", partial(pick, desk), keys="Ctrl+O"),
        anytime("Open a fresh sample", partial(open_sample, desk)),
    ]


def recent(desk: Desk) -> list[Path]:
    return [Path(path) for path in desk.prefs.get("recent", Recent).paths]


def start(desk: Desk, name: str, edition: str = "published", sample: bool = False) -> bool:
    """Make a campaign in the campaigns folder, under a name that is free, and open it."""
    from moondice.campaign.create import create_campaign  # which launching can do without

    stem = " ".join(name.translate(_NOT_IN_NAMES).split()).strip(". ")[:60] or "Campaign"
    path = free_name(desk.folder / f"{stem}{SUFFIX}")

    def create() -> None:
        try:
            desk.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RuleError(f"Cannot make the folder {desk.folder}: {error.strerror}.") from error
        create_campaign(path, sample, edition)

    return desk.attempt(create) and desk.open(path)


def open_sample(desk: Desk) -> None:
    start(desk, "Sample", sample=True)


def just_dice(desk: Desk) -> None:
    """One standing campaign with no sheets, for a table that keeps them on paper."""
    path = desk.folder / f"Dice and clocks{SUFFIX}"
    opened = desk.open(path) if os.path.lexists(path) else start(desk, path.stem)
    if opened:
        desk.do(open_roll, "fortune")


def pick(desk: Desk) -> None:
    from PySide6.QtWidgets import QFileDialog  # PySide builds a class when it is first named

    window = QApplication.activeWindow()
    name, _ = QFileDialog.getOpenFileName(window, "Open a campaign", str(desk.folder), _FILTER)
    if name:
        desk.open(Path(name))


def _remember(desk: Desk) -> None:
    if desk.file:
        paths = dict.fromkeys(map(str, [desk.file.path.resolve(), *recent(desk)]))
        desk.prefs.set("recent", Recent(paths=list(paths)[:_MOST_RECENT]))
