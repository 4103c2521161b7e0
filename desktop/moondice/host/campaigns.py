"""Starting, opening and remembering campaigns."""

import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from moondice.campaign.storage.causes import cause_of
from moondice.campaign.storage.disk import free_name
from moondice.host.authority import Authority, Request
from moondice.host.notices import Notices
from moondice.host.prefs import Prefs
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import open_roll
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen

SUFFIX = ".moondice"
_MOST_RECENT = 8
# Campaigns are copied between computers, so every file name must be valid on Windows.
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_RESERVED_NAME = re.compile(r"^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?= ?(\.|$))", re.IGNORECASE)


class Recent(Frozen, extra="ignore"):
    """The "recent" section of the settings: the campaigns last opened, newest first."""

    paths: tuple[str, ...] = ()


class Campaigns:
    """The campaigns on this machine. A method that gives False has told the GM why."""

    def __init__(self, authority: Authority, notices: Notices, prefs: Prefs, folder: Path) -> None:
        self._authority, self._notices, self._prefs = authority, notices, prefs
        self.folder = folder  # where new campaigns go
        authority.opened.listen(self._remember)

    def recent(self) -> list[Path]:
        return [Path(path) for path in self._prefs.get("recent", Recent).paths]

    def home(self) -> Path:
        """The campaigns folder, made if need be."""
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder

    def open(self, path: Path) -> bool:
        """The campaign that is open stays so if the new one cannot be opened."""
        return self._notices.attempt(partial(self._authority.open, path))

    def start(self, name: str, edition: str = "published", sample: bool = False) -> bool:
        """Make a campaign in the campaigns folder, under a name that is free, and open it."""
        folder = self.folder
        path = free_name(folder / f"{_stem_for(name)}{SUFFIX}")

        def create() -> None:
            from moondice.campaign.create import create_campaign

            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise RuleError(f"Cannot make the folder {folder}: {cause_of(error)}.") from error
            create_campaign(path, sample, edition)

        return self._notices.attempt(create) and self.open(path)

    def open_sample(self) -> None:
        self.start("Sample", sample=True)

    def just_dice(self) -> None:
        """One standing campaign with no sheets, for a table that keeps them on paper."""
        path = self.folder / f"Dice and clocks{SUFFIX}"
        opened = self.open(path) if os.path.lexists(path) else self.start(path.stem)
        if opened:
            fortune = Request(move(open_roll, "fortune"))
            self._notices.attempt(partial(self._authority.submit, fortune))

    def _remember(self) -> None:
        if file := self._authority.file:
            paths = dict.fromkeys(map(str, [file.path.resolve(), *self.recent()]))
            self._prefs.set("recent", Recent(paths=tuple(paths)[:_MOST_RECENT]))


def _stem_for(name: str) -> str:
    stem = " ".join(_NOT_IN_NAMES.sub(" ", name).split()).strip(". ")[:60]
    return _RESERVED_NAME.sub(r"\1 campaign", stem) or "Campaign"
